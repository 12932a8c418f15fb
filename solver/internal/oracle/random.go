package oracle

import (
	"math/rand/v2"

	"github.com/sapper/sapper/engine"
)

// Random returns a position that some layout fits, with sides of 1 to 6 and at most maxHidden cells that are not
// open. Its open cells are scattered, as no flood would leave them, and some of its mines may be flagged.
func Random(r *rand.Rand, maxHidden int) *engine.Position {
	size := engine.Size{Width: 1 + r.IntN(6), Height: 2 + r.IntN(5)}
	if r.IntN(2) == 0 {
		size.Width, size.Height = size.Height, size.Width
	}
	most := min(maxHidden, size.Cells())
	hidden := most - r.IntN(most/2+1)
	size.Mines = r.IntN(hidden + 1)
	if r.IntN(4) > 0 {
		size.Mines = (size.Mines + hidden/2) / 2
	}
	order := r.Perm(size.Cells())
	layout := &engine.Layout{Size: size, Mined: make([]bool, size.Cells())}
	for _, i := range order[:size.Mines] {
		layout.Mined[i] = true
	}
	position := &engine.Position{Size: size, Squares: make([]engine.Square, size.Cells())}
	flagging := r.IntN(3) == 0
	for rank, i := range order {
		switch {
		case rank >= hidden:
			position.Squares[i] = engine.Square(layout.Number(size.Cell(i)))
		case layout.Mined[i] && flagging && r.IntN(2) == 0:
			position.Squares[i] = engine.Flagged
		default:
			position.Squares[i] = engine.Hidden
		}
	}
	return position
}

// Spoil changes one number, flag or the mine total, which often leaves a position that no layout fits.
func Spoil(r *rand.Rand, position *engine.Position) {
	step := 2*r.IntN(2) - 1
	switch square := &position.Squares[r.IntN(len(position.Squares))]; {
	case r.IntN(4) == 0:
		position.Size.Mines = min(max(position.Size.Mines+step*(1+r.IntN(2)), 0), position.Size.Cells())
	case square.IsOpen():
		*square = min(max(*square+engine.Square(step), 0), 8)
	default:
		*square = engine.Flagged
	}
}

// Scatter opens the cells that open accepts, with no flood, and deals the mines among the rest.
func Scatter(r *rand.Rand, size engine.Size, open func(engine.Cell) bool) (*engine.Position, *engine.Layout) {
	layout := &engine.Layout{Size: size, Mined: make([]bool, size.Cells())}
	position := &engine.Position{Size: size, Squares: make([]engine.Square, size.Cells())}
	var hidden []int
	for c := range size.All() {
		if !open(c) {
			hidden = append(hidden, size.Index(c))
			position.Set(c, engine.Hidden)
		}
	}
	for _, i := range r.Perm(len(hidden))[:size.Mines] {
		layout.Mined[hidden[i]] = true
	}
	for c := range size.All() {
		if position.At(c).IsOpen() {
			position.Set(c, engine.Square(layout.Number(c)))
		}
	}
	return position, layout
}

// Lattice accepts lone cells, a step apart both ways.
func Lattice(step int) func(engine.Cell) bool {
	return func(c engine.Cell) bool { return c.X%step == 1 && c.Y%step == 1 }
}

// RandomGame is Random for a position with an open cell, and also returns one of those as the first click. Its top left
// cells are hidden more often than the others, since that is where the xp rule moves a mine.
func RandomGame(r *rand.Rand, maxHidden int) (position *engine.Position, firstClick engine.Cell) {
	for {
		position = Random(r, maxHidden)
		i := r.IntN(len(position.Squares))
		if position.Squares[i].IsOpen() && (i == 0 || !position.Squares[0].IsOpen() || r.IntN(4) == 0) {
			return position, position.Size.Cell(i)
		}
	}
}
