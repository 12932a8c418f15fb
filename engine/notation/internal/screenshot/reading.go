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
	r := &reading{size: size, isDoubted: map[engine.Cell]bool{}}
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
	r.nameMarks()
	r.doubtFaintFlags()
	r.nameByRules()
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

// nameMarks names the glyphs that are not numbers. Flags have many designs, so the rules help: a sign that stands only
// where mines can be, and mostly where they must be, is a flag.
func (r *reading) nameMarks() {
	pr, _ := prove(r.position)
	var mines []*group
	hasFlags := slices.ContainsFunc(r.groups, func(g *group) bool { return g.chances[glyph.Flag] >= 0.9 && len(g.cells) > 1 })
	hasHidden := len(r.hidden) > 0
	for _, g := range r.unnamed() {
		if g.look.isBlank() {
			continue
		}
		isOpen, isHidden := r.groundOf(g)
		provedMines := countFunc(g.cells, func(c engine.Cell) bool { return pr.at(c) == mine })
		fitsMines := 4*countFunc(g.cells, func(c engine.Cell) bool { return pr.at(c) == safe }) <= len(g.cells) // some flags are wrong
		if isHidden || provedMines == len(g.cells) {
			g.weigh(glyph.Class.IsDigit, 0.02)
		} else if isOpen {
			g.weigh(isMark, 0.05)
		}
		switch noDigit := g.chanceOf(glyph.Class.IsDigit) < 0.1; {
		case g.isOdd && provedMines < len(g.cells) && len(g.cells) < 3: // it may be cut or covered
		case g.chances[glyph.Flag] >= 0.9, noDigit && g.chances[glyph.Flag] >= 0.5 && !isOpen && fitsMines:
			r.name(g, engine.Flagged)
			hasFlags = true
		case g.chances[glyph.QuestionMark] >= 0.9, isHidden && g.chances[glyph.Blank] >= 0.6:
			r.name(g, engine.Hidden)
		case g.chances[glyph.Mine] >= 0.7 && pr.allows(mine, g.cells...):
			mines = append(mines, g)
		case noDigit && !hasHidden && 2*provedMines < len(g.cells) && !pr.allows(mine, g.cells...) && !isOpen && len(g.cells) >= 4: // hidden cells that have a pattern
			r.name(g, engine.Hidden)
		case noDigit && fitsMines && len(g.cells) >= 3 && 2*provedMines > len(g.cells) && (hasHidden || !isOpen) && !hasFlags:
			r.name(g, engine.Flagged)
			hasFlags = true
		}
	}
	for _, g := range r.unnamed() { // blur may split the flags into several groups
		if _, isHidden := r.groundOf(g); g.chanceOf(glyph.Class.IsDigit) < 0.1 && (isHidden || g.chances[glyph.Flag] >= 0.05) && r.isCopyOfFlag(g) {
			r.name(g, engine.Flagged)
		}
	}
	r.nameMines(mines, hasFlags)
}

func (r *reading) isCopyOfFlag(g *group) bool {
	return slices.ContainsFunc(r.groups, func(other *group) bool {
		return r.position.At(other.cells[0]) == engine.Flagged && sameColours(g.look, other.look) &&
			g.look.glyph.Unlikeness(&other.look.glyph) < otherShape
	})
}

// doubtFaintFlags doubts the cells that seem blank, but have a trace of something in the colours of the flags.
func (r *reading) doubtFaintFlags() {
	flags := slices.DeleteFunc(slices.Clone(r.groups), func(g *group) bool { return r.position.At(g.cells[0]) != engine.Flagged })
	for c := range r.size.All() {
		look := r.at(c)
		if look.isBlank() && look.glyph.Contrast > faint/2 && !r.isDoubted[c] &&
			slices.ContainsFunc(flags, func(g *group) bool { return sameColours(g.look, look) }) {
			r.doubtBlanks(c)
		}
	}
}

// nameMines names the groups that look like mines. A lost game shows its mines on open cells, or the fatal one in a
// colour of its own. Otherwise the skin may draw its flags so.
func (r *reading) nameMines(mines []*group, hasFlags bool) {
	for _, g := range mines {
		isOpen, isHidden := r.groundOf(g)
		if len(mines) == 1 && len(g.cells) == 1 && (isHidden || g.chances[glyph.Mine] < 0.9) {
			return // a single ball may be anything
		}
		r.isLost = r.isLost || isOpen || hasFlags || len(mines) == 1 && len(g.cells) == 1 || !sameColours(g.look, mines[0].look)
	}
	for _, g := range mines {
		if r.isLost {
			r.name(g, engine.Hidden)
		} else {
			r.name(g, engine.Flagged)
		}
	}
	for _, g := range r.unnamed() {
		if r.isLost && g.chanceOf(glyph.Class.IsDigit) < 0.1 && g.chances[glyph.Flag] < 0.5 && !g.look.isBlank() && !g.look.isDigit() {
			r.name(g, engine.Hidden) // the fatal mine, or a flag that is crossed out
		}
	}
}

// nameByRules names the numbers that the network is unsure of, where the rules leave it no doubt.
func (r *reading) nameByRules() {
	const maxWork = 3_000_000 // cells, summed over the proofs
	work := 0
	for _, g := range r.unnamed() {
		if work += 9 * r.size.Cells(); work > maxWork || g.look.isBlank() {
			continue
		}
		// A digit that breaks the rules is ruled out, unless the network is nearly sure of it. Then something else is wrong.
		possible := 0
		for digit := range glyph.Blank {
			if allowsReading(r.position, g.cells, engine.Square(digit)) {
				possible++
			} else if digit != g.chances.Likeliest() || g.chances[digit] < 0.9 {
				g.weigh(func(c glyph.Class) bool { return c == digit }, 0)
			}
		}
		if isOpen, isHidden := r.groundOf(g); isOpen && possible == 1 && g.chanceOf(glyph.Class.IsDigit) > 0.3 {
			g.weigh(glyph.Class.IsDigit, 1000)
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
