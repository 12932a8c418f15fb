package noguess_test

import (
	"math/bits"

	"github.com/sapper/sapper/engine"
)

// bruteForce plays small boards by listing every layout. It shares no code with the solver, nor with the engine's
// games. A layout is a mask with one bit for each cell, row by row.
type bruteForce struct {
	size       engine.Size
	start      int
	neighbours []uint64
	layouts    []uint64 // all that the first-click rule allows
}

func newBruteForce(size engine.Size, rule engine.Rule, start engine.Cell) *bruteForce {
	b := &bruteForce{size: size, start: size.Index(start), neighbours: make([]uint64, size.Cells())}
	for c := range size.All() {
		for n := range size.Neighbours(c) {
			b.neighbours[size.Index(c)] |= 1 << size.Index(n)
		}
	}
	protected := uint64(1) << b.start
	if rule == engine.Opening {
		protected |= b.neighbours[b.start]
	}
	var place func(from, mines int, layout uint64)
	place = func(from, mines int, layout uint64) {
		if mines == 0 {
			b.layouts = append(b.layouts, layout)
			return
		}
		for cell := from; cell < size.Cells(); cell++ {
			if protected>>cell&1 == 0 {
				place(cell+1, mines-1, layout|1<<cell)
			}
		}
	}
	place(0, size.Mines, 0)
	return b
}

// play opens cells that are free in every layout that fits, until there are none. It returns the open cells, and those
// that hold a mine in every layout that still fits.
func (b *bruteForce) play(layout uint64) (open, mines uint64) {
	board := uint64(1)<<b.size.Cells() - 1
	fitting := b.layouts
	for safe := uint64(1) << b.start; safe != open; {
		var kept []uint64
		possible := uint64(0)
		mines = board
		for _, other := range fitting {
			if b.looksTheSame(layout, other, safe&^open) {
				kept = append(kept, other)
				possible |= other
				mines &= other
			}
		}
		fitting, open, safe = kept, safe, board&^possible
	}
	return open, mines
}

func (b *bruteForce) looksTheSame(layout, other, cells uint64) bool {
	for ; cells != 0; cells &= cells - 1 {
		around := b.neighbours[bits.TrailingZeros64(cells)]
		if bits.OnesCount64(layout&around) != bits.OnesCount64(other&around) {
			return false
		}
	}
	return true
}

func (b *bruteForce) needsGuess(layout uint64) bool {
	open, _ := b.play(layout)
	return bits.OnesCount64(open|layout) < b.size.Cells()
}

func maskOf(layout *engine.Layout) (mask uint64) {
	for _, mine := range layout.Mines() {
		mask |= 1 << layout.Size.Index(mine)
	}
	return mask
}
