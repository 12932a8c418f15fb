// Package replay describes a finished game once, for every view of it: its actions, their odds and their reasons.
//
// [Describe] gives each action of the game's log its [Verdict], and [Game.JSON] writes them out. What is written for
// people numbers the actions from 1 and calls them moves, flags and wasted clicks included.
//
// A game of N actions has N+1 frames. Frame k is the board after k actions, with the next one marked on it, and
// frame N is the end. Frames are not stored: each cell keeps the frame at which it changes, so a description
// takes memory in proportion to actions plus cells.
package replay

import (
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Never is the frame of something that does not happen.
const Never = math.MaxInt32

// Game is the description of one game. It is not safe for concurrent use.
type Game struct {
	Record
	Judge    string // the solver whose opinion the verdicts carry
	Rule     engine.Rule
	Layout   *engine.Layout
	State    engine.State // Playing, if the player gave up
	Verdicts []Verdict
	// OwnFlags says that the player flagged or chorded, so the flags shown are the player's. Otherwise they are the
	// mines that the numbers prove.
	OwnFlags bool

	openedAt  []int32                // for each cell, the first frame in which it is open
	flaggedAt []int32                // and the first from which it has a flag for good
	lifted    map[engine.Cell][]Span // the flags that were taken off again
	open      int                    // the cells open at the end
	odds      solver.Odds
}

// Verdict is the judge's verdict on an action, with what came of that action.
type Verdict struct {
	solver.Verdict
	Revealed []engine.Cell // as in [engine.Entry.Revealed]
	Open     int           // how many cells were open before it

	survival float64 // the chance of surviving this action and those before it
}

// Known is the kind of every action of a player who had the mines in view. Such an action is not judged.
const Known = solver.Kind("known")

// Span is the frames from one until just before another.
type Span struct{ From, Until int }

// Face is how a cell looks in one frame: '0' to '8', or one of the constants.
type Face byte

// The faces of cells that are not open.
const (
	Hidden    Face = 'H'
	Flag      Face = 'F' // see [Game.OwnFlags]
	WrongFlag Face = 'W' // a flag on a safe cell, at the end
	Mine      Face = 'M' // any other mine, at the end of a game that was not won
	Exploded  Face = 'X'
)

// IsOpen reports whether the face is a number.
func (f Face) IsOpen() bool { return f <= '8' }

// Size returns the board's size.
func (g *Game) Size() engine.Size { return g.Layout.Size }

// End returns the last frame.
func (g *Game) End() int { return len(g.Verdicts) }

// VerdictAt returns the verdict on the action that is marked on a frame, or nil at the end.
func (g *Game) VerdictAt(frame int) *Verdict {
	if frame >= g.End() {
		return nil
	}
	return &g.Verdicts[frame]
}

// Guesses lists the frames whose action was not proved safe.
func (g *Game) Guesses() (frames []int) {
	for frame := range g.Verdicts {
		if g.Verdicts[frame].Risky() {
			frames = append(frames, frame)
		}
	}
	return frames
}

// Fatal returns the verdict on the action that hit a mine, or nil.
func (g *Game) Fatal() *Verdict {
	if g.State != engine.Lost || g.End() == 0 {
		return nil
	}
	return &g.Verdicts[g.End()-1]
}

// Hit returns the mine that a fatal action hit.
func (v *Verdict) Hit() engine.Cell { return v.Revealed[len(v.Revealed)-1] }

// Change returns the frame at which a cell takes its last face, or Never, and that face. Until then it is Hidden, apart
// from its PassingFlags.
func (g *Game) Change(c engine.Cell) (frame int, face Face) {
	i := g.Size().Index(c)
	flagged := g.flaggedAt[i] != Never
	switch fatal := g.Fatal(); {
	case !g.Layout.Mined[i] && flagged:
		return g.End(), WrongFlag
	case !g.Layout.Mined[i]:
		return int(g.openedAt[i]), '0' + Face(g.Layout.Number(c))
	case fatal != nil && fatal.Hit() == c:
		return g.End(), Exploded
	case flagged || g.State == engine.Won:
		return min(int(g.flaggedAt[i]), g.End()), Flag
	}
	return g.End(), Mine
}

// PassingFlags returns the frames in which a cell has a flag before it takes its last face.
func (g *Game) PassingFlags(c engine.Cell) []Span {
	from := int(g.flaggedAt[g.Size().Index(c)])
	if until, _ := g.Change(c); from < until {
		return append(slices.Clip(g.lifted[c]), Span{from, until})
	}
	return g.lifted[c]
}

// Face returns how a cell looks in a frame.
func (g *Game) Face(frame int, c engine.Cell) Face {
	if from, face := g.Change(c); frame >= from {
		return face
	}
	if slices.ContainsFunc(g.PassingFlags(c), func(s Span) bool { return s.From <= frame && frame < s.Until }) {
		return Flag
	}
	return Hidden
}

// Cleared returns the share of the safe cells that are open in a frame.
func (g *Game) Cleared(frame int) float64 {
	safe := g.Size().Cells() - g.Size().Mines
	if safe == 0 {
		return 1
	}
	return float64(g.openCount(frame)) / float64(safe)
}

func (g *Game) openCount(frame int) int {
	if v := g.VerdictAt(frame); v != nil {
		return v.Open
	}
	return g.open
}

// Survival returns the chance of surviving the actions before a frame: the product of their safeties.
func (g *Game) Survival(frame int) float64 {
	if frame == 0 {
		return 1
	}
	return g.Verdicts[frame-1].survival
}

func (g *Game) isOpen(frame int, c engine.Cell) bool {
	return int(g.openedAt[g.Size().Index(c)]) <= frame
}

// position returns what the player saw in a frame, without the flags.
func (g *Game) position(frame int) *engine.Position {
	p := &engine.Position{Size: g.Size(), Squares: make([]engine.Square, 0, g.Size().Cells())}
	for c := range g.Size().All() {
		square := engine.Hidden
		if g.isOpen(frame, c) {
			square = engine.Square(g.Layout.Number(c))
		}
		p.Squares = append(p.Squares, square)
	}
	if click, known := g.Game.FirstClick(); known && p.At(click).IsOpen() {
		p.FirstClick = &click
	}
	return p
}
