package guess

import (
	"math"
	"slices"

	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// A toss is a group of cells with two arrangements that no number could tell apart. A watcher is a cell that
// would see the difference; there is a toss only if every watcher is a mine.

const longestChain = 32

type tossScratch struct {
	toss   []int32 // the cells of the last one found
	sides  []int8  // of a chain: 1 or -1, by the arrangement in which each cell is mined
	claims []odds.Claim
}

// forcedToss finds a guess that is proved to lose nothing: the layouts with a mine there come in twins, of which
// any play loses one.
func (c *Chooser) forcedToss() (Decision, bool) {
	for i, risk := range c.odds.BoxRisks() {
		if risk < 0.5+evenWithin && c.tossAt(i) {
			why := Pseudo
			if isEven(risk) {
				why = Forced
			}
			return Decision{Cell: int(c.toss[0]), Why: why, Toss: c.toss}, true
		}
	}
	return Decision{}, false
}

const evenWithin = 1e-12

func isEven(risk float64) bool { return math.Abs(risk-0.5) < evenWithin }

// tossAt looks for a toss that starts in a box, and leaves it in c.toss.
func (c *Chooser) tossAt(box int) bool {
	cells := c.odds.Cells(&c.odds.Boxes()[box])
	for i, a := range cells {
		for _, b := range cells[i+1:] {
			if c.unwatched(int(a), int(b)) && c.never(odds.Claim{Cell: a, Mine: true}, odds.Claim{Cell: b, Mine: true}) {
				c.toss = append(c.toss[:0], a, b)
				return true
			}
		}
	}
	return len(cells) <= 2 && isEven(c.odds.BoxRisks()[box]) && c.followChain(cells[0]) && c.chainIsUnwatched()
}

// unwatched reports whether two cells of one box have the same unknown neighbours, apart from each other.
func (c *Chooser) unwatched(a, b int) bool {
	from, to := c.board.Cell(a), c.board.Cell(b)
	shift := (to.Y-from.Y)*8 + to.X - from.X // b comes later, so this is positive
	both := deduce.Window(1)<<deduce.Centre | 1<<deduce.Centre<<shift
	const room = 2 // for b's window to lie left of a's
	ofA, ofB := c.board.Tiles[a].Unknown().Window()<<room, c.board.Tiles[b].Unknown().Window()<<room<<shift
	return (ofA^ofB)&^(both<<room) == 0
}

// never reports whether it is proved that two claims cannot both hold.
func (c *Chooser) never(a, b odds.Claim) bool {
	c.claims = append(c.claims[:0], a, b)
	return c.odds.Chance(c.claims) == 0
}

// followChain collects the cells tied to start by numbers that have one mine in two cells, with the side that
// each is on. It reports whether the two sides are equally long, so that the mine total cannot choose.
func (c *Chooser) followChain(start int32) bool {
	b, balance := c.board, 0
	c.toss, c.sides = append(c.toss[:0], start), append(c.sides[:0], 1)
	for i := 0; i < len(c.toss); i++ {
		if i == longestChain {
			return false
		}
		cell := int(c.toss[i])
		balance += int(c.sides[i])
		for numbers := b.Tiles[cell].Safe(); numbers != 0; numbers &= numbers - 1 {
			number := b.Neighbour(cell, numbers)
			if ring := b.Tiles[number].Unknown(); ring.Len() == 2 {
				other := int32(b.Neighbour(number, ring) + b.Neighbour(number, ring&(ring-1)) - cell)
				if !slices.Contains(c.toss, other) {
					c.toss, c.sides = append(c.toss, other), append(c.sides, -c.sides[i])
				}
			}
		}
	}
	return balance == 0
}

// chainIsUnwatched reports whether every cell beside the chain that could be open touches both sides equally.
func (c *Chooser) chainIsUnwatched() bool {
	b := c.board
	for _, cell := range c.toss {
		t := b.Tiles[cell]
		for ring := t.Unknown() | t.Safe(); ring != 0; ring &= ring - 1 {
			watcher, balance := b.Neighbour(int(cell), ring), 0
			if slices.Contains(c.toss, int32(watcher)) {
				continue
			}
			for seen := b.Tiles[watcher].Unknown(); seen != 0; seen &= seen - 1 {
				if i := slices.Index(c.toss, int32(b.Neighbour(watcher, seen))); i >= 0 {
					balance += int(c.sides[i])
				}
			}
			if balance != 0 {
				return false
			}
		}
	}
	return true
}

// pseudoToss finds a cell of an unwatched 2x2 block that can be a mine only with the diagonal cell and no other.
func (c *Chooser) pseudoToss() (Decision, bool) {
	b, boxes := c.board, c.odds.Boxes()
	for i := range boxes {
		for _, at := range c.odds.Cells(&boxes[i]) {
			for _, d := range diagonals {
				cell, across, down := int(at), d.x, d.y*b.Stride
				if b.Tiles[cell].Unknown()&d.block != d.block || !c.areBlind(
					cell-across-down, cell+2*across-down, cell-across+2*down, cell+2*across+2*down) {
					continue
				}
				c.toss = append(c.toss[:0], at, int32(cell+across), int32(cell+down), int32(cell+across+down))
				mined := odds.Claim{Cell: at, Mine: true}
				if c.never(mined, odds.Claim{Cell: c.toss[1], Mine: true}) && c.never(mined, odds.Claim{Cell: c.toss[2], Mine: true}) &&
					c.never(mined, odds.Claim{Cell: c.toss[3]}) {
					return Decision{Cell: cell, Why: Pseudo, Toss: c.toss}, true
				}
			}
		}
	}
	return Decision{}, false
}

// diagonals gives the four 2x2 blocks that a cell is in, each with its other three cells.
var diagonals = [4]struct {
	x, y  int
	block deduce.Ring
}{{-1, -1, 0b00001011}, {1, -1, 0b00010110}, {-1, 1, 0b01101000}, {1, 1, 0b11010000}}

// areBlind reports whether all the cells are mines or off the board.
func (c *Chooser) areBlind(cells ...int) bool {
	for _, cell := range cells {
		if t := c.board.Tiles[cell]; t.IsUnknown() || t.IsSafe() {
			return false
		}
	}
	return true
}

// IsToss reports whether an unknown cell is in a forced 50/50. Every safe cell must be open.
func (c *Chooser) IsToss(b *deduce.Board, o *odds.Odds, cell int) bool {
	c.attach(b, o)
	box := o.BoxOf(cell)
	return o.Exact && box >= 0 && isEven(o.Risk(cell)) && c.tossAt(box)
}
