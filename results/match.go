package results

import (
	"errors"
	"time"
)

// Match adds up the games of several solvers on the same boards. The first is the baseline, and each of the
// others is set against it.
type Match struct {
	settings []Settings
	tallies  []Tally
	timings  []Timing
	pairs    []pairTally // for settings[1:]
}

// Comparison states the result of a [Match]. The JSON keys are those of "solve compare --json".
type Comparison struct {
	Games uint64    `json:"games"`
	Runs  []Summary `json:"runs"`
	Pairs []Pair    `json:"pairs"` // each later run against the first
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
	return &Match{
		settings: append([]Settings(nil), runs...),
		tallies:  make([]Tally, len(runs)),
		timings:  make([]Timing, len(runs)),
		pairs:    make([]pairTally, len(runs)-1),
	}, nil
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
		if i > 0 {
			m.pairs[i-1].add(games[0], game)
		}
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
	plain, adjusted := contrasts(m.pairs, false), contrasts(m.pairs, true)
	for i, t := range m.pairs {
		pair := Pair{
			A: m.settings[0].Solver, B: m.settings[i+1].Solver,
			OnlyA: t.onlyA, OnlyB: t.onlyB, DifferentGames: t.different, Contrast: plain[i],
		}
		if m.settings[0].Adjustable() {
			pair.Adjusted = &adjusted[i]
		}
		c.Pairs = append(c.Pairs, pair)
	}
	return c
}
