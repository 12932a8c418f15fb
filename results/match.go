package results

import (
	"errors"
	"slices"
	"time"
)

// Match adds up the games of several solvers on the same boards. It keeps a tally for every pair of them.
type Match struct {
	settings []Settings
	tallies  []Tally
	timings  []Timing
	pairs    []pairTally // first those of run 0 with each later one, then those of run 1, and so on
}

// Comparison states the result of a [Match]. The JSON keys are those of "solve compare --json".
type Comparison struct {
	Games uint64    `json:"games"`
	Runs  []Summary `json:"runs"`
	Pairs []Pair    `json:"pairs"` // each later run against the first

	Ranking  []Standing `json:"ranking"`   // every run, best first
	AllPairs []Pair     `json:"all_pairs"` // each run against every earlier one, with verdicts that allow for them all
}

// NewMatch starts a match between two or more runs. It refuses runs of different boards, naming the difference.
func NewMatch(runs ...Settings) (*Match, error) {
	if len(runs) < 2 {
		return nil, errors.New("a comparison needs at least two solvers")
	}
	for _, run := range runs[1:] {
		if err := runs[0].SameBoards(run); err != nil {
			return nil, err
		}
	}
	m := &Match{settings: slices.Clone(runs), tallies: make([]Tally, len(runs)), timings: make([]Timing, len(runs))}
	for a := range runs {
		for b := a + 1; b < len(runs); b++ {
			m.pairs = append(m.pairs, pairTally{a: a, b: b})
		}
	}
	return m, nil
}

// Add counts one board. It refuses anything but one game for each run, in their order, all with one index.
func (m *Match) Add(games []Game) error {
	if len(games) != len(m.tallies) {
		return errors.New("a match needs one game from each run")
	}
	for _, game := range games {
		if game.Index != games[0].Index {
			return errors.New("a match can pair only games with the same index")
		}
	}
	for i, game := range games {
		m.tallies[i].Add(game)
		m.timings[i].Add(game)
	}
	for i := range m.pairs {
		m.pairs[i].add(games)
	}
	return nil
}

// Games returns the number of boards counted.
func (m *Match) Games() uint64 { return m.tallies[0].games }

// Spend records what the whole match cost, shared among the runs in proportion to the time of their games.
func (m *Match) Spend(wall, cpu time.Duration) {
	var played float64
	for _, t := range m.timings {
		played += t.Play.Seconds()
	}
	for i := range m.timings {
		t := &m.timings[i]
		share := ratio(t.Play.Seconds(), played)
		t.Wall, t.CPU = time.Duration(share*float64(wall)), time.Duration(share*float64(cpu))
	}
}

// Comparison states the match so far. Its intervals and p-values hold for a number of games that was fixed
// beforehand; to stop as soon as the answer is known, use an [SPRT].
func (m *Match) Comparison() Comparison {
	c := Comparison{Games: m.Games()}
	for i, settings := range m.settings {
		c.Runs = append(c.Runs, Summarize(settings, m.tallies[i], m.timings[i]))
	}
	c.Pairs, c.AllPairs = m.Pairs(), m.judge(len(m.pairs))
	c.Ranking = rank(c.Runs, c.AllPairs)
	return c
}

// Pairs returns only the Pairs of [Match.Comparison], which is much less work when there are many runs.
func (m *Match) Pairs() []Pair { return m.judge(len(m.settings) - 1) }

// judge states the first count pairs as one family of tests.
func (m *Match) judge(count int) []Pair {
	plain, adjusted := contrasts(m.pairs[:count], false), contrasts(m.pairs[:count], true)
	pairs := make([]Pair, count)
	for i, tally := range m.pairs[:count] {
		a, b := m.settings[tally.a], m.settings[tally.b]
		pairs[i] = Pair{
			A: a.Solver, LabelA: a.Label, RunA: tally.a,
			B: b.Solver, LabelB: b.Label, RunB: tally.b,
			OnlyA: tally.onlyA, OnlyB: tally.onlyB, DifferentGames: tally.different, Contrast: plain[i],
		}
		if m.adjustable() {
			pairs[i].Adjusted = &adjusted[i]
		}
	}
	return pairs
}

// adjustable reports whether every run's luck-adjusted results are unbiased.
func (m *Match) adjustable() bool {
	return !slices.ContainsFunc(m.settings, func(s Settings) bool { return !s.Adjustable() })
}
