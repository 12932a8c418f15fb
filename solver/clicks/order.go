package clicks

import "math"

// The work of a sweep grows exponentially with the width of its front, which is how many cells matter both to a chord
// that is decided and to one that is not. So the order of the candidates is worth some care.

// concerns appends the cells that bear on what a chord costs: its own, the mines, lone cells and candidates around it,
// and the names of its openings.
func (b *board) concerns(cells []int, at int) []int {
	cells = append(cells, at)
	for _, n := range b.around(at) {
		if b.roles[n] == mine || b.roles[n] == lone || b.candidate[n] {
			cells = append(cells, n)
		}
	}
	return b.openings(cells, at)
}

// bestOrder returns the candidates in the order that promises the least work, and whether its front fits in a word.
func (b *board) bestOrder() (best []int, fits bool) {
	size := b.layout.Size
	if min(size.Width, size.Height) > frontSlots {
		return nil, false
	}
	least := math.Inf(1)
	for _, byColumns := range []bool{true, false} {
		for thickness := 1; thickness <= 3; thickness++ {
			order := b.lines(byColumns, 0, max(size.Width, size.Height), thickness)
			if work, widest := b.estimate(order); work < least && widest <= frontSlots {
				best, least, fits = order, work, true
			}
		}
	}
	return best, fits
}

// lines lists candidates column by column, or row by row, taking some lines abreast. It keeps to a range of places
// along each line.
func (b *board) lines(byColumns bool, from, to, thickness int) (order []int) {
	count, length, across, along := b.layout.Size.Height, b.layout.Size.Width, b.stride, 1
	if byColumns {
		count, length, across, along = length, count, along, across
	}
	for first := 0; first < count; first += thickness {
		for place := from; place < min(to, length); place++ {
			for line := first; line < min(first+thickness, count); line++ {
				if at := (line+1)*across + (place+1)*along; b.candidate[at] {
					order = append(order, at)
				}
			}
		}
	}
	return order
}

// estimate returns a rough measure of the work of a sweep, and the greatest width of its front.
func (b *board) estimate(order []int) (work float64, widest int) {
	const growth = 1.35 // the states grow by about this factor with each cell of the front
	uses := b.usesIn(order)
	width, states := 0, 1.0
	var cells []int
	for i, at := range order {
		cells = b.concerns(cells[:0], at)
		for _, c := range cells {
			if u, used := uses[c]; used && u.first == i {
				width, states = width+1, float64(states*growth)
			}
		}
		widest, work = max(widest, width), work+states
		for _, c := range cells {
			if u, used := uses[c]; used && u.last == i {
				width, states = width-1, states/growth
			}
		}
	}
	return work, widest
}

// use is the first and last step of a sweep at which a cell is part of the front.
type use struct{ first, last int }

func (b *board) usesIn(order []int) map[int]use {
	uses := make(map[int]use, 2*len(order))
	decided := make(map[int]bool, len(order))
	var cells []int
	for i, at := range order {
		cells = b.concerns(cells[:0], at)
		for _, c := range cells {
			if b.roles[c] == border && decided[c] {
				continue // a border cell costs nothing itself, so it matters only until its own turn
			}
			u, used := uses[c]
			if !used {
				u.first = i
			}
			uses[c] = use{u.first, i}
		}
		decided[at] = true
	}
	return uses
}

// strips cuts the board along its longer side into strips that are narrow enough for any front to fit in a word, and
// returns the candidates of each in order.
func (b *board) strips() (strips [][]int) {
	const widest = 14
	size := b.layout.Size
	short := min(size.Width, size.Height)
	count := (short + widest - 1) / widest
	for i := range count {
		strips = append(strips, b.lines(size.Width >= size.Height, i*short/count, (i+1)*short/count, 1))
	}
	return strips
}
