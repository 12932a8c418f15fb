package odds

import (
	"math"
	"math/bits"

	"github.com/sapper/sapper/solver/internal/deduce"
)

// plan says how to sweep a component.
type plan struct {
	order    order
	maxEdges int // the sweep gives up once the graph has more
	// If maxWidth is set, the sweep never gives up. It forgets half-finished numbers whenever a layer has more
	// states than this. That only admits more layouts, so a cell that is still proved is truly proved.
	maxWidth int
}

// order chooses which half-finished number to finish next. The aim is to keep few of them at once.
type order uint8

const (
	nearestDone order = iota // best on the thin frontiers of real games
	byColumn                 // best on wide lattices
	byRow
	orderCount
)

// status is how a sweep ended.
type status uint8

const (
	swept status = iota
	contradictory
	tooWide
)

// sweep extends the graph by every box that is tied to the number first.
func (g *graph) sweep(first int, p *plan) status {
	for slot := g.start(first); ; slot = g.nextSlot(p.order) {
		for g.occupant[slot].left != 0 {
			if bits.OnesCount64(g.inUse) > slotCount-8 { // a box may start seven numbers
				return tooWide
			}
			g.addBox(slot)
			if g.layer.from == g.layer.to {
				return contradictory
			}
			if p.maxWidth > 0 {
				g.narrow(p.maxWidth, slot)
			} else if len(g.edges) > p.maxEdges {
				return tooWide
			}
		}
		if g.inUse == 0 {
			return swept
		}
	}
}

func (g *graph) nextSlot(o order) int {
	best := math.MaxInt // the rank, then the slot
	for rest := g.inUse; rest != 0; rest &= rest - 1 {
		slot := bits.TrailingZeros64(rest) & 63
		occupant := &g.occupant[slot]
		rank := occupant.left.Len()
		if o == byRow {
			rank = int(occupant.number)
		} else if o == byColumn {
			c := g.board.Cell(int(occupant.number))
			rank = c.X*g.board.Size.Height + c.Y
		}
		best = min(best, rank*slotCount+slot)
	}
	return best & (slotCount - 1)
}

// addBox takes the next box of the number in a slot, and adds its layer.
func (g *graph) addBox(slot int) {
	b, anchor, left := g.board, int(g.occupant[slot].number), g.occupant[slot].left
	box := Box{first: int32(len(g.cells))}

	// The box is every cell left that touches the same numbers as the first.
	corner := b.Corner(anchor, 1)
	first := b.Place(corner, left.First())
	numbers := b.Tiles[first].Safe().Window() << left.First() // a 5x5 window around the anchor
	cells := left & -left
	g.cells = append(g.cells, int32(first))
	for left &= left - 1; left != 0; left &= left - 1 {
		if c := b.Place(corner, left.First()); b.Tiles[c].Safe().Window()<<left.First() == numbers {
			cells |= left & -left
			g.cells = append(g.cells, int32(c))
		}
	}
	box.Size = int32(len(g.cells)) - box.first

	var unit state // one in the slot of each of those numbers
	var finished uint64
	for corner = b.Corner(anchor, 2); numbers != 0; numbers &= numbers - 1 {
		number := b.Place(corner, numbers.First())
		m := g.marks[number]
		slot := int(m.slot)
		if m.build != g.build {
			if !b.Tiles[number].IsShown() {
				continue
			}
			slot = g.start(number)
		} else if slot == forgotten {
			continue
		}
		left := &g.occupant[slot&63].left
		*left &^= cells << (2 * deduce.Centre) >> numbers.First()
		g.rooms.put(slot, left.Len())
		unit.put(slot, 1)
		finished |= uint64(left.Len()-1) >> 63 << (slot & 63)
	}

	box.edges.from = int32(len(g.edges))
	if g.inUse < 1<<slotsPerWord && len(g.wide) == 0 {
		g.addLayer(box.Size, unit[0])
	} else {
		g.addWideLayer(box.Size, &unit)
	}
	box.edges.to = int32(len(g.edges))
	g.boxes = append(g.boxes, box)
	g.inUse &^= finished
}

// narrow forgets the numbers with the most cells left, but not the one in hand, until the layer is narrow enough
// or will be once its equal states merge.
func (g *graph) narrow(maxWidth, inHand int) {
	for width := int(g.layer.to - g.layer.from); width > maxWidth || bits.OnesCount64(g.inUse) > slotCount-8; width /= 2 {
		victim, most := -1, 0
		for rest := g.inUse &^ (1 << inHand); rest != 0; rest &= rest - 1 {
			if slot := bits.TrailingZeros64(rest); g.occupant[slot].left.Len() > most {
				victim, most = slot, g.occupant[slot].left.Len()
			}
		}
		if bits.OnesCount64(g.inUse) < 2 { // a sweep must end by finishing a number
			return
		}
		g.marks[g.occupant[victim].number].slot = forgotten
		g.inUse &^= 1 << victim
		g.widen()
		for i := range g.wide {
			g.wide[i].put(victim, 0)
		}
	}
}
