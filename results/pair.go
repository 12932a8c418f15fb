package results

import "math"

const (
	level = 0.05 // of every test: the accepted chance of naming a winner between equals

	// unseenWins is the number of one-sided wins that every variance is credited with. A sample may lack the
	// rare games in which two solvers differ, and must not be trusted as if there were none.
	unseenWins = 2

	// tieBreak is the difference for which an exact tie's GamesNeeded is worked out: a tenth of a point.
	tieBreak = 0.001
)

// Verdict names the solver that wins more, if the games show it.
type Verdict string

// The verdicts.
const (
	BetterA   Verdict = "a"
	BetterB   Verdict = "b"
	Undecided Verdict = "undecided"
)

// Pair sets solver B against solver A on the same boards.
type Pair struct {
	A      string `json:"a"`
	B      string `json:"b"`
	LabelA string `json:"a_label,omitempty"`
	LabelB string `json:"b_label,omitempty"`
	RunA   int    `json:"a_run"` // A's index among the runs, which tells apart two runs of one solver
	RunB   int    `json:"b_run"`

	OnlyA          uint64 `json:"only_a"` // games that A won and B lost
	OnlyB          uint64 `json:"only_b"`
	DifferentGames uint64 `json:"different_games"` // games in which any move differed

	// Contrast is by the plain count of wins, with Tango's score interval and McNemar's exact test.
	Contrast

	// Adjusted is by the luck-adjusted results, with a normal interval and test. It is nil where it would
	// not be unbiased.
	Adjusted *Contrast `json:"adjusted"`
}

// Contrast is one estimate of B's win rate less A's, and what follows from it.
type Contrast struct {
	Difference float64  `json:"difference"`
	CI95       Interval `json:"ci95"`
	PValue     float64  `json:"p_value"`      // two-sided, for this pair alone
	Holm       float64  `json:"p_value_holm"` // PValue, corrected for the number of pairs in its list
	Verdict    Verdict  `json:"verdict"`      // Undecided unless Holm is under 0.05

	// GamesNeeded estimates the games, in all, that would settle an undecided contrast four times in five, if
	// the true difference is the one seen (after an exact tie, a tenth of a point). It is nil when there is a
	// verdict, or when no game's result differed.
	GamesNeeded *uint64 `json:"games_needed"`
}

// pairTally adds up two solvers' results, board by board, in integers.
type pairTally struct {
	a, b                           int // which of a match's runs they are
	games, onlyA, onlyB, different uint64
	adjusted                       moments // of B's adjusted result less A's
}

func (t *pairTally) add(games []Game) {
	a, b := &games[t.a], &games[t.b]
	t.games++
	// A match of a hundred runs comes here 4,950 times a board, and could not predict branches on who won.
	wonA, wonB := bit(a.Outcome == Won), bit(b.Outcome == Won)
	t.onlyA += wonA &^ wonB
	t.onlyB += wonB &^ wonA
	t.different += bit(a.Hash != b.Hash)
	t.adjusted.add(int64(b.Adjusted) - int64(a.Adjusted))
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// sample is the differences between two solvers' results, one a board, as their count and sums.
type sample struct{ games, sum, squares float64 }

func (t *pairTally) sample(adjusted bool) sample {
	if adjusted {
		sum, squares := t.adjusted.sums()
		return sample{float64(t.games), sum, squares}
	}
	return sample{float64(t.games), float64(t.onlyB) - float64(t.onlyA), float64(t.onlyA + t.onlyB)}
}

func (s sample) mean() float64 { return ratio(s.sum, s.games) }

func (s sample) variance() float64 {
	return (max(0, s.squares-float64(s.sum*s.mean())) + unseenWins) / max(1, s.games-1)
}

// contrast gives the estimate, its interval and its p-value.
func (t *pairTally) contrast(adjusted bool) Contrast {
	s := t.sample(adjusted)
	c := Contrast{Difference: s.mean(), CI95: Interval{-1, 1}, PValue: 1}
	switch {
	case t.games == 0:
	case adjusted:
		standardError := math.Sqrt(s.variance() / s.games)
		margin := float64(z95 * standardError)
		centre := min(max(c.Difference, -1), 1) // a few adjusted results may average more than any rate
		c.CI95, c.PValue = Interval{max(centre-margin, -1), min(centre+margin, 1)}, twoSidedP(c.Difference/standardError)
	default:
		onlyA, onlyB := float64(t.onlyA), float64(t.onlyB)
		c.CI95, c.PValue = tango(onlyA, onlyB, s.games), mcNemar(onlyA, onlyB)
	}
	return c
}

// contrasts judges some pairs as one family of tests.
func contrasts(pairs []pairTally, adjusted bool) []Contrast {
	all, p := make([]Contrast, len(pairs)), make([]float64, len(pairs))
	for i := range pairs {
		all[i] = pairs[i].contrast(adjusted)
		p[i] = all[i].PValue
	}
	for i, corrected := range holm(p) {
		c := &all[i]
		c.Holm = corrected
		switch {
		case corrected >= level:
			c.Verdict, c.GamesNeeded = Undecided, pairs[i].sample(adjusted).gamesNeeded(len(pairs))
		case c.Difference > 0:
			c.Verdict = BetterB
		default:
			c.Verdict = BetterA
		}
	}
	return all
}

// gamesNeeded rounds up to two digits, since it is a rough figure.
func (s sample) gamesNeeded(tests int) *uint64 {
	if s.squares == 0 {
		return nil
	}
	difference := s.mean()
	if difference == 0 {
		difference = tieBreak
	}
	games := max(gamesToDetect(difference, s.variance(), level/float64(tests)), 2*s.games)
	unit := math.Pow10(max(0, int(math.Log10(games))-1))
	return new(uint64(min(math.Ceil(games/unit)*unit, MaxGames)))
}
