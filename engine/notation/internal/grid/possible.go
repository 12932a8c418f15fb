package grid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
)

// verdict says whether a game could look like a reading.
type verdict struct {
	position *engine.Position
	fault    error // why none could, or nil
	oddness  oddness
}

// oddness says how far a possible reading is from anything that people write down.
type oddness int

const (
	ordinary  oddness = iota
	pointless         // it has flags but no number, or nothing but open cells, or is a board of mostly mines
	unflooded         // a zero borders a hidden cell, which the game would have opened
)

// check returns the verdict on a reading. To it a flag is a closed cell like any other, so a wrong flag changes nothing.
func (r *reader) check(g *reading) *verdict {
	if g.checked != nil {
		return g.checked
	} else if !r.spend(g.width * len(g.rows)) {
		return &verdict{position: new(engine.Position), fault: errTooMuchWork}
	}
	p, total := g.position(), r.totalOf(g)
	v, hasNumber := &verdict{position: p}, slices.Max(p.Squares) > 0
	if g.checked = v; g.isBoard {
		// A board is a map, with one symbol for all safe cells, or else a solution, whose numbers must be right.
		layout := g.layoutOf(mine)
		if mines := layout.Size.Mines; total != nil && *total != mines {
			v.fault = fmt.Errorf("the mines number %d, and not %d", mines, *total)
		} else if total == nil && 2*mines > len(p.Squares) {
			v.oddness = pointless
		}
		if hasNumber {
			v.fault = cmp.Or(layout.CheckShows(&engine.Position{Size: layout.Size, Squares: p.Squares}), v.fault)
		}
		return v
	}
	if v.fault = r.findLayout(p, total, false); !hasNumber && g.has(flag, flaggedMine, mine) || slices.Min(p.Squares) >= 0 {
		v.oddness = pointless
	}
	for c := range p.Size.All() {
		if p.At(c) == 0 && touches(p, c, func(s engine.Square) bool { return s == engine.Hidden }) {
			v.oddness = unflooded
		}
	}
	return v
}

func touches(p *engine.Position, c engine.Cell, test func(engine.Square) bool) bool {
	for n := range p.Size.Neighbours(c) {
		if test(p.At(n)) {
			return true
		}
	}
	return false
}

// totalOf returns the mine total against which to check a reading, or nil.
func (r *reader) totalOf(g *reading) *int {
	if r.OpenEdges != 0 {
		return nil
	}
	return cmp.Or(r.options.Mines, g.total)
}

// search looks for one layout of a position, by trying each closed cell beside a number as safe and then as a mine.
// It is no solver: it gives up after a few thousand steps, and the position then counts as possible. That can only
// leave a question to ask, and the first look at each number exposes nearly every wrong reading anyway.
type search struct {
	size       engine.Size
	open       []bool
	need, room []int8        // of each number: the mines that it still lacks, and its neighbours that are undecided
	undecided  int           // the closed cells beside a number
	frontier   []engine.Cell // as many of those as the search can reach
	steps      int
}

const maxSteps = 4000

// findLayout reports why a position has no layout. A number at an open edge may have its mines beyond it.
func (r *reader) findLayout(p *engine.Position, total *int, flagsAreMines bool) error {
	s := search{size: p.Size, open: make([]bool, len(p.Squares)), need: make([]int8, len(p.Squares)), room: make([]int8, len(p.Squares))}
	for i, square := range p.Squares {
		if s.open[i], s.need[i] = square.IsOpen(), int8(square); r.OpenEdges != 0 {
			s.room[i] = beyond(p.Size, p.Size.Cell(i), r.OpenEdges)
		}
	}
	sure, far := 0, 0 // the mines that are placed, and the closed cells that touch no number
	for c := range p.Size.All() {
		switch square := p.At(c); {
		case square == engine.Flagged && flagsAreMines:
			sure++
			s.add(c, -1, 0)
		case square.IsOpen() || touches(p, c, func(s engine.Square) bool { return s == 0 }):
		case touches(p, c, engine.Square.IsOpen):
			if s.undecided++; s.undecided <= maxSteps {
				s.frontier = append(s.frontier, c)
			}
			s.add(c, 0, 1)
		default:
			far++
		}
	}
	for i := range s.open {
		if c := p.Size.Cell(i); s.open[i] && (s.need[i] < 0 || s.need[i] > s.room[i]) {
			return fmt.Errorf("cell %v shows %d, but has too few cells around it that could be mines", c, p.At(c))
		}
	}
	defer func() { r.spend(10 * s.steps) }()
	if total == nil && !s.place(0, 0, s.undecided) {
		return errors.New("its numbers contradict each other")
	} else if total != nil && !s.place(0, *total-sure-far, *total-sure) {
		return fmt.Errorf("its numbers cannot all be right with a mine total of %d", *total)
	}
	return nil
}

// add changes the need and the room of the numbers around a cell, and reports whether they can all still be met.
func (s *search) add(c engine.Cell, need, room int8) bool {
	ok := true
	for n := range s.size.Neighbours(c) {
		if i := s.size.Index(n); s.open[i] {
			s.need[i], s.room[i] = s.need[i]+need, s.room[i]+room
			ok = ok && s.need[i] >= 0 && s.need[i] <= s.room[i]
		}
	}
	return ok
}

// place decides the frontier from one cell on, with a number of mines between least and most.
func (s *search) place(next, least, most int) bool {
	if most < 0 || least > s.undecided-next {
		return false
	} else if s.steps++; next == len(s.frontier) || s.steps > maxSteps {
		return true
	}
	for mines := range 2 {
		found := s.add(s.frontier[next], int8(-mines), -1) && s.place(next+1, least-mines, most-mines)
		if s.add(s.frontier[next], int8(mines), 1); found {
			return true
		}
	}
	return false
}

// beyond counts the neighbours of a cell that may lie outside a position, past its open edges.
func beyond(size engine.Size, c engine.Cell, open engine.Edges) (cells int8) {
	for step := range (engine.Size{Width: 3, Height: 3}).All() {
		x, y := c.X+step.X-1, c.Y+step.Y-1
		if !size.Contains(engine.Cell{X: x, Y: y}) && (x >= 0 || open.Has(engine.Left)) && (x < size.Width || open.Has(engine.Right)) &&
			(y >= 0 || open.Has(engine.Top)) && (y < size.Height || open.Has(engine.Bottom)) {
			cells++
		}
	}
	return cells
}
