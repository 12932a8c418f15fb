// Package replay describes a finished game once, for every view of it: its moves, their odds and their reasons.
//
// A game of N moves has N+1 frames. Frame k is the board after k moves, with the next move marked on it, and
// frame N is the end. Frames are not stored: each cell keeps the frame at which it changes, so a description
// takes memory in proportion to moves plus cells.
package replay

import (
	"math"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Never is the frame of something that does not happen.
const Never = math.MaxInt32

// Game is the description of one game. It is not safe for concurrent use.
type Game struct {
	Player string // who played
	Judge  string // the solver whose opinion the moves carry
	Rule   engine.Rule
	Layout *engine.Layout
	State  engine.State // Playing, if the player gave up
	Moves  []Move

	OddsNote string // as in its [Record]
	Rollouts int    // likewise

	openedAt  []int32 // for each cell, the first frame in which it is open
	flaggedAt []int32 // and the first in which it is known to be a mine
	open      int     // the cells open at the end
	judge     *solver.Solver
}

// Move is a reveal, with the state of the game before it.
type Move struct {
	solver.Move
	Open   int     // the cells that were open
	Safest float64 // the safety of the safest cell

	survival float64 // the chance of surviving this move and those before it
}

// Risky reports whether the move was not proved safe.
func (m *Move) Risky() bool { return m.Safety < 1 }

// Face is how a cell looks in one frame: '0' to '8', or one of the constants.
type Face byte

// The faces of cells that are not open.
const (
	Hidden   Face = 'H'
	Flag     Face = 'F' // a mine that the numbers prove, whether or not the player flagged it
	Mine     Face = 'M' // any other mine, at the end of a game that was not won
	Exploded Face = 'X'
)

// IsOpen reports whether the face is a number.
func (f Face) IsOpen() bool { return f <= '8' }

// Size returns the board's size.
func (g *Game) Size() engine.Size { return g.Layout.Size }

// End returns the last frame.
func (g *Game) End() int { return len(g.Moves) }

// MoveAt returns the move marked on a frame, or nil at the end.
func (g *Game) MoveAt(frame int) *Move {
	if frame >= g.End() {
		return nil
	}
	return &g.Moves[frame]
}

// Guesses lists the frames whose move was not proved safe.
func (g *Game) Guesses() (frames []int) {
	for frame := range g.Moves {
		if g.Moves[frame].Risky() {
			frames = append(frames, frame)
		}
	}
	return frames
}

// Fatal returns the move that hit a mine, or nil.
func (g *Game) Fatal() *Move {
	if g.State != engine.Lost || g.End() == 0 {
		return nil
	}
	return &g.Moves[g.End()-1]
}

// Change returns the one frame at which a cell stops looking Hidden, or Never, and its face from then on.
func (g *Game) Change(c engine.Cell) (frame int, face Face) {
	i := g.Size().Index(c)
	switch fatal := g.Fatal(); {
	case !g.Layout.Mined[i]:
		return int(g.openedAt[i]), '0' + Face(g.Layout.Number(c))
	case fatal != nil && fatal.Cell == c:
		return g.End(), Exploded
	case g.flaggedAt[i] != Never || g.State == engine.Won:
		return min(int(g.flaggedAt[i]), g.End()), Flag
	}
	return g.End(), Mine
}

// Face returns how a cell looks in a frame.
func (g *Game) Face(frame int, c engine.Cell) Face {
	if from, face := g.Change(c); frame >= from {
		return face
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
	if m := g.MoveAt(frame); m != nil {
		return m.Open
	}
	return g.open
}

// Survival returns the chance of surviving the moves before a frame: the product of their safeties.
func (g *Game) Survival(frame int) float64 {
	if frame == 0 {
		return 1
	}
	return g.Moves[frame-1].survival
}

func (g *Game) isOpen(frame int, c engine.Cell) bool {
	return int(g.openedAt[g.Size().Index(c)]) <= frame
}

// position returns what the player saw in a frame.
func (g *Game) position(frame int) *engine.Position {
	p := &engine.Position{Size: g.Size(), Squares: make([]engine.Square, 0, g.Size().Cells())}
	for c := range g.Size().All() {
		square := engine.Hidden
		if g.isOpen(frame, c) {
			square = engine.Square(g.Layout.Number(c))
		}
		p.Squares = append(p.Squares, square)
	}
	if len(g.Moves) > 0 && g.Moves[0].Kind == solver.First && p.At(g.Moves[0].Cell).IsOpen() {
		p.FirstClick = &g.Moves[0].Cell
	}
	return p
}
