// Package figures works out the numbers by which keen players measure a game: its time, 3BV, clicks and efficiency.
// It reads only the game's log, so the figures are the same wherever the game was played.
//
// The definitions are those of ms-toollib, the library behind Metasweeper.
package figures

import (
	"cmp"
	"slices"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/clicks"
)

// Figures describes one game. The rates use the 3BV that was solved, so they are fair to a lost game too.
type Figures struct {
	// Seconds is the time on the game's clock at the last click. It is nil if the game was not timed, and the rate also
	// if it took no time.
	Seconds       *float64 `json:"seconds,omitempty"`
	BBBVPerSecond *float64 `json:"bbbv_per_second,omitempty"`

	BBBV       int `json:"bbbv"`
	SolvedBBBV int `json:"solved_bbbv"`
	Openings   int `json:"openings"` // connected groups of zeros
	Islands    int `json:"islands"`  // connected groups of the safe cells that no opening reveals

	Clicks    int `json:"clicks"`
	Left      int `json:"left_clicks"`
	Right     int `json:"right_clicks"`
	Chords    int `json:"chords"`
	Effective int `json:"effective_clicks"`
	Wasted    int `json:"wasted_clicks"`

	IOE         float64 `json:"ioe"`         // solved 3BV over clicks
	Throughput  float64 `json:"throughput"`  // solved 3BV over effective clicks
	Correctness float64 `json:"correctness"` // effective clicks over clicks

	// Path is how far the mouse moved, in pixels of a board whose cells are 16 wide. Only a replay knows it, so Of leaves
	// it for the caller to fill in.
	Path *float64 `json:"path,omitempty"`

	// These take a search, so they are zero until [Figures.AddFewest] is called.
	ZiNi         int  `json:"zini"`
	FewestClicks int  `json:"fewest_clicks"`
	FewestExact  bool `json:"fewest_exact"` // it is proved that no way is shorter

	// Where the clicks went. Each action is named by its index among those that were played, which is its index in the
	// game's log less [engine.Game.Given].
	Waste       []Waste `json:"waste"`
	UnusedFlags []int   `json:"unused_flags"` // flags on mines that no chord made use of
	Pauses      []Pause `json:"pauses"`       // the longest first
}

// Waste is a click that was not effective.
type Waste struct {
	Action int    `json:"action"`
	Why    string `json:"why"` // such as "it changed nothing"
}

// Pause is the wait before an action.
type Pause struct {
	Action  int     `json:"action"`
	Seconds float64 `json:"seconds"`
}

// mostPauses is how many of the longest pauses are listed.
const mostPauses = 3

// Of returns the figures of a game, finished or not. They give the board's 3BV away, so a player should see them only
// at the end. A game whose mines are not yet dealt has none.
func Of(game *engine.Game) Figures {
	f := Figures{Waste: []Waste{}, UnusedFlags: []int{}, Pauses: []Pause{}}
	layout, log := game.Layout(), game.Log()
	if layout == nil {
		return f
	}
	board := newBoard(layout)
	f.BBBV, f.Openings, f.Islands = len(board.openings)+len(board.lone), len(board.openings), board.islands
	f.SolvedBBBV = board.solved(finalPosition(game, layout, log)) - board.solved(game.Rewound(game.Given()))

	played, first := log[game.Given():], max(0, firstCounted(log)-game.Given())
	f.countClicks(layout, played, first)
	f.findUnusedFlags(layout, played, first)
	f.readClock(played, first)
	f.IOE, f.Throughput = ratio(f.SolvedBBBV, f.Clicks), ratio(f.SolvedBBBV, f.Effective)
	f.Correctness = ratio(f.Effective, f.Clicks)
	return f
}

// AddFewest works out how few clicks could have cleared the game's board, and returns those clicks. It takes some tens
// of milliseconds on an expert board, and can take seconds on a much larger one.
func (f *Figures) AddFewest(layout *engine.Layout) []engine.Action {
	fewest := clicks.Fewest(layout)
	f.ZiNi, f.FewestClicks, f.FewestExact = clicks.ZiNi(layout), len(fewest.Actions), fewest.Exact
	return fewest.Actions
}

func ratio(a, b int) float64 { return float64(a) / float64(max(b, 1)) }

// finalPosition returns the game as a player's program shows it at the end. Those open all the safe cells of a chord
// that hits a mine, whereas the engine stops at the mine.
func finalPosition(game *engine.Game, layout *engine.Layout, log []engine.Entry) *engine.Game {
	if game.State() != engine.Lost || len(log) == 0 {
		return game
	}
	end := game.Rewound(len(log) - 1)
	for _, c := range end.Targets(log[len(log)-1].Action) {
		if !layout.IsMine(c) {
			end.Reveal(c)
		}
	}
	return end
}

// firstCounted returns the index of the first click that counts. Players' programs count nothing while the board is
// blank, and start afresh if every flag comes off before a cell is opened.
func firstCounted(log []engine.Entry) int {
	first, flags := 0, 0
	for i, e := range log {
		if flags == 0 {
			first = i
		}
		switch {
		case len(e.Revealed) > 0:
			return first
		case e.Changed && e.Kind == engine.Flag:
			flags++
		case e.Changed:
			flags--
		}
	}
	return first
}

// countClicks counts the clicks from first on. An effective click is an open of a safe cell, a chord that reveals
// something, or the first flag on a mine.
func (f *Figures) countClicks(layout *engine.Layout, log []engine.Entry, first int) {
	everFlagged := map[engine.Cell]bool{}
	for i := first; i < len(log); i++ {
		e, why := log[i], ""
		switch e.Kind {
		case engine.Open:
			f.Left++
		case engine.Chord:
			f.Chords++
		default:
			f.Right++
		}
		switch {
		case !e.Changed:
			why = "it changed nothing"
		case e.Kind == engine.Open && layout.IsMine(e.Cell):
			why = "it hit a mine"
		case e.Kind == engine.Unflag:
			why = "it took a flag off"
		case e.Kind == engine.Flag && !layout.IsMine(e.Cell):
			why = "it flagged a safe cell"
		case e.Kind == engine.Flag && everFlagged[e.Cell]:
			why = "it flagged a mine a second time"
		case e.Kind == engine.Flag:
			everFlagged[e.Cell] = true
		}
		if why != "" {
			f.Waste = append(f.Waste, Waste{i, why})
		}
	}
	f.Clicks, f.Wasted = len(log)-first, len(f.Waste)
	f.Effective = f.Clicks - f.Wasted
}

// findUnusedFlags lists the effective flags that never stood beside a chord that revealed something.
func (f *Figures) findUnusedFlags(layout *engine.Layout, log []engine.Entry, first int) {
	used := map[engine.Cell]bool{}
	standing := map[engine.Cell]bool{}
	for _, e := range log {
		switch {
		case !e.Changed || e.Kind == engine.Open:
		case e.Kind == engine.Chord:
			for n := range layout.Size.Neighbours(e.Cell) {
				used[n] = used[n] || standing[n]
			}
		default:
			standing[e.Cell] = e.Kind == engine.Flag
		}
	}
	for i := first; i < len(log); i++ {
		if e := log[i]; e.Changed && e.Kind == engine.Flag && layout.IsMine(e.Cell) && !used[e.Cell] {
			f.UnusedFlags = append(f.UnusedFlags, i)
			used[e.Cell] = true // so that a second flag on the mine, which is wasted already, is not listed too
		}
	}
}

// readClock finds the game's time and its longest pauses. A game has them only if every click from the first open on
// has a time: one that was played partly off the clock would seem quicker than it was.
func (f *Figures) readClock(log []engine.Entry, first int) {
	opening := slices.IndexFunc(log[first:], func(e engine.Entry) bool { return len(e.Revealed) > 0 })
	if opening < 0 {
		return
	}
	first += opening
	if slices.ContainsFunc(log[first:], func(e engine.Entry) bool { return !e.Timed }) {
		return
	}
	f.Seconds = new(seconds(max(0, log[len(log)-1].Time)))
	if *f.Seconds > 0 {
		f.BBBVPerSecond = new(float64(f.SolvedBBBV) / *f.Seconds)
	}
	for i := first + 1; i < len(log); i++ {
		if wait := log[i].Time - log[i-1].Time; wait > 0 {
			f.Pauses = append(f.Pauses, Pause{i, seconds(wait)})
		}
	}
	slices.SortStableFunc(f.Pauses, func(a, b Pause) int { return cmp.Compare(b.Seconds, a.Seconds) })
	f.Pauses = slices.Clone(f.Pauses[:min(len(f.Pauses), mostPauses)])
}

// seconds divides once. [time.Duration.Seconds] rounds twice, and would give 3.796 as 3.7960000000000003.
func seconds(d time.Duration) float64 { return float64(d) / float64(time.Second) }
