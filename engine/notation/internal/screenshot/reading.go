package screenshot

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/glyph"
)

// reading is the naming of the cells in a grid's span.
type reading struct {
	size     engine.Size
	cells    []*cell          // row by row
	position *engine.Position // a cell is hidden until it is named, since that rules no layout out
	groups   []*group

	open, hidden palette // the grounds of the cells that are named
	hasEmpty     bool    // some cells are named as empty
	acuity       float32 // by which distances from those palettes are multiplied
	digitHeight  float32 // the median, in the samples of a patch
	isDoubted    map[engine.Cell]bool
	isLost       bool          // mines show
	broken       []engine.Cell // numbers that no layout can satisfy
}

func (r *reading) at(c engine.Cell) *cell { return r.cells[r.size.Index(c)] }

// sure is the chance from which a glyph is named with no question.
const sure = 0.98

// read names the cells of the span. It returns nil if they cannot be a board's.
func (g *grid) read(open engine.Edges) *reading {
	size := g.span.size()
	r := &reading{size: size, acuity: 1, isDoubted: map[engine.Cell]bool{}}
	r.position = &engine.Position{Size: size, Squares: slices.Repeat([]engine.Square{engine.Hidden}, size.Cells()), TotalUnknown: true, OpenEdges: open}
	for p := range g.span.all() {
		c := g.at(p)
		if g.isCrossed(p) {
			c = &cell{glyph: c.glyph, chances: glyph.Chances{glyph.Blank: 1}, class: glyph.Blank, ground: c.ground, isCrossed: true}
		}
		r.cells = append(r.cells, c)
	}
	if !r.groupGlyphs() {
		return nil
	}
	r.compareGroups()
	for _, g := range r.groups {
		if class := g.chances.Likeliest(); class.IsDigit() && g.chances[class] >= sure && !g.isOdd {
			r.name(g, engine.Square(class))
		}
	}
	if !r.nameBlanks() {
		return nil
	}
	r.weighByPlace()
	r.nameByRules()
	pr, _ := prove(r.position) // flags prove nothing, so this holds while they are named
	r.nameMarks(pr)
	r.doubtOutlyingFlags(pr)
	r.nameColouredFlags(pr)
	r.doubtFaintFlags(pr)
	r.nameLoneMark(pr)
	r.nameCovered(g)
	_, r.broken = prove(r.position)
	return r
}

// isCrossed reports whether a cell shows nothing but a thin line that goes on into a neighbour.
func (g *grid) isCrossed(p place) bool {
	c := g.at(p)
	if c.chances[glyph.Other] < 0.9 || !c.glyph.IsStray() {
		return false
	}
	for q := range spanAround(p, 1).all() {
		if next := g.at(q); q != p && g.span.contains(q) && next.class == glyph.Other && next.glyph.Ink.Distance(c.glyph.Ink) < 25 &&
			next.glyph.Unlikeness(&c.glyph) > 2*otherShape {
			return true
		}
	}
	return false
}

func (r *reading) name(g *group, square engine.Square) {
	g.isNamed = true
	for _, c := range g.cells {
		r.position.Set(c, square)
		if square.IsOpen() {
			r.open.add(&r.at(c).ground)
		}
	}
}

// unnamed returns the groups that are not named yet.
func (r *reading) unnamed() []*group {
	return slices.DeleteFunc(slices.Clone(r.groups), func(g *group) bool { return g.isNamed })
}

// groundOf says whether a group's ground is plainly that of an open cell, or plainly that of a hidden one.
func (r *reading) groundOf(g *group) (isOpen, isHidden bool) {
	toOpen, toHidden := r.typicalDistance(r.open, g.cells), r.typicalDistance(r.hidden, g.cells)
	return toOpen < 1 && toOpen < toHidden/2, toHidden < 1.3 && toHidden < toOpen/2
}

func isMark(c glyph.Class) bool { return c == glyph.Flag || c == glyph.QuestionMark }

// weighByPlace leans each unnamed glyph away from the digits if it stands on hidden cells or on mines, and away from the
// marks if it stands on open cells. One that several open cells show is unlikely to be a cover.
func (r *reading) weighByPlace() {
	pr, _ := prove(r.position)
	for _, g := range r.unnamed() {
		if isOpen, isHidden := r.groundOf(g); isHidden || 2*pr.count(mine, g.cells) > len(g.cells) {
			g.weigh(glyph.Class.IsDigit, 0.02)
		} else if isOpen && !g.look.isBlank() {
			g.weigh(func(c glyph.Class) bool { return isMark(c) || c == glyph.Other && len(g.cells) > 2 && !g.isOdd }, 0.05)
		}
	}
}

// touches reports whether a cell has a neighbour that is named as a square from low to high.
func (r *reading) touches(c engine.Cell, low, high engine.Square) bool {
	for n := range r.size.Neighbours(c) {
		if square := r.position.At(n); square >= low && square <= high {
			return true
		}
	}
	return false
}

func (r *reading) touchesEmpty(c engine.Cell) bool  { return r.touches(c, 0, 0) }
func (r *reading) touchesNumber(c engine.Cell) bool { return r.touches(c, 1, 8) }

// nameByRules names the numbers that the network is unsure of, where the rules leave it no doubt.
func (r *reading) nameByRules() {
	const maxWork = 3_000_000 // cells, summed over the proofs
	work := 0
	for _, g := range r.unnamed() {
		if g.look.isBlank() || g.chanceOf(isMark) > 0.9 || work > maxWork {
			continue
		}
		work += 9 * r.size.Cells()
		// A digit that breaks the rules is ruled out, unless the network is nearly sure of it. Then something else is wrong.
		possible := 0
		for digit := range glyph.Blank {
			if allowsReading(r.position, g.cells, engine.Square(digit)) {
				possible++
			} else if digit != g.chances.Likeliest() || g.chances[digit] < 0.9 {
				g.weigh(func(c glyph.Class) bool { return c == digit }, 0)
			}
		}
		isOpen, isHidden := r.groundOf(g)
		isOpen = isOpen || !isHidden && slices.ContainsFunc(g.cells, r.touchesEmpty) // a number may have a face of its own
		isPointedAt := len(g.cells) == 1 && g.chances[glyph.Other] > 0.9 && g.look.glyph.IsSlight() && r.touchesEmpty(g.cells[0])
		if isOpen && possible == 1 && (g.chanceOf(glyph.Class.IsDigit) > 0.3 || isPointedAt) {
			g.weigh(func(c glyph.Class) bool { return !c.IsDigit() }, 0)
		} else if g.isOdd {
			continue
		} else if (isOpen || !isHidden && len(g.cells) > 1) && g.chanceOf(glyph.Class.IsDigit) > 0.7 {
			g.weigh(glyph.Class.IsDigit, 20)
		}
		if class := g.chances.Likeliest(); class.IsDigit() && g.chances[class] >= sure {
			r.name(g, engine.Square(class))
		}
	}
}
