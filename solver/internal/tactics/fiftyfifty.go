// Package tactics holds the reasoning about guesses that is exact: forced 50/50s, dead cells, sealed regions, the
// endgame and first clicks. Play, analysis, the referee and training all use this one copy.
package tactics

import (
	"math"
	"slices"

	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// A forced 50/50 is a group of cells with two arrangements of its mines that no number could ever tell apart. A
// witness is a cell that would show a different number in the two arrangements, so the group is forced only if all
// its witnesses are mines or off the board. Its layouts then come in twins, of which any play loses one. Guessing
// there at once therefore costs nothing, and the number that the guess shows may help elsewhere.

const longestChain = 32

// FiftyFifties finds forced 50/50s. Its methods need the exact odds of the board, and the cells that they return
// hold until the next call. The zero value is ready to use.
type FiftyFifties struct {
	board  *deduce.Board
	odds   *odds.Odds
	group  []int32 // the cells of the last one found
	sides  []int8  // for each cell of a chain, 1 or -1, by the arrangement in which it is a mine
	claims []odds.Claim
}

// Find returns a group whose first cell is proved to be a best guess, or nil. If even is true, the group is a forced
// 50/50. Otherwise it is a pair that either holds no mine or is a forced 50/50.
func (f *FiftyFifties) Find(b *deduce.Board, o *odds.Odds) (group []int32, even bool) {
	f.board, f.odds = b, o
	for i, risk := range o.BoxRisks() {
		if risk < 0.5+evenWithin && f.startsIn(i) {
			return f.group, isEven(risk)
		}
	}
	return nil, false
}

// At returns the forced 50/50 that an unknown cell is in, or nil. Every safe cell must be open.
func (f *FiftyFifties) At(b *deduce.Board, o *odds.Odds, cell int) []int32 {
	f.board, f.odds = b, o
	box := o.BoxOf(cell)
	if o.Exact && b.Tiles[cell].IsUnknown() && box >= 0 && isEven(o.Risk(cell)) && f.startsIn(box) {
		return f.group
	}
	return nil
}

const evenWithin = 1e-12

func isEven(risk float64) bool { return math.Abs(risk-0.5) < evenWithin }

// startsIn looks for a group that starts in a box, and leaves it in f.group.
func (f *FiftyFifties) startsIn(box int) bool {
	cells := f.odds.Cells(&f.odds.Boxes()[box])
	for i, a := range cells {
		for _, b := range cells[i+1:] {
			if f.unwatched(int(a), int(b)) && f.never(odds.Claim{Cell: a, Mine: true}, odds.Claim{Cell: b, Mine: true}) {
				f.group = append(f.group[:0], a, b)
				return true
			}
		}
	}
	return len(cells) <= 2 && isEven(f.odds.BoxRisks()[box]) && f.followChain(cells[0]) && f.chainIsUnwatched()
}

// unwatched reports whether two cells of one box have the same unknown neighbours, apart from each other.
func (f *FiftyFifties) unwatched(a, b int) bool {
	from, to := f.board.Cell(a), f.board.Cell(b)
	shift := (to.Y-from.Y)*8 + to.X - from.X // b comes later, so this is positive
	both := deduce.Window(1)<<deduce.Centre | 1<<deduce.Centre<<shift
	const room = 2 // for b's window to lie left of a's
	ofA, ofB := f.board.Tiles[a].Unknown().Window()<<room, f.board.Tiles[b].Unknown().Window()<<room<<shift
	return (ofA^ofB)&^(both<<room) == 0
}

// never reports whether it is proved that two claims cannot both hold.
func (f *FiftyFifties) never(a, b odds.Claim) bool {
	f.claims = append(f.claims[:0], a, b)
	return f.odds.Chance(f.claims) == 0
}

// followChain collects the cells tied to start by numbers that have one mine in two cells, with the side that
// each is on. It reports whether the two sides are equally long, so that the mine total cannot choose.
func (f *FiftyFifties) followChain(start int32) bool {
	b, balance := f.board, 0
	f.group, f.sides = append(f.group[:0], start), append(f.sides[:0], 1)
	for i := 0; i < len(f.group); i++ {
		if i == longestChain {
			return false
		}
		cell := int(f.group[i])
		balance += int(f.sides[i])
		for numbers := b.Tiles[cell].Safe(); numbers != 0; numbers &= numbers - 1 {
			number := b.Neighbour(cell, numbers)
			if ring := b.Tiles[number].Unknown(); ring.Len() == 2 {
				other := int32(b.Neighbour(number, ring) + b.Neighbour(number, ring&(ring-1)) - cell)
				if !slices.Contains(f.group, other) {
					f.group, f.sides = append(f.group, other), append(f.sides, -f.sides[i])
				}
			}
		}
	}
	return balance == 0
}

// chainIsUnwatched reports whether every cell beside the chain that could be open touches both sides equally.
func (f *FiftyFifties) chainIsUnwatched() bool {
	b := f.board
	for _, cell := range f.group {
		t := b.Tiles[cell]
		for ring := t.Unknown() | t.Safe(); ring != 0; ring &= ring - 1 {
			watcher, balance := b.Neighbour(int(cell), ring), 0
			if slices.Contains(f.group, int32(watcher)) {
				continue
			}
			for seen := b.Tiles[watcher].Unknown(); seen != 0; seen &= seen - 1 {
				if i := slices.Index(f.group, int32(b.Neighbour(watcher, seen))); i >= 0 {
					balance += int(f.sides[i])
				}
			}
			if balance != 0 {
				return false
			}
		}
	}
	return true
}

// FindBlock returns a 2x2 block with no witness whose first cell is either safe or in a forced 50/50, or nil. That
// cell can be a mine only together with the diagonal cell and neither of the others.
func (f *FiftyFifties) FindBlock(b *deduce.Board, o *odds.Odds) []int32 {
	f.board, f.odds = b, o
	boxes := o.Boxes()
	for i := range boxes {
		for _, at := range f.odds.Cells(&boxes[i]) {
			for _, d := range diagonals {
				cell, across, down := int(at), d.x, d.y*b.Stride
				if b.Tiles[cell].Unknown()&d.block != d.block || !f.areNeverOpen(
					cell-across-down, cell+2*across-down, cell-across+2*down, cell+2*across+2*down) {
					continue
				}
				f.group = append(f.group[:0], at, int32(cell+across), int32(cell+down), int32(cell+across+down))
				mined := odds.Claim{Cell: at, Mine: true}
				if f.never(mined, odds.Claim{Cell: f.group[1], Mine: true}) && f.never(mined, odds.Claim{Cell: f.group[2], Mine: true}) &&
					f.never(mined, odds.Claim{Cell: f.group[3]}) {
					return f.group
				}
			}
		}
	}
	return nil
}

// diagonals gives the four 2x2 blocks that a cell is in, each with its other three cells.
var diagonals = [4]struct {
	x, y  int
	block deduce.Ring
}{{-1, -1, 0b00001011}, {1, -1, 0b00010110}, {-1, 1, 0b01101000}, {1, 1, 0b11010000}}

// areNeverOpen reports whether all the cells are mines or off the board.
func (f *FiftyFifties) areNeverOpen(cells ...int) bool {
	for _, cell := range cells {
		if t := f.board.Tiles[cell]; t.IsUnknown() || t.IsSafe() {
			return false
		}
	}
	return true
}
