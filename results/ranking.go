package results

import (
	"cmp"
	"slices"
)

// Standing is one run's place in the ranking of a [Comparison].
type Standing struct {
	// Rank is 1 for the most wins. Runs with equal wins share a rank.
	Rank int `json:"rank"`
	// RankRange is the best and the worst place that the verdicts of all the pairs leave open. The chance that any
	// run truly belongs outside its range is about 5% at most.
	RankRange [2]int `json:"rank_range"`
	// Run is its index among the runs.
	Run int `json:"run"`
	Summary
}

// rank orders the runs by their wins. Runs with equal wins keep their order.
func rank(runs []Summary, allPairs []Pair) []Standing {
	standings := make([]Standing, len(runs))
	for i, run := range runs {
		standings[i] = Standing{RankRange: [2]int{1, len(runs)}, Run: i, Summary: run}
	}
	for _, pair := range allPairs {
		winner, loser := &standings[pair.RunA], &standings[pair.RunB]
		if pair.Verdict == BetterB {
			winner, loser = loser, winner
		}
		if pair.Verdict != Undecided {
			winner.RankRange[1]--
			loser.RankRange[0]++
		}
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(b.Wins, a.Wins) })
	for i := range standings {
		standings[i].Rank = i + 1
		if i > 0 && standings[i].Wins == standings[i-1].Wins {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings
}
