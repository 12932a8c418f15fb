// Package tactics holds the reasoning about guesses that is exact: forced 50/50s, dead cells, sealed regions, the
// endgame and first clicks. Play, analysis, the referee and training all use this one copy.
package tactics

import (
	"math"
	"slices"

	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
)

// A forced 50/50 is a group of cells with two arrangements of its mines that no number could ever tell apart. A
// witness is a cell that would show a different number in the two arrangements, so the group is forced only if all
// its witnesses are mines or off the board. Its layouts then come in twins, of which any play loses one. Guessing
// there at once therefore costs nothing, and the number that the guess shows may help elsewhere.
//
// Under the xp rule twins are equally likely only if the group is clear of the run, so no other group counts.

// FiftyFifties finds forced 50/50s. Its methods need the odds of the board, and the cells that they return hold
// until the next call. The zero value is ready to use.
type FiftyFifties struct {
	board  *deduce.Board
	odds   *odds.Odds
	group  []int32
	mined  infer.State // the board if the cell in question were a mine
	claims []odds.Claim
}

// Find returns a group on the frontier whose first cell is proved to be a best guess, or nil. If even is true, the
// group is a forced 50/50. Otherwise it is a pair that either holds no mine or is a forced 50/50. The odds must be
// exact.
func (f *FiftyFifties) Find(b *deduce.Board, o *odds.Odds) (group []int32, even bool) {
	f.board, f.odds = b, o
	for i, risk := range o.BoxRisks() {
		if risk >= 0.5+evenWithin {
			continue
		}
		cells := o.Cells(&o.Boxes()[i])
		if f.findPair(cells) {
			return f.group, isEven(risk)
		}
		if group := f.At(b, o, int(cells[0])); group != nil {
			first := slices.Index(group, cells[0])
			group[0], group[first] = group[first], group[0]
			return group, true
		}
	}
	return nil, false
}

// At returns the forced 50/50 that a cell is in, row by row, or nil. Safe cells need not be open yet. It finds none
// if the odds are estimates.
//
// It supposes that the cell is a mine, and takes as the group all the even cells that this settles. Flipping them
// gives the other arrangement, which must keep the mine total and every witness's number.
func (f *FiftyFifties) At(b *deduce.Board, o *odds.Odds, cell int) []int32 {
	f.board, f.odds = b, o
	if !o.Exact || !f.isEvenCell(cell) {
		return nil
	}
	if box := o.BoxOf(cell); box >= 0 && o.Boxes()[box].Size == 2 && f.findPair(o.Cells(&o.Boxes()[box])) {
		return f.group // the commonest kind, which needs no counting
	}
	if f.hasPlainWitness(cell) || !f.mined.Suppose(b, o, func(b *deduce.Board) { b.MarkMine(cell) }) {
		return nil
	}
	f.group = slices.DeleteFunc(b.AppendUnknown(f.group[:0]), func(other int32) bool { return f.side(int(other)) == 0 })
	total := 0
	for _, member := range f.group {
		total += f.side(int(member))
	}
	if total != 0 || slices.ContainsFunc(f.group, f.hasWitness) {
		return nil
	}
	return f.group
}

// MayBeAt is a quick test that needs no counting. If it returns false, At returns nil.
func (f *FiftyFifties) MayBeAt(b *deduce.Board, o *odds.Odds, cell int) bool {
	f.board, f.odds = b, o
	return o.Exact && f.isEvenCell(cell) && !f.hasPlainWitness(cell)
}

// side returns 1 for a cell of the group that is a mine in the supposed arrangement, -1 for one that is safe in it,
// and 0 for any other cell.
func (f *FiftyFifties) side(cell int) int {
	if f.isEvenCell(cell) {
		switch f.mined.Risk(cell) {
		case 1:
			return 1
		case 0:
			return -1
		}
	}
	return 0
}

// hasWitness reports whether some neighbour of a member could be opened, and would tell the arrangements apart.
func (f *FiftyFifties) hasWitness(member int32) bool {
	for _, step := range &f.board.Steps {
		witness, difference := int(member)+step, 0
		if !f.canOpen(witness) || f.side(witness) != 0 {
			continue
		}
		for ring := f.board.Tiles[witness].Unknown(); ring != 0; ring &= ring - 1 {
			difference += f.side(f.board.Neighbour(witness, ring))
		}
		if difference != 0 {
			return true
		}
	}
	return false
}

// hasPlainWitness spares At nearly all its counting. A neighbour that is not even cannot be in the group, so it must
// see a second member to balance the first. If it sees no other even cell, it is a witness. If it sees just one, that
// one is a member, and its neighbours are tried in turn.
func (f *FiftyFifties) hasPlainWitness(cell int) bool {
	const mostTried = 32
	b := f.board
	f.group = append(f.group[:0], int32(cell))
	for i := 0; i < min(len(f.group), mostTried); i++ {
		member := int(f.group[i])
		for _, step := range &b.Steps {
			witness := member + step
			if !f.canOpen(witness) || f.isEvenCell(witness) {
				continue
			}
			others, last := 0, 0
			for ring := b.Tiles[witness].Unknown(); ring != 0; ring &= ring - 1 {
				if other := b.Neighbour(witness, ring); other != member && f.isEvenCell(other) {
					others, last = others+1, other
				}
			}
			if others == 0 {
				return true
			}
			if others == 1 && !slices.Contains(f.group, int32(last)) {
				f.group = append(f.group, int32(last))
			}
		}
	}
	return false
}

// canOpen reports whether a cell is on the board and not a proved mine.
func (f *FiftyFifties) canOpen(cell int) bool {
	t := f.board.Tiles[cell]
	return t.IsSafe() || t.IsUnknown() && f.odds.Risk(cell) < 1
}

// isEvenCell reports whether a cell is as likely to be a mine as not, and may be a member.
func (f *FiftyFifties) isEvenCell(cell int) bool {
	return f.board.Tiles[cell].IsUnknown() && isEven(f.odds.Risk(cell)) && !f.odds.InRun(int32(cell))
}

const evenWithin = 1e-9 // allows for rounding

func isEven(risk float64) bool { return math.Abs(risk-0.5) < evenWithin }

// findPair looks in a box for two cells with no witness that are never both mines, and leaves them in f.group.
func (f *FiftyFifties) findPair(box []int32) bool {
	for i, a := range box {
		for _, b := range box[i+1:] {
			if f.sameNeighbours(int(a), int(b)) && !f.odds.InRun(a, b) && f.never(odds.Claim{Cell: a, Mine: true}, odds.Claim{Cell: b, Mine: true}) {
				f.group = append(f.group[:0], a, b)
				return true
			}
		}
	}
	return false
}

// InPair reports whether a cell is in a pair that either holds no mine or is a forced 50/50. Opening it then costs
// nothing. Safe cells need not be open yet, and the odds must be exact.
func (f *FiftyFifties) InPair(b *deduce.Board, o *odds.Odds, cell int) bool {
	f.board, f.odds = b, o
	box := o.BoxOf(cell)
	return box >= 0 && slices.ContainsFunc(o.Cells(&o.Boxes()[box]), func(twin int32) bool {
		return twin != int32(cell) && f.findPair([]int32{min(twin, int32(cell)), max(twin, int32(cell))})
	})
}

// sameNeighbours reports whether two cells of one box have the same neighbours, apart from each other and from mines.
func (f *FiftyFifties) sameNeighbours(a, b int) bool {
	from, to := f.board.Cell(a), f.board.Cell(b)
	shift := (to.Y-from.Y)*8 + to.X - from.X // b comes later, so this is positive
	both := deduce.Window(1)<<deduce.Centre | 1<<deduce.Centre<<shift
	const room = 2 // for b's window to lie left of a's
	around := func(t deduce.Tile) deduce.Window { return (t.Unknown() | t.Safe()).Window() << room }
	ofA, ofB := around(f.board.Tiles[a]), around(f.board.Tiles[b])<<shift
	return (ofA^ofB)&^(both<<room) == 0
}

// never reports whether it is proved that two claims cannot both hold.
func (f *FiftyFifties) never(a, b odds.Claim) bool {
	f.claims = append(f.claims[:0], a, b)
	return f.odds.Chance(f.claims) == 0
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
				if b.Tiles[cell].Unknown()&d.block != d.block {
					continue
				}
				// Only the four cells off the block's corners could tell its two diagonals apart.
				corners := [...]int{cell - across - down, cell + 2*across - down, cell - across + 2*down, cell + 2*across + 2*down}
				if slices.ContainsFunc(corners[:], f.canOpen) {
					continue
				}
				f.group = append(f.group[:0], at, int32(cell+across), int32(cell+down), int32(cell+across+down))
				mined := odds.Claim{Cell: at, Mine: true}
				if f.odds.InRun(f.group...) {
					continue
				}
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
