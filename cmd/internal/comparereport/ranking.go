package comparereport

import (
	"fmt"
	"slices"

	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

// mostNeighbours limits the pairs that get details, so that a long ranking is not printed twice over.
const mostNeighbours = 9

// isRanked reports whether there are enough runs for a ranking. Two are simply shown as A and B.
func (r *Report) isRanked() bool { return len(r.Runs) > 2 }

// shownOrder lists the runs as the tables and charts do.
func (r *Report) shownOrder() []int {
	if !r.isRanked() {
		return []int{0, 1}
	}
	order := make([]int, len(r.Ranking))
	for i, standing := range r.Ranking {
		order[i] = standing.Run
	}
	return order
}

// pair finds two different runs in AllPairs, which lists those of run 0 with each later run, then those of run 1,
// and so on.
func (r *Report) pair(x, y int) *Pair { return &r.AllPairs[r.pairIndex(x, y)] }

func (r *Report) pairIndex(x, y int) int {
	a, b := min(x, y), max(x, y)
	before := a*len(r.Runs) - a*(a+1)/2
	return before + b - a - 1
}

// Neighbours returns the pairs that the report shows in detail: each of the best runs with the one below it.
func (r *Report) Neighbours() (pairs []*Pair) {
	order := r.shownOrder()
	for i := range min(len(order)-1, mostNeighbours) {
		pairs = append(pairs, r.pair(order[i], order[i+1]))
	}
	return pairs
}

// measure picks one of a pair's two contrasts.
type measure func(results.Pair) results.Contrast

func plain(p results.Pair) results.Contrast    { return p.Contrast }
func adjusted(p results.Pair) results.Contrast { return *p.Adjusted }

// leadOf returns by how much one run of a pair is ahead of the other.
func leadOf(run int, p *Pair, by measure) results.Contrast {
	c := by(p.Pair)
	if run == p.RunA {
		// Subtracting from zero keeps a tie from being written with a minus sign.
		c.Difference, c.CI95 = 0-c.Difference, results.Interval{0 - c.CI95[1], 0 - c.CI95[0]}
	}
	return c
}

// winner returns the run that a verdict names, if it names one.
func (p *Pair) winner(verdict results.Verdict) (run int, decided bool) {
	if verdict == results.BetterA {
		return p.RunA, true
	}
	return p.RunB, verdict == results.BetterB
}

// runTable has a row of headings, then one for each run.
func (r *Report) runTable() [][]string {
	order := r.shownOrder()
	rows := make([][]string, 1+len(order))
	column := func(title string, cell func(place int, run Run) string) {
		rows[0] = append(rows[0], title)
		for place, run := range order {
			rows[1+place] = append(rows[1+place], cell(place, r.Runs[run]))
		}
	}
	if r.isRanked() {
		column("Rank", func(place int, _ Run) string { return describeRank(r.Ranking[place]) })
	}
	column("Solver", func(place int, run Run) string { return letter(order[place]) + " " + run.named(phrase.Solver) })
	column("Wins", func(_ int, run Run) string { return text.Grouped(run.Wins) })
	column("Win rate (95% interval)", func(_ int, run Run) string { return phrase.RateWithin(run.WinRate, run.CI95, r.Games) })
	column("Time a game", func(_ int, run Run) string { return text.TimeSpan(run.SecondsPerGame) })
	if r.Runs[0].Adjusted != nil {
		column("Luck-adjusted", func(_ int, run Run) string {
			return phrase.RateWithin(run.Adjusted.WinRate, run.Adjusted.CI95, r.Games)
		})
	}
	if slices.ContainsFunc(r.Runs, func(run Run) bool { return run.Forfeit }) {
		column("Forfeits", func(_ int, run Run) string { return text.Grouped(run.Forfeits) })
	}
	if slices.ContainsFunc(r.Runs, func(run Run) bool { return run.Blunders != nil && run.Blunders.GamesLost > 0 }) {
		column("Lost by blunder", func(_ int, run Run) string {
			if run.Blunders == nil {
				return "-"
			}
			return text.Grouped(run.Blunders.GamesLost)
		})
	}
	return rows
}

// describeRank writes "2" for a place that is settled, and "2 (1–3)" for one that is not.
func describeRank(s Standing) string {
	if s.RankRange[0] == s.RankRange[1] {
		return fmt.Sprint(s.Rank)
	}
	return fmt.Sprintf("%d (%d–%d)", s.Rank, s.RankRange[0], s.RankRange[1])
}

// neighbourTable gives each pair of Neighbours one row.
func (r *Report) neighbourTable() [][]string {
	rows := [][]string{{"Neighbours", "Lead in points (95% interval)", "Verdict"}}
	if r.Runs[0].Adjusted != nil {
		rows[0] = slices.Insert(rows[0], 2, "Luck-adjusted lead")
	}
	order := r.shownOrder()
	for i, p := range r.Neighbours() {
		row := []string{letter(order[i]) + " over " + letter(order[i+1]), describeLead(leadOf(order[i], p, plain), "")}
		if p.Adjusted != nil {
			row = append(row, describeLead(leadOf(order[i], p, adjusted), ""))
		}
		rows = append(rows, append(row, p.shortVerdict()))
	}
	return rows
}

func (p *Pair) shortVerdict() string {
	if run, decided := p.winner(p.Verdict); decided {
		return letter(run) + " wins more, p " + describeP(p.Holm)
	}
	if p.DifferentGames == 0 {
		return "undecided: the same moves"
	}
	return "undecided, p " + describeP(p.Holm)
}
