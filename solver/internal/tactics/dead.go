package tactics

import "github.com/sapper/sapper/solver/internal/deduce"

// SurelyDead is a quick, partial test for a dead cell, which is one that can show only one number. It finds a cell
// that has no unknown neighbour, and one where some number counts just the cell and its unknown neighbours.
func SurelyDead(b *deduce.Board, cell int) bool {
	t := b.Tiles[cell]
	around, corner := (t.Unknown().Window()|1<<deduce.Centre)<<deduce.Centre, b.Corner(cell, 1)
	for numbers := t.Safe().Window(); numbers != 0; numbers &= numbers - 1 {
		if b.Tiles[b.Place(corner, numbers.First())].Unknown().Window()<<numbers.First() == around {
			return true
		}
	}
	return t.Unknown() == 0
}
