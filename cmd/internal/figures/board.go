package figures

import (
	"slices"

	"github.com/sapper/sapper/engine"
)

// board is a layout taken apart into its units of 3BV: the openings, and the lone cells, which are the safe cells that
// no opening reveals.
type board struct {
	openings [][]engine.Cell // the zeros of each
	lone     []engine.Cell
	islands  int
}

func newBoard(layout *engine.Layout) board {
	size := layout.Size
	zero, lone := make([]bool, size.Cells()), make([]bool, size.Cells())
	for c := range size.All() {
		zero[size.Index(c)] = !layout.IsMine(c) && layout.Number(c) == 0
	}
	for c := range size.All() {
		isLone := !layout.IsMine(c) && !zero[size.Index(c)]
		for n := range size.Neighbours(c) {
			isLone = isLone && !zero[size.Index(n)]
		}
		lone[size.Index(c)] = isLone
	}
	islands := takeGroups(size, lone)
	return board{takeGroups(size, zero), slices.Concat(islands...), len(islands)}
}

// takeGroups empties a set of cells, and returns its connected groups. Cells that touch at a corner are connected.
func takeGroups(size engine.Size, set []bool) (groups [][]engine.Cell) {
	for start := range set {
		if !set[start] {
			continue
		}
		set[start] = false
		group := []engine.Cell{size.Cell(start)}
		for head := 0; head < len(group); head++ {
			for n := range size.Neighbours(group[head]) {
				if set[size.Index(n)] {
					set[size.Index(n)] = false
					group = append(group, n)
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// solved counts the units that are open in a game. An opening counts once all its zeros are.
func (b board) solved(game *engine.Game) (units int) {
	closed := func(c engine.Cell) bool { return !game.At(c).IsOpen() }
	for _, zeros := range b.openings {
		if !slices.ContainsFunc(zeros, closed) {
			units++
		}
	}
	for _, c := range b.lone {
		if !closed(c) {
			units++
		}
	}
	return units
}
