package deduce

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
)

// Under the xp rule, a mine under the first click moves to the first free cell in reading order. Take a layout whose
// first k cells in that order, skipping the click, are mines. It may have been dealt as it is, or any one of those k
// mines may be the one that moved. So it is k+1 times as likely as a layout whose first cell is safe.
//
// The run is the unknown cells that could be among those first mines: all that come before the first safe cell,
// again skipping the click. Once the run is empty, the layouts that are left are equally likely.

// UnknownClick stands for a first click that is not known. It is then taken not to be the first safe cell, which is the
// only place where it would matter.
var UnknownClick = engine.Cell{X: -1, Y: -1}

// FirstClickIn returns the first click of a position: the one that it names, or its open cell if it has only one, or
// else the likely cell if that is open, or else UnknownClick.
func FirstClickIn(p *engine.Position, likely engine.Cell) engine.Cell {
	first := slices.IndexFunc(p.Squares, engine.Square.IsOpen)
	switch {
	case p.FirstClick != nil:
		return *p.FirstClick
	case first >= 0 && !slices.ContainsFunc(p.Squares[first+1:], engine.Square.IsOpen):
		return p.Size.Cell(first)
	case p.Size.Contains(likely) && p.At(likely).IsOpen():
		return likely
	}
	return UnknownClick
}

// SetRule tells the board how its mines were dealt, which matters only under [engine.XP]. It must come after Reset or
// Load.
func (b *Board) SetRule(rule engine.Rule, firstClick engine.Cell) {
	if rule != engine.XP {
		return
	}
	b.xpClick = -1 // no tile
	if b.Size.Contains(firstClick) {
		b.xpClick = b.Index(firstClick)
	}
	b.History = random.Mix(b.History + uint64(b.xpClick))
}

// LacksFirstClick reports whether the rule is xp, and the first click is [UnknownClick].
func (b *Board) LacksFirstClick() bool { return b.xpClick < 0 }

// RunCell is a cell of the run.
type RunCell struct {
	Cell int
	// Step is what a layout's weight gains if this cell and all the run before it are mines: one, and one more for
	// each settled mine that follows directly.
	Step int
}

// Run appends the run, in reading order. It also returns the weight of a layout in which the run's first cell is
// safe.
func (b *Board) Run(cells []RunCell) (base int, run []RunCell) {
	base, run = 1, cells
	for c := range b.beforeFirstSafe {
		switch {
		case b.Tiles[c].IsUnknown():
			run = append(run, RunCell{c, 1})
		case len(run) > len(cells):
			run[len(run)-1].Step++
		default:
			base++
		}
	}
	return base, run
}

// MayBeUneven reports whether some of the board's layouts may be likelier than others. That is so only under the xp rule,
// and only while the run has a cell. It needs no counting, so it cannot tell whether the difference is large enough to
// matter; the odds can.
func (b *Board) MayBeUneven() bool { return b.xpClick != 0 && b.hasRun() }

func (b *Board) hasRun() bool {
	for c := range b.beforeFirstSafe {
		if b.Tiles[c].IsUnknown() {
			return true
		}
	}
	return false
}

// beforeFirstSafe yields the unknown cells and settled mines that come before the first safe cell, skipping the
// first click. It yields nothing unless the rule is xp.
func (b *Board) beforeFirstSafe(yield func(int) bool) {
	if b.xpClick == 0 {
		return
	}
	for c, t := range b.Tiles {
		if c == b.xpClick {
			continue
		}
		if t.IsSafe() || (t.IsUnknown() || t.IsMine()) && !yield(c) {
			return
		}
	}
}

// hashRun hashes the run by its last cell, so that first clicks which leave the same run hash alike.
func (b *Board) hashRun() (hash uint64) {
	for c := range b.beforeFirstSafe {
		hash = uint64(c)
	}
	return random.Mix(hash)
}
