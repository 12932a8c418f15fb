package tactics

import (
	"slices"

	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/endgame"
	"github.com/sapper/sapper/solver/internal/infer"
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
	Cells   []int32 // bit i of a layout stands for Cells[i]
	Weights endgame.Weights
}

// Endgame sets up and runs searches for best play. Its methods need the exact odds of the board. The zero Endgame
// is ready, and reusing one allocates nothing once it is warm.
type Endgame struct {
	Search endgame.Search
	Region Region  // the last one set up
	bits   []uint8 // for each tile of a region, its bit
	first  []uint8
	rest   infer.State // a position without its sealed regions
}

// IsListable reports whether a board has few enough unknown cells and layouts to be searched whole.
func IsListable(b *deduce.Board, o *odds.Odds, mostLayouts int) bool {
	return b.Unknowns <= odds.MaxListed && o.Layouts().Float64() <= float64(mostLayouts)+0.5
}

// list fills in all the unknown cells of a board and their layouts, and reports whether there are few enough.
func (r *Region) list(b *deduce.Board, o *odds.Odds, mostLayouts int) bool {
	if !IsListable(b, o, mostLayouts) {
		return false
	}
	r.Layouts, r.Cells = o.List(r.Layouts[:0], r.Cells[:0])
	return true
}

// connect tells a region which of its cells touch or share a number, and which pairs side by side every number sees
// alike. The region must touch no other unknown cell.
func (e *Endgame) connect(b *deduce.Board, r *Region) {
	if len(e.bits) < len(b.Tiles) {
		e.bits = make([]uint8, len(b.Tiles))
	}
	for i, cell := range r.Cells {
		e.bits[cell] = uint8(i)
	}
	r.Neighbours, r.Tied, r.Pairs = r.Neighbours[:0], r.Tied[:0], r.Pairs[:0]
	for _, cell := range r.Cells {
		var tied uint64
		for ring := b.Tiles[cell].Safe(); ring != 0; ring &= ring - 1 {
			tied |= e.around(b, b.Neighbour(int(cell), ring))
		}
		r.Neighbours, r.Tied = append(r.Neighbours, e.around(b, int(cell))), append(r.Tied, tied)
	}
	for i, cell := range r.Cells {
		for _, d := range [2]struct{ step, shift int }{{1, 1}, {b.Stride, 8}} { // to the right, and below
			other := b.Tiles[int(cell)+d.step]
			if other.IsUnknown() && b.Tiles[cell].Safe().Window() == other.Safe().Window()<<d.shift {
				j := e.bits[int(cell)+d.step]
				witnesses := (r.Neighbours[i] ^ r.Neighbours[j]) &^ (1<<i | 1<<j)
				r.Pairs = append(r.Pairs, endgame.Pair{A: uint8(i), B: j, Witnesses: witnesses})
			}
		}
	}
}

// weigh tells the search how likely each layout of a region is. Under most rules all are alike, and it does nothing.
//
// Under the xp rule, a mine that was dealt under the first click has moved to the first free cell from the top left. So the
// more mines a layout has in a row there, the more deals lead to it. The run lists the unknown cells of that row in order,
// and base is the weight of a layout with no mine on the first. Each step made here says that a layout gains some weight if
// the run's cells up to some point are all mines. It needs the bits that connect gave out, and the region must hold all of
// the run or none of it.
func (e *Endgame) weigh(r *Region, base int, run []deduce.RunCell) {
	r.Weights = endgame.Weights{Steps: r.Weights.Steps[:0]}
	if len(run) == 0 || !slices.Contains(r.Cells, int32(run[0].Cell)) {
		return
	}
	r.Weights.Base = base
	var cells uint64
	for _, next := range run {
		cells |= 1 << e.bits[next.Cell]
		r.Weights.Steps = append(r.Weights.Steps, endgame.Step{Cells: cells, Weight: next.Step})
	}
}

// prepare makes a region of a solved board ready to be searched.
func (e *Endgame) prepare(b *deduce.Board, o *odds.Odds, r *Region) {
	e.connect(b, r)
	base, run := o.Run()
	e.weigh(r, base, run)
}

// search returns the search for a region, which heeds its weights.
func (e *Endgame) search(r *Region) endgame.Weighted {
	return endgame.Weighted{Search: &e.Search, Weights: r.Weights}
}

// around returns the bits of a cell's unknown neighbours.
func (e *Endgame) around(b *deduce.Board, cell int) (mask uint64) {
	for ring := b.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
		mask |= 1 << e.bits[b.Neighbour(cell, ring)]
	}
	return mask
}

// isSealed reports whether the only cells that could be opened beside a component are its own. Under the xp rule, a
// run that lies partly in the component ties it to the cells outside, so it is not sealed then either.
func isSealed(b *deduce.Board, o *odds.Odds, component int) bool {
	isOutside := func(cell int) bool { return o.BoxOf(cell) < 0 || o.ComponentOf(o.BoxOf(cell)) != component }
	if _, run := o.Run(); o.InRun(o.ComponentCells(component)...) &&
		slices.ContainsFunc(run, func(c deduce.RunCell) bool { return isOutside(c.Cell) }) {
		return false
	}
	for _, cell := range o.ComponentCells(component) {
		for _, step := range &b.Steps {
			other := int(cell) + step
			if t := b.Tiles[other]; t.IsSafe() && !t.IsShown() || t.IsUnknown() && isOutside(other) {
				return false
			}
		}
	}
	return true
}

// SolveSealed finds the best move of a sealed region: a component that touches no other unknown cell and holds a
// fixed number of mines. No move elsewhere can tell anything about it, so it may as well be played now.
func (e *Endgame) SolveSealed(b *deduce.Board, o *odds.Odds, limits Limits) (Move, bool) {
	p := &e.Region
	for i := range o.ComponentCount() {
		cells, layouts := o.ComponentCells(i), o.FixedLayouts(i)
		if layouts == 0 || layouts > float64(limits.Layouts) || len(cells) > odds.MaxListed || len(cells) == b.Unknowns || !isSealed(b, o, i) {
			continue
		}
		p.Cells, p.Layouts = append(p.Cells[:0], cells...), o.ListComponent(p.Layouts[:0], i)
		e.prepare(b, o, p)
		if move, _ := e.Solve(limits.Work, nil); move.Optimal {
			return move, true
		}
	}
	return Move{}, false
}

// SetUp makes e.Region the whole position, and reports whether it has few enough cells and layouts for that.
func (e *Endgame) SetUp(b *deduce.Board, o *odds.Odds, mostLayouts int) bool {
	if !e.Region.list(b, o, mostLayouts) {
		return false
	}
	e.prepare(b, o, &e.Region)
	return true
}

// Solve searches e.Region, trying the cells in first before the others. It returns false if the work ran out before
// any move had been valued.
func (e *Endgame) Solve(work int, first []int32) (Move, bool) {
	p := &e.Region
	e.first = e.first[:0]
	for _, cell := range first {
		e.first = append(e.first, e.bits[cell])
	}
	result := e.search(p).Solve(&p.Problem, work, e.first)
	return Move{int(p.Cells[result.Cell]), p.share(result.Wins), result.Optimal}, result.Optimal || result.Tried > 0
}

// Compare finds the best of some cells of e.Region by a narrow search, which tries only the few safest guesses in each
// later position. So the move is never called optimal, and its chance of winning may be a little higher than it says.
// Compare returns false if the work ran out on the first cell.
func (e *Endgame) Compare(cells []int32, work int) (move Move, found bool) {
	p := &e.Region
	if len(p.Weights.Steps) > 0 { // the narrow search knows no weights, and these positions are rare
		move, found = e.Solve(work, cells)
		move.Optimal = false
		return move, found
	}
	e.Search.Narrow(&p.Problem, work)
	most := 0
	for _, cell := range cells {
		wins, finished := e.Search.WinsOver(int(e.bits[cell]), most)
		if !finished {
			break
		}
		if wins > most {
			most, move = wins, Move{Cell: int(cell), WinChance: p.share(wins)}
		}
	}
	return move, most > 0
}

// WinChance returns the chance of winning e.Region by opening one of its cells and then playing best, or false if
// the work ran out.
func (e *Endgame) WinChance(cell, work int) (chance float64, finished bool) {
	p := &e.Region
	wins, finished := e.search(p).Wins(&p.Problem, int(e.bits[cell]), work)
	return p.share(wins), finished
}

func (r *Region) share(wins int) float64 { return float64(wins) / float64(r.Weights.Total(r.Layouts)) }
