package odds

import "math/bits"

// MaxListed is the most cells that a listed layout can cover.
const MaxListed = 64

// List appends every layout of the unknown cells, and those cells: bit i of a layout says that cells[i] is a
// mine. It needs exact odds, and at most MaxListed unknown cells.
func (o *Odds) List(layouts []uint64, cells []int32) ([]uint64, []int32) {
	partial, longer := append(o.lists[0][:0], 0), o.lists[1]
	for i := range o.components {
		c, next := &o.components[i], o.stage(i+1)
		own := o.walk(layouts, c, 0, c.boxes.from, c.start, 0)
		longer = longer[:0]
		for _, earlier := range partial {
			for _, layout := range own[len(layouts):] {
				layout |= earlier
				if !o.after[int(next.at)+bits.OnesCount64(layout)].IsZero() {
					longer = append(longer, layout)
				}
			}
		}
		layouts, partial, longer = own[:len(layouts)], longer, partial
	}
	for _, frontier := range partial {
		for inside := range Subsets(o.Interior, o.board.Mines-bits.OnesCount64(frontier)) {
			layouts = append(layouts, frontier|inside<<len(o.cells))
		}
	}
	o.lists = [2][]uint64{partial, longer}
	cells = append(cells, o.cells...)
	for c := range o.board.UnknownCells {
		if o.placed[c] == 0 {
			cells = append(cells, int32(c))
		}
	}
	return layouts, cells
}

// ListComponent appends the layouts of one component, as bits for its ComponentCells.
func (o *Odds) ListComponent(layouts []uint64, component int) []uint64 {
	c := &o.components[component]
	return o.walk(layouts, c, o.boxes[c.boxes.from].first, c.boxes.from, c.start, 0)
}

// walk appends every way to finish a layout from a node. The cell at index origin takes bit 0.
func (o *Odds) walk(layouts []uint64, c *Component, origin, box, at int32, layout uint64) []uint64 {
	if box == c.boxes.to {
		return append(layouts, layout)
	}
	b, used := &o.boxes[box], int32(bits.OnesCount64(layout))
	for _, e := range o.edges[b.edges.from:b.edges.to] {
		if e.from == at && o.back[o.nodes[e.to].at+used+e.mines] > 0 {
			for mines := range Subsets(int(b.Size), int(e.mines)) {
				layouts = o.walk(layouts, c, origin, box+1, e.to, layout|mines<<(b.first-origin))
			}
		}
	}
	return layouts
}

// Subsets yields every word that has k of its lowest n bits set, in rising order.
func Subsets(n, k int) func(func(uint64) bool) {
	return func(yield func(uint64) bool) {
		first := uint64(1)<<k - 1
		for set, last := first, first<<(n-k); yield(set) && set != last; {
			carried := set + set&-set
			set = carried | (set^carried)>>(bits.TrailingZeros64(set)+2)
		}
	}
}
