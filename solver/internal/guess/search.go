package guess

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/endgame"
	"github.com/sapper/sapper/solver/internal/odds"
)

// rankedFrom is the size from which a search is worth ranking its first moves for.
const rankedFrom = 400

// problem is an endgame problem with its place on the board.
type problem struct {
	endgame.Problem
	cells []int32
	bits  []uint8 // for each tile of cells, its bit
	first []uint8
}

// link fills in which of the cells touch, and reports whether they touch no other unknown cell.
func (p *problem) link(b *deduce.Board) (sealed bool) {
	if len(p.bits) < len(b.Tiles) {
		p.bits = make([]uint8, len(b.Tiles))
	}
	for i, cell := range p.cells {
		p.bits[cell] = uint8(i)
	}
	p.Neighbours, p.Pairs = p.Neighbours[:0], p.Pairs[:0]
	for _, cell := range p.cells {
		var around uint64
		for ring := b.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
			other := b.Neighbour(int(cell), ring)
			bit := p.bits[other]
			if int(bit) >= len(p.cells) || int(p.cells[bit]) != other {
				return false
			}
			around |= 1 << bit
		}
		p.Neighbours = append(p.Neighbours, around)
	}
	return true
}

// findPairs lists the cells side by side that every number sees alike.
func (p *problem) findPairs(b *deduce.Board) {
	for i, cell := range p.cells {
		for _, d := range [2]struct{ step, shift int }{{1, 1}, {b.Stride, 8}} {
			other := b.Tiles[int(cell)+d.step]
			if other.IsUnknown() && b.Tiles[cell].Safe().Window() == other.Safe().Window()<<d.shift {
				j := p.bits[int(cell)+d.step]
				watchers := (p.Neighbours[i] ^ p.Neighbours[j]) &^ (1<<i | 1<<j)
				p.Pairs = append(p.Pairs, endgame.Pair{A: uint8(i), B: j, Watchers: watchers})
			}
		}
	}
}

// solveSealed searches a component that touches no other unknown cell and holds a fixed number of mines. No move
// elsewhere can tell anything about it.
func (c *Chooser) solveSealed() (Decision, bool) {
	p := &c.problem
	for i := range c.odds.ComponentCount() {
		cells, layouts := c.odds.ComponentCells(i), c.odds.FixedLayouts(i)
		if layouts == 0 || layouts > float64(c.Layouts) || len(cells) > odds.MaxListed || len(cells) == c.board.Unknowns {
			continue
		}
		if p.cells = append(p.cells[:0], cells...); !p.link(c.board) {
			continue
		}
		p.findPairs(c.board)
		p.Layouts = c.odds.ListComponent(p.Layouts[:0], i)
		if result := c.search.Solve(&p.Problem, c.Work, nil); result.Optimal {
			return p.decision(result, Sealed), true
		}
	}
	return Decision{}, false
}

// solveWhole searches the whole position, if it is within the limits.
func (c *Chooser) solveWhole() (Decision, bool) {
	if c.board.Unknowns > odds.MaxListed || c.odds.Layouts().Float64() > float64(c.Layouts)+0.5 {
		return Decision{}, false
	}
	p := &c.problem
	p.Layouts, p.cells = c.odds.List(p.Layouts[:0], p.cells[:0])
	p.link(c.board)
	p.findPairs(c.board)
	var ranked []Candidate
	if p.first = p.first[:0]; len(p.Layouts) >= rankedFrom {
		ranked = c.rank()
		for i := range ranked {
			p.first = append(p.first, p.bits[ranked[i].Cell])
		}
	}
	result, why := c.search.Solve(&p.Problem, c.Work, p.first), Solved
	if !result.Optimal {
		why = Searched
	}
	d := p.decision(result, why)
	d.Candidates = ranked
	return d, result.Optimal || result.Tried > 0
}

func (p *problem) decision(result endgame.Result, why Why) Decision {
	return Decision{Cell: int(p.cells[result.Cell]), Why: why, WinChance: float64(result.Wins) / float64(len(p.Layouts))}
}
