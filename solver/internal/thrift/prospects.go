package thrift

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
)

// prospects estimates what cells will turn out to be worth. Each estimate treats the cells' risks as independent, and is
// worked out when a move first needs it.
//
// Products are converted before they are added, as in float32(a*b) + c, so that no platform fuses the two and plays
// another move.
type prospects struct {
	state   *infer.State
	board   *deduce.Board
	flagged []bool

	zeros, worths, savings []estimate
	turn                   uint32
}

// estimate holds for one turn.
type estimate struct {
	value float32
	turn  uint32
}

func (p *prospects) reset(state *infer.State) {
	p.state, p.board = state, &state.Board
	if n := len(p.board.Tiles); n != len(p.flagged) {
		p.flagged, p.zeros, p.worths, p.savings = make([]bool, n), make([]estimate, n), make([]estimate, n), make([]estimate, n)
	}
	clear(p.flagged)
	clear(p.zeros)
	clear(p.worths)
	clear(p.savings)
	p.turn = 0
}

// forget starts a new turn.
func (p *prospects) forget() { p.turn++ }

// risk is the chance that a cell is a mine.
func (p *prospects) risk(cell int) float32 {
	switch t := p.board.Tiles[cell]; {
	case t.IsUnknown():
		return float32(p.state.Risk(cell))
	case t.IsMine():
		return 1
	}
	return 0
}

// mayOpen reports whether a cell is hidden and not known to be a mine.
func mayOpen(t deduce.Tile) bool { return t.IsUnknown() || t.IsSafe() && !t.IsShown() }

// zero is the chance that a cell is a hidden zero, which would open its neighbours for nothing.
func (p *prospects) zero(cell int) float32 {
	t, e := p.board.Tiles[cell], &p.zeros[cell]
	if !mayOpen(t) || t.Flags() > 0 {
		return 0
	}
	if e.turn != p.turn {
		*e = estimate{turn: p.turn}
		if !p.mustTouchMine(cell) {
			e.value = 1 - p.risk(cell)
			for _, step := range &p.board.Steps {
				e.value *= 1 - p.risk(cell+step)
			}
		}
	}
	return e.value
}

// mustTouchMine reports whether some number needs more mines than it has room for away from a cell.
func (p *prospects) mustTouchMine(cell int) bool {
	const block = deduce.Window(0x070707) << (2 * deduce.Centre) // the cell and its neighbours, in a 7x7 window
	corner := p.board.Corner(cell, 2)
	for row := range 5 {
		for column, t := range p.board.Tiles[corner+row*p.board.Stride:][:5] {
			if t.IsShown() && t.Unknown() != 0 && (t.Unknown().Window()<<(8*row+column)&^block).Len() < t.Need() {
				return true
			}
		}
	}
	return false
}

// worth is the 3BV that opening a cell is expected to solve. It is 1 for a number that no zero will open. A zero counts
// for half, since an opening has many cells and only the first of them solves it.
func (p *prospects) worth(cell int) float32 {
	if !mayOpen(p.board.Tiles[cell]) {
		return 0
	}
	e := &p.worths[cell]
	if e.turn != p.turn {
		zero := p.zero(cell)
		lone := 1 - p.risk(cell) - zero
		for _, step := range &p.board.Steps {
			lone *= 1 - p.zero(cell+step)
		}
		*e = estimate{float32(lone) + float32(zero/2), p.turn}
	}
	return e.value
}

// saving is the clicks that a chord on a cell is expected to save, once that is possible: the worth of its neighbours,
// less their flags and the chord.
func (p *prospects) saving(cell int) float32 {
	e := &p.savings[cell]
	if e.turn != p.turn {
		saving := float32(-1)
		for _, step := range &p.board.Steps {
			if n := cell + step; !p.flagged[n] {
				saving += p.worth(n) - p.risk(n)
			}
		}
		*e = estimate{saving, p.turn}
	}
	return e.value
}

// promise is what the chance to make a chord is worth, given its expected saving. A chord that looks like a small loss
// still has some promise, since it may turn out better and need not be made if it does not.
func promise(saving float32) float32 {
	const doubt = 2 // how far a saving may be off
	if saving >= doubt {
		return saving
	}
	above := max(0, saving+doubt)
	return float32(above * above / (4 * doubt))
}
