package thrift

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
)

// reach is how far from the waiting cells prospects are worked out. A chord that opens a waiting cell is one step away,
// and it changes other chords up to two steps further. Those need the worth of their neighbours, which needs the risk
// of theirs.
const reach = 5

// leastDoubt is the doubt of a chord whose neighbours are all settled, since their worth may still change.
const leastDoubt = 1.25

// prospect estimates what a cell will turn out to be worth. The estimates treat the cells' risks as independent.
type prospect struct {
	risk  float32 // the chance that it is a mine
	plain float32 // the chance that it is hidden and safe, and so are all its unknown neighbours
	zero  float32 // the chance that it is a hidden zero, which would open its neighbours for nothing
	worth float32 // the 3BV that opening it is expected to solve
	value float32 // what it gives to a chord beside it: its worth, less the flag that it may need

	saving float32 // the clicks that a chord on it is expected to save, if no other chord is made
	doubt  float32 // how far that may be off
	// The plan takes the other chords into account: they take cells from this one, and share its flags.
	planned  float32 // the chance that it will be chorded
	covered  float32 // the chance that one of its neighbours will be
	marginal float32 // the clicks that its chord would save, given the others

	watchers float32 // the waiting cells around it, whose numbers may tell something of it
	listed   bool

	matters  bool   // it may have a node in the graph
	node     uint16 // its place in the graph, counted from 1, or 0 if it has none
	trialBox uint16 // likewise its box in the trial under way
}

// prospects holds a prospect for each cell, which is zero beyond the reach.
//
// Products are converted before they are added, as in float32(a*b) + c, so that no platform fuses the two and plays
// another move.
type prospects struct {
	state   *infer.State
	board   *deduce.Board
	flagged []bool
	of      []prospect
	cells   []int32        // those within the reach, nearest first
	within  [reach + 1]int // how many of them lie within each distance
}

func (p *prospects) reset(state *infer.State) {
	p.state, p.board = state, &state.Board
	if n := len(p.board.Tiles); n != len(p.flagged) {
		p.flagged, p.of, p.cells = make([]bool, n), make([]prospect, n), nil
	}
	clear(p.flagged)
}

// survey works out the prospects around some waiting cells.
func (p *prospects) survey(waiting []int32) {
	p.list(waiting)
	for _, cell := range p.cells {
		p.of[cell].risk = float32(p.state.Risk(int(cell)))
	}
	for _, cell := range p.near(reach - 1) {
		p.findZero(int(cell))
	}
	for _, cell := range p.near(reach - 1) {
		p.findWorth(int(cell))
	}
	for _, cell := range p.near(reach - 2) {
		p.findSaving(int(cell))
	}
	p.plan()
}

// list forgets the last survey, and finds the cells within the reach. It does not go on through a finished part of the
// board, across which no two moves affect each other.
func (p *prospects) list(waiting []int32) {
	for _, cell := range p.cells {
		p.of[cell] = prospect{}
	}
	p.cells = append(p.cells[:0], waiting...)
	for _, cell := range waiting {
		p.of[cell].listed = true
		for ring := p.board.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
			p.of[p.board.Neighbour(int(cell), ring)].watchers++
		}
	}
	from := 0
	for distance := range reach {
		p.within[distance] = len(p.cells)
		for _, cell := range p.cells[from:] {
			isOpen := p.board.Tiles[cell].IsShown()
			for _, step := range &p.board.Steps {
				n := int(cell) + step
				if t := p.board.Tiles[n]; !p.of[n].listed && (t.IsUnknown() || t.IsMine() || t.IsSafe() && !(isOpen && t.IsShown())) {
					p.of[n].listed, p.cells = true, append(p.cells, int32(n))
				}
			}
		}
		from = p.within[distance]
	}
}

func (p *prospects) near(distance int) []int32 { return p.cells[:p.within[distance]] }

// mayOpen reports whether a cell is hidden and not known to be a mine.
func mayOpen(t deduce.Tile) bool { return t.IsUnknown() || t.IsSafe() && !t.IsShown() }

func (p *prospects) findZero(cell int) {
	t, own := p.board.Tiles[cell], &p.of[cell]
	if !mayOpen(t) || t.IsUnknown() && t.Flags() > 0 || p.mustTouchMine(cell) {
		return
	}
	own.plain = 1 - own.risk
	for ring := t.Unknown(); ring != 0; ring &= ring - 1 {
		own.plain *= 1 - p.of[p.board.Neighbour(cell, ring)].risk
	}
	if t.Flags() == 0 {
		own.zero = own.plain
	}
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

// findWorth counts 1 for a number that no zero will open. A zero counts for half, since an opening has many cells and
// only the first of them solves it.
func (p *prospects) findWorth(cell int) {
	own := &p.of[cell]
	if mayOpen(p.board.Tiles[cell]) {
		lone := 1 - own.risk - own.zero
		for _, step := range &p.board.Steps {
			// Zeros come in clumps, so an unlikely one adds less to the chance of having any than it would on its own.
			zero := p.of[cell+step].zero
			lone *= 1 - float32(zero*(0.6+float32(0.4*zero)))
		}
		own.worth = float32(lone) + float32(own.zero/2)
	}
	if !p.flagged[cell] {
		own.value = own.worth - own.risk
	}
}

func (p *prospects) findSaving(cell int) {
	saving, doubt := float32(-1), float32(leastDoubt)
	for _, step := range &p.board.Steps {
		n := &p.of[cell+step]
		saving, doubt = saving+n.value, doubt+float32(n.risk*(1-n.risk))
	}
	own := &p.of[cell]
	own.saving, own.marginal, own.doubt = saving, saving, doubt
}

// plan estimates which chords will be made, by the method that physicists call mean field. Each chord in turn is made the
// likelier the more it would save, given how likely all the others are. After a few rounds, rival chords have divided
// the cells among themselves.
func (p *prospects) plan() {
	const rounds, pace, hopeless = 3, 0.6, -2.5
	for range rounds {
		for _, cell := range p.near(reach - 2) {
			own := &p.of[cell]
			if own.risk == 1 || own.saving < hopeless || own.saving == -1 { // the last has no hidden neighbour
				continue
			}
			var gain float32
			for _, step := range &p.board.Steps {
				n := &p.of[int(cell)+step]
				gain += float32(n.value * (1 - n.covered))
			}
			own.marginal = gain/(1-own.planned) - 1
			before := own.planned
			own.planned += float32(pace * (float32((1-own.risk)*likelihood(own.marginal+float32(own.doubt/4))) - before))
			change := (1 - own.planned) / (1 - before)
			for _, step := range &p.board.Steps {
				if n := &p.of[int(cell)+step]; n.value != 0 {
					n.covered = 1 - float32((1-n.covered)*change)
				}
			}
		}
	}
}

// likelihood turns a chord's saving into the chance that it is made: an S-shaped curve through a half at 0.
func likelihood(saving float32) float32 {
	const width = 1.5
	x := saving / width
	if x > 1 {
		x = 1
	} else if x < -1 {
		x = -1
	}
	return 0.5 + float32(x*(0.73-float32(0.24*float32(x*x))))
}

// promise is what the chance to make a chord is worth, given its expected saving. A chord that looks like a small loss
// still has some promise, since it may turn out better and need not be made if it does not.
func promise(saving, doubt float32) float32 {
	if saving >= doubt {
		return saving
	}
	if saving <= -doubt {
		return 0
	}
	return (saving + doubt) * (saving + doubt) / (4 * doubt)
}
