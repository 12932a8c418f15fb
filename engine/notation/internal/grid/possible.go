package grid

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// verdict says whether a game could look like a reading.
type verdict struct {
	fault error // why none could, or nil
	// isOdd says that one could, but hardly one that anybody would write down: a zero borders a hidden cell, which the
	// game would have opened, or there are flags but no number, or nothing but open cells.
	isOdd       bool
	isUnflooded bool // it is odd for the first of those reasons
	position    *engine.Position
}

// check returns the verdict on a reading. A flag is a closed cell to it like any other, so a wrong flag changes nothing.
func (r *reader) check(g *reading) *verdict {
	if g.checked != nil {
		return g.checked
	} else if r.work += g.width * len(g.rows); r.work > maxWork {
		return &verdict{fault: errTooMuchWork}
	}
	p, total := g.position(), r.totalOf(g)
	v := &verdict{position: p}
	g.checked = v
	hasNumber := slices.Max(p.Squares) > 0
	if g.isBoard {
		// A board is a map, with one symbol for all safe cells, or else a solution, whose numbers must be right.
		layout := g.layoutOf(mine)
		if hasNumber {
			v.fault = document.CheckAgreement(layout, &engine.Position{Size: layout.Size, Squares: p.Squares})
		}
		if v.fault == nil && total != nil && *total != layout.Size.Mines {
			v.fault = totalError{layout.Size.Mines, *total}
		}
		v.isOdd = total == nil && 2*layout.Size.Mines > layout.Size.Cells() // those are more likely hidden cells
		return v
	}
	for c := range p.Size.All() {
		v.isUnflooded = v.isUnflooded || p.At(c) == 0 && touches(p, c, func(s engine.Square) bool { return s == engine.Hidden })
	}
	v.isOdd = v.isUnflooded || !hasNumber && g.has(flag, flaggedMine, mine) || slices.Min(p.Squares) >= 0
	v.fault = r.findLayout(p, total, false)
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

// totalError says that a board is sound but for the mine total that came with it.
type totalError struct{ mines, total int }

func (e totalError) Error() string {
	return fmt.Sprintf("the mines number %d, and not %d", e.mines, e.total)
}

// search looks for one layout of a position, by trying each closed cell beside a number as safe and then as a mine.
// It is no solver: it gives up after a few thousand steps, and the position then counts as possible. That can only
// leave a question to ask, and the first look at each number exposes nearly every wrong reading anyway.
type search struct {
	size       engine.Size
	open       []bool
	need, room []int8 // of each number: the mines that it still lacks, and its neighbours that are undecided
	frontier   []engine.Cell
	steps      int
}

const maxSteps = 4000

// findLayout reports why a position has no layout. Beyond an open edge lies a ring of closed cells.
func (r *reader) findLayout(p *engine.Position, total *int, flagsAreMines bool) error {
	p, origin := withRing(p, r.OpenEdges)
	s := search{size: p.Size, open: make([]bool, len(p.Squares)), need: make([]int8, len(p.Squares)), room: make([]int8, len(p.Squares))}
	for i, square := range p.Squares {
		s.open[i], s.need[i] = square.IsOpen(), int8(square)
	}
	sure, far := 0, 0 // the mines that are placed, and the closed cells that touch no number
	for c := range p.Size.All() {
		switch square := p.At(c); {
		case square == engine.Flagged && flagsAreMines:
			sure++
			s.add(c, -1, 0)
		case square.IsOpen() || touches(p, c, func(s engine.Square) bool { return s == 0 }):
		case touches(p, c, engine.Square.IsOpen):
			s.frontier = append(s.frontier, c)
			s.add(c, 0, 1)
		default:
			far++
		}
	}
	for i := range s.open {
		if c := p.Size.Cell(i); s.open[i] && (s.need[i] < 0 || s.need[i] > s.room[i]) {
			return fmt.Errorf("cell %v shows %d, but has too few cells around it that could be mines",
				engine.Cell{X: c.X - origin.X, Y: c.Y - origin.Y}, p.At(c))
		}
	}
	defer func() { r.work += 10 * s.steps }()
	if total == nil && !s.place(0, 0, len(s.frontier)) {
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
	if most < 0 || least > len(s.frontier)-next {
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

// withRing returns a position with a row of hidden cells beyond each open edge, and where its own first cell now is.
func withRing(p *engine.Position, edges engine.Edges) (*engine.Position, engine.Cell) {
	if edges == 0 {
		return p, engine.Cell{}
	}
	sides := func(of engine.Edges) int { return bits.OnesCount8(uint8(edges & of)) }
	origin := engine.Cell{X: sides(engine.Left), Y: sides(engine.Top)}
	wider := document.Untouched(engine.Size{
		Width: p.Size.Width + sides(engine.Left|engine.Right), Height: p.Size.Height + sides(engine.Top|engine.Bottom),
	})
	for c := range p.Size.All() {
		wider.Set(engine.Cell{X: c.X + origin.X, Y: c.Y + origin.Y}, p.At(c))
	}
	return wider, origin
}
