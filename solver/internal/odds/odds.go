// Package odds gives the exact chance that each unknown cell is a mine.
//
// The frontier's cells are grouped into boxes, and the boxes into components that share no number. Each
// component is swept into a layered graph (sweep.go), a forward pass counts its layouts by mines used, the
// components and the interior are tied together through the mine total (couple.go), and a backward pass gives
// each box its risk (weigh.go).
//
// A position that is too tangled for that gets a quick estimate (estimate.go), which Refine improves and checks
// (refine.go). All of this takes every layout to be equally likely; Weigh corrects that for the xp rule (xp.go).
//
// Products are converted explicitly before they are added, as in float64(a*b) + c. That stops the compiler from
// fusing them on some platforms, which would change the last bit and so the moves.
package odds

import "github.com/sapper/sapper/solver/internal/deduce"

// DefaultLimit is the work limit of an Odds that sets none.
const DefaultLimit = 1 << 20

// Odds solves positions. The zero Odds is ready, and reusing one allocates nothing once it is warm.
type Odds struct {
	// Limit bounds the graph's edges, and at 8 to an edge the coefficients, of one exact solution. Memory stays
	// under about 250 bytes times the limit. Past it the odds are estimated.
	Limit int

	// Exact is false if the risks are estimates. A risk of 0 or 1 is a proof either way, and no other is.
	Exact        bool
	Interior     int // unknown cells that touch no number
	InteriorRisk float64

	graph
	components []Component
	numbers    []int32
	risks      []float64 // the interior's, then each box's
	placed     []int32   // for each tile, its index in risks
	owners     []int32   // each box's component
	forward    []float64
	back       []float64
	flows      []float64 // the weight of the layouts that take each edge
	coupling
	chanceScratch
	lists   [2][]uint64
	beliefs beliefs
	refined refinement
	moved   movedMine
	drawing drawing
}

// Component is a run of boxes that share no number with any other.
type Component struct {
	boxes   span
	numbers span  // in graph.started
	start   int32 // its first node
	end     int32 // and its last
	relaxed bool  // some of its numbers were forgotten
	weight  float64
	// The components before this one use from low to high mines. For k of them, coupling's arrays have the
	// coefficient at index at+k.
	low, high, at int32
}

// Solve works out the odds of a board, and reports whether any layout fits it. It first applies the one-number
// rules. The results hold until the board changes. Past the limit it may miss that a position is impossible.
func (o *Odds) Solve(b *deduce.Board) (possible bool) {
	b.Singles()
	if len(o.placed) != len(b.Tiles) {
		o.placed, o.cells = make([]int32, len(b.Tiles)), o.cells[:0]
	}
	for _, c := range o.cells {
		o.placed[c] = 0
	}
	o.reset(b)
	o.components, o.owners, o.Exact = o.components[:0], o.owners[:0], true
	o.refined, o.moved.weighed = refinement{}, false
	if b.Broken || b.Mines < 0 || b.Mines > b.Unknowns || !o.sweepAll() {
		return false
	}
	o.Interior = b.Unknowns - len(o.cells)
	o.risks = zeroed(o.risks, len(o.boxes)+1)
	for i := range o.boxes {
		for _, c := range o.Cells(&o.boxes[i]) {
			o.placed[c] = int32(i + 1)
		}
	}
	o.Exact = o.Exact && o.countForward() && o.placeCoupling()
	if !o.Exact {
		o.estimate()
	} else if o.couple() {
		o.weighBackward()
	} else {
		return false
	}
	o.risks[0] = o.InteriorRisk
	return true
}

func (o *Odds) limit() int {
	if o.Limit > 0 {
		return o.Limit
	}
	return DefaultLimit
}

func (o *Odds) sweepAll() bool {
	o.numbers = o.board.Numbers(o.numbers[:0])
	allowance := 4 * o.limit() // for sweeps that fail
	for _, number := range o.numbers {
		if o.isStarted(number) {
			continue
		}
		before := o.extent()
		result, relaxed := o.sweepComponent(int(number), before, &allowance)
		if result == contradictory {
			return false
		}
		for range len(o.boxes) - before.boxes {
			o.owners = append(o.owners, int32(len(o.components)))
		}
		o.components = append(o.components, Component{
			boxes:   span{int32(before.boxes), int32(len(o.boxes))},
			numbers: span{int32(before.started), int32(len(o.started))},
			start:   int32(before.nodes), end: o.layer.from, relaxed: relaxed,
		})
		o.Exact = o.Exact && !relaxed
	}
	return true
}

// sweepComponent tries each order with a small budget, then with ever larger ones, and at last relaxes the
// component.
func (o *Odds) sweepComponent(first int, before extent, allowance *int) (result status, relaxed bool) {
	const firstBudget, growth = 2048, 8
	for budget := firstBudget; ; budget *= growth {
		for order := range orderCount {
			o.begin(0)
			p := plan{order: order, maxEdges: before.edges + min(budget, max(firstBudget, o.limit()-before.edges))}
			result = o.sweep(first, &p)
			if result != tooWide {
				return result, false
			}
			*allowance -= len(o.edges) - before.edges
			o.rollBack(before)
		}
		if before.edges+budget >= o.limit() || *allowance <= 0 {
			break
		}
	}
	o.begin(0)
	return o.sweep(first, &plan{order: byRow, maxWidth: min(256, max(4, o.limit()/(8*len(o.numbers))))}), true
}

// Risk returns the chance that an unknown cell is a mine.
func (o *Odds) Risk(c int) float64 {
	if o.moved.weighed {
		return o.weighedRisk(c)
	}
	return o.risks[o.placed[c]]
}

// RiskOn is Risk for any cell of the board that was solved: 1 for a settled mine, and 0 for a cell that is settled as safe.
func (o *Odds) RiskOn(b *deduce.Board, c int) float64 {
	switch t := b.Tiles[c]; {
	case t.IsUnknown():
		return o.Risk(c)
	case t.IsMine():
		return 1
	}
	return 0
}

// BoxOf returns the index of an unknown cell's box, or -1 for a cell of the interior.
func (o *Odds) BoxOf(c int) int { return int(o.placed[c]) - 1 }

// Numbers returns the numbers that touch the frontier.
func (o *Odds) Numbers() []int32 { return o.numbers }

// Boxes returns the frontier's boxes.
func (o *Odds) Boxes() []Box { return o.boxes }

// BoxRisks returns the risk of each box.
func (o *Odds) BoxRisks() []float64 { return o.risks[1:] }

// ComponentCount returns the number of components.
func (o *Odds) ComponentCount() int { return len(o.components) }

// ComponentOf returns the index of a box's component.
func (o *Odds) ComponentOf(box int) int { return int(o.owners[box]) }

// ComponentCells returns the cells of a component.
func (o *Odds) ComponentCells(component int) []int32 {
	boxes := o.components[component].boxes
	last := &o.boxes[boxes.to-1]
	return o.cells[o.boxes[boxes.from].first : last.first+last.Size]
}

// Settle marks on the board every cell that the odds prove, and reports whether there was any.
func (o *Odds) Settle() (any bool) {
	b := o.board
	before := b.Unknowns
	mark := func(c int, risk float64) {
		if risk == 0 {
			b.MarkSafe(c)
		} else {
			b.MarkMine(c)
		}
	}
	if o.Interior > 0 && (o.InteriorRisk == 0 || o.InteriorRisk == 1) {
		for c := range b.UnknownCells {
			if o.placed[c] == 0 {
				mark(c, o.InteriorRisk)
			}
		}
	}
	for i, risk := range o.BoxRisks() {
		if risk == 0 || risk == 1 {
			for _, c := range o.Cells(&o.boxes[i]) {
				mark(int(c), risk)
			}
		}
	}
	return b.Unknowns < before
}

// Reserve makes room for a graph at the limit, since growing one step by step takes several times its size. It
// discards the last solution.
func (o *Odds) Reserve() {
	if room := o.limit() + o.limit()/2; cap(o.edges) < room {
		o.edges, o.nodes = make([]edge, 0, room), make([]node, len(o.nodes), room)
	}
}
