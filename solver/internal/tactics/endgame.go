package tactics

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/endgame"
	"github.com/sapper/sapper/solver/internal/odds"
)

// Limits bound a search for best play.
type Limits struct {
	Layouts int // the most layouts that a search starts from
	Work    int // the most layouts that it visits
}

// Move is the result of a search.
type Move struct {
	Cell      int
	WinChance float64 // of the cells that were searched, by opening Cell and then playing best
	Optimal   bool    // no move wins more often; otherwise the work ran out, and Cell is the best that was tried
}

// Region is some unknown cells with all their layouts, in the form that the endgame search takes.
type Region struct {
	endgame.Problem
	Cells []int32 // bit i of a layout stands for Cells[i]
	bits  []uint8 // for each tile of Cells, its bit
}

// Endgame sets up and runs searches for best play. Its methods need the exact odds of the board. The zero Endgame
// is ready, and reusing one allocates nothing once it is warm.
type Endgame struct {
	Search endgame.Search
	Region Region // the last one set up
	first  []uint8
}

// link fills in which of the cells touch, and reports whether they touch no other unknown cell.
func (p *Region) link(b *deduce.Board) (sealed bool) {
	if len(p.bits) < len(b.Tiles) {
		p.bits = make([]uint8, len(b.Tiles))
	}
	for i, cell := range p.Cells {
		p.bits[cell] = uint8(i)
	}
	p.Neighbours, p.Pairs = p.Neighbours[:0], p.Pairs[:0]
	for _, cell := range p.Cells {
		var around uint64
		for ring := b.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
			other := b.Neighbour(int(cell), ring)
			bit := p.bits[other]
			if int(bit) >= len(p.Cells) || int(p.Cells[bit]) != other {
				return false
			}
			around |= 1 << bit
		}
		p.Neighbours = append(p.Neighbours, around)
	}
	return true
}

// findPairs lists the cells side by side that every number sees alike.
func (p *Region) findPairs(b *deduce.Board) {
	for i, cell := range p.Cells {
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

// SolveSealed finds the best move of a sealed region: a component that touches no other unknown cell and holds a
// fixed number of mines. No move elsewhere can tell anything about it, so it may as well be played now.
func (e *Endgame) SolveSealed(b *deduce.Board, o *odds.Odds, limits Limits) (Move, bool) {
	p := &e.Region
	for i := range o.ComponentCount() {
		cells, layouts := o.ComponentCells(i), o.FixedLayouts(i)
		if layouts == 0 || layouts > float64(limits.Layouts) || len(cells) > odds.MaxListed || len(cells) == b.Unknowns {
			continue
		}
		p.Cells = append(p.Cells[:0], cells...)
		if !p.link(b) {
			continue
		}
		p.findPairs(b)
		p.Layouts = o.ListComponent(p.Layouts[:0], i)
		if move, _ := e.Solve(limits.Work, nil); move.Optimal {
			return move, true
		}
	}
	return Move{}, false
}

// SetUp makes e.Region the whole position, and reports whether it has few enough cells and layouts for that.
func (e *Endgame) SetUp(b *deduce.Board, o *odds.Odds, mostLayouts int) bool {
	if b.Unknowns > odds.MaxListed || o.Layouts().Float64() > float64(mostLayouts)+0.5 {
		return false
	}
	p := &e.Region
	p.Layouts, p.Cells = o.List(p.Layouts[:0], p.Cells[:0])
	p.link(b)
	p.findPairs(b)
	return true
}

// Solve searches e.Region, trying the cells in first before the others. It returns false if the work ran out before
// any move had been valued.
func (e *Endgame) Solve(work int, first []int32) (Move, bool) {
	p := &e.Region
	e.first = e.first[:0]
	for _, cell := range first {
		e.first = append(e.first, p.bits[cell])
	}
	result := e.Search.Solve(&p.Problem, work, e.first)
	return Move{int(p.Cells[result.Cell]), p.share(result.Wins), result.Optimal}, result.Optimal || result.Tried > 0
}

// WinChance returns the chance of winning e.Region by opening one of its cells and then playing best, or false if
// the work ran out.
func (e *Endgame) WinChance(cell, work int) (chance float64, finished bool) {
	p := &e.Region
	wins, finished := e.Search.Wins(&p.Problem, int(p.bits[cell]), work)
	return p.share(wins), finished
}

func (p *Region) share(wins int) float64 { return float64(wins) / float64(len(p.Layouts)) }
