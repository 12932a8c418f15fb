package results

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/engine"
)

// rivals is a model of two solvers whose true difference is known.
type rivals struct {
	split      float64 // the share of boards that only one of them wins
	difference float64
	adjusted   bool
}

// play fills in one board's games. Their adjusted results have the right mean, and a skewed noise like that of
// a risky guess.
func (r rivals) play(random *rand.Rand, games []Game) {
	games[0], games[1] = Game{}, Game{}
	u := random.Float64()
	if u >= r.split {
		return
	}
	winner := &games[0]
	if u < (r.split+r.difference)/2 {
		winner = &games[1]
	}
	winner.Outcome, winner.Adjusted = Won, One*3/4
	if random.IntN(4) == 0 {
		winner.Adjusted += One
	}
}

func (r rivals) match(t *testing.T, sides int) *Match {
	t.Helper()
	runs := make([]Settings, sides)
	for i := range runs {
		runs[i].Solver = fmt.Sprint("solver", i)
		if !r.adjusted {
			runs[i].FirstClick = engine.XP
		}
	}
	m, err := NewMatch(runs...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// pair plays a match of a fixed length.
func (r rivals) pair(t *testing.T, random *rand.Rand, boards int) Pair {
	m, games := r.match(t, 2), make([]Game, 2)
	for range boards {
		r.play(random, games)
		m.pairs[0].add(games[:])
	}
	return m.Comparison().Pairs[0]
}

// shareOf returns how often a seeded trial is true.
func shareOf(trials int, trial func(*rand.Rand) bool) float64 {
	random, count := rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		if trial(random) {
			count++
		}
	}
	return float64(count) / float64(trials)
}

func wantShare(t *testing.T, what string, got, least, most float64) {
	t.Helper()
	if t.Logf("%s: %.1f%%", what, 100*got); got < least || got > most {
		t.Errorf("want from %.1f%% to %.1f%%", 100*least, 100*most)
	}
}

func TestPairedIntervalsCover(t *testing.T) {
	for _, c := range []struct {
		rivals
		boards int
		most   float64 // with few split games, an interval may err on the safe side
	}{
		{rivals{0.2, 0.03, true}, 1000, 0.965},
		{rivals{0.2, 0, true}, 1000, 0.965},
		{rivals{0.5, 0.4, true}, 50, 0.98},
		{rivals{0.004, 0.002, true}, 1000, 1},
	} {
		plain := shareOf(3000, func(r *rand.Rand) bool { return c.pair(t, r, c.boards).CI95.Contains(c.difference) })
		adjusted := shareOf(3000, func(r *rand.Rand) bool { return c.pair(t, r, c.boards).Adjusted.CI95.Contains(c.difference) })
		wantShare(t, fmt.Sprintf("%+v, plain", c), plain, 0.935, c.most)
		wantShare(t, fmt.Sprintf("%+v, adjusted", c), adjusted, 0.935, c.most)
	}
}

func TestSPRTErrorRates(t *testing.T) {
	for _, c := range []struct {
		SPRT
		split float64
	}{
		{SPRT{0, 0.03}, 0.2},
		{SPRT{-0.02, 0.02}, 0.2},
		{SPRT{0, 0.2}, 0.4},      // over in a few dozen games
		{SPRT{0, 0.005}, 0.005},  // every split game goes one way
		{SPRT{-0.005, 0}, 0.005}, // or the other
	} {
		for _, adjusted := range []bool{false, true} {
			for truth, mistake := range map[float64]Decision{c.Low: Passed, c.High: Failed} {
				model, games := rivals{c.split, truth, adjusted}, make([]Game, 2)
				wrong := shareOf(1500, func(random *rand.Rand) bool {
					for m := model.match(t, 2); ; {
						model.play(random, games)
						m.pairs[0].add(games[:])
						if decision := c.Judge(m).Decision; decision != Inconclusive {
							return decision == mistake
						}
					}
				})
				wantShare(t, fmt.Sprintf("%+v, %+v, a false %s", c.SPRT, model, mistake), wrong, 0, 0.065)
			}
		}
	}
}

func TestSPRTFailsASolverAgainstItself(t *testing.T) {
	m, test := rivals{}.match(t, 2), SPRT{0, 0.01}
	for test.Judge(m).Decision == Inconclusive && m.Games() < 1000 {
		_ = m.Add(make([]Game, 2))
	}
	// A solver that really won one game in a hundred more must rarely go so long without showing it.
	if unseen := math.Pow(0.99, float64(m.Games())); test.Judge(m).Decision != Failed || unseen > 0.05 {
		t.Errorf("%+v after %d games", test.Judge(m), m.Games())
	}
}

func TestManyEqualSolversRarelyYieldAWinner(t *testing.T) {
	games, anyOfAll := make([]Game, 9), 0.0
	anyWinner := shareOf(1500, func(random *rand.Rand) bool {
		m := rivals{}.match(t, len(games))
		for range 200 {
			for i := range games {
				games[i].Outcome = Won * Outcome(random.IntN(2))
			}
			_ = m.Add(games)
		}
		c := m.Comparison()
		if slices.ContainsFunc(c.AllPairs, isDecided) {
			anyOfAll++
		}
		return slices.ContainsFunc(c.Pairs, isDecided)
	})
	wantShare(t, "a false winner among eight pairs", anyWinner, 0.01, 0.05)
	wantShare(t, "a false winner among all 36 pairs", anyOfAll/1500, 0.01, 0.05)
}

func isDecided(p Pair) bool { return p.Verdict != Undecided }

func TestRanking(t *testing.T) {
	// Each run wins the first so many of 100 boards.
	wins := []int{10, 50, 52, 90}
	m := rivals{}.match(t, len(wins))
	for board := range 100 {
		games := make([]Game, len(wins))
		for i := range games {
			games[i].Outcome = Won * Outcome(bit(board < wins[i]))
		}
		_ = m.Add(games)
	}
	c := m.Comparison()
	var got []string
	for _, s := range c.Ranking {
		got = append(got, fmt.Sprint(s.Rank, " ", s.Solver, " ", s.Run, " ", s.RankRange))
	}
	want := []string{"1 solver3 3 [1 1]", "2 solver2 2 [2 3]", "3 solver1 1 [2 3]", "4 solver0 0 [4 4]"}
	if !slices.Equal(got, want) || len(c.Pairs) != 3 || len(c.AllPairs) != 6 {
		t.Fatalf("got %q, with %d and %d pairs", got, len(c.Pairs), len(c.AllPairs))
	}
	for _, p := range c.AllPairs {
		if p.OnlyA != 0 || int(p.OnlyB) != wins[p.RunB]-wins[p.RunA] || p.B != fmt.Sprint("solver", p.RunB) {
			t.Errorf("got %+v", p)
		}
	}
	// The clearest pair is in both lists, where it is the first of three tests and the first of six.
	if few, all := c.Pairs[2], c.AllPairs[2]; few.Holm != 3*few.PValue || all.Holm != 6*few.PValue {
		t.Errorf("p = %g is corrected to %g and %g", few.PValue, few.Holm, all.Holm)
	}
}

func TestGamesNeededSettleFourTimesInFive(t *testing.T) {
	seen := pairTally{games: 200, onlyA: 16, onlyB: 24}
	c := contrasts([]pairTally{seen}, false)[0]
	if c.Verdict != Undecided || c.GamesNeeded == nil {
		t.Fatalf("got %+v", c)
	}
	settled := shareOf(1000, func(r *rand.Rand) bool {
		return rivals{split: 0.2, difference: 0.04}.pair(t, r, int(*c.GamesNeeded)).Verdict == BetterB
	})
	wantShare(t, fmt.Sprint("settled in ", *c.GamesNeeded, " games"), settled, 0.76, 0.88)
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		tally    pairTally
		want     Verdict
		estimate bool
	}{
		{pairTally{}, Undecided, false},
		{pairTally{games: 100}, Undecided, false},
		{pairTally{games: 100, onlyA: 7, onlyB: 7}, Undecided, true},
		{pairTally{games: 100, onlyB: 5}, Undecided, true}, // p = 1/16
		{pairTally{games: 100, onlyB: 6}, BetterB, false},
		{pairTally{games: 100, onlyA: 6}, BetterA, false},
	} {
		got := contrasts([]pairTally{c.tally}, false)[0]
		if got.Verdict != c.want || (got.GamesNeeded != nil) != c.estimate || !got.CI95.Contains(got.Difference) {
			t.Errorf("%+v gives %+v", c.tally, got)
		}
	}
}

func TestMatchRefusesWhatCannotBePaired(t *testing.T) {
	if _, err := NewMatch(Settings{}); err == nil {
		t.Error("one run made a match")
	}
	if _, err := NewMatch(Settings{Seed: 1}, Settings{Seed: 2}); err == nil || !strings.Contains(err.Error(), "seeds") {
		t.Errorf("different seeds gave %v", err)
	}
	m := rivals{}.match(t, 2)
	if m.Add([]Game{{}}) == nil || m.Add([]Game{{Index: 1}, {Index: 2}}) == nil || m.Games() != 0 {
		t.Error("games that are not a pair were counted")
	}
}

func TestSpendSharesTheCostByTimePlayed(t *testing.T) {
	m := rivals{}.match(t, 2)
	_ = m.Add([]Game{{Time: time.Second}, {Time: 3 * time.Second}})
	m.Spend(4*time.Second, 8*time.Second)
	if runs := m.Comparison().Runs; runs[0].Seconds != 1 || runs[1].CPUSeconds != 6 || runs[1].SecondsPerGame != 3 {
		t.Errorf("got %+v", runs)
	}
}
