package proof

import (
	"slices"

	"github.com/sapper/sapper/engine"
)

// Frame relates a position to the same position with a ring of hidden cells beyond its open edges. No number reaches
// further than that ring, so it stands for everything outside. A ring without mines shows the same numbers as a board
// that ends there, so what is proved with the ring holds whether the board goes on or not.
type Frame struct {
	Whole  *engine.Position // with the ring; the position itself if it has no open edge
	part   engine.Size
	origin engine.Cell // where the part's top left cell lies in Whole
}

// Surround returns the frame of a position.
func Surround(part *engine.Position) Frame {
	f := Frame{Whole: part, part: part.Size}
	if part.OpenEdges == 0 {
		return f
	}
	ring := func(side engine.Edges) int {
		if part.OpenEdges.Has(side) {
			return 1
		}
		return 0
	}
	f.origin = engine.Cell{X: ring(engine.Left), Y: ring(engine.Top)}
	size := engine.Size{Width: f.origin.X + part.Size.Width + ring(engine.Right), Height: f.origin.Y + part.Size.Height + ring(engine.Bottom)}
	f.Whole = &engine.Position{Size: size, Squares: slices.Repeat([]engine.Square{engine.Hidden}, size.Cells()), TotalUnknown: true}
	for c := range part.Size.All() {
		f.Whole.Set(f.ToWhole(c), part.At(c))
	}
	return f
}

// ToWhole returns the place in Whole of a cell of the part.
func (f *Frame) ToWhole(c engine.Cell) engine.Cell {
	return engine.Cell{X: c.X + f.origin.X, Y: c.Y + f.origin.Y}
}

// ToPart is the inverse of ToWhole.
func (f *Frame) ToPart(c engine.Cell) engine.Cell {
	return engine.Cell{X: c.X - f.origin.X, Y: c.Y - f.origin.Y}
}

// InRing reports whether a cell of Whole lies outside the part.
func (f *Frame) InRing(c engine.Cell) bool { return !f.part.Contains(f.ToPart(c)) }
