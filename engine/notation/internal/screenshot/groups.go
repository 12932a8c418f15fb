package screenshot

import (
	"cmp"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/glyph"
)

// group is some cells that look alike, and so show the same thing.
type group struct {
	cells   []engine.Cell
	look    *cell         // the first of them
	chances glyph.Chances // the mean over them

	isNamed bool // the position holds what they show
	isOdd   bool // they look unlike the other cells of their likeliest class, as cells do that are cut or covered
}

// Glyphs whose unlikeness is below sameShape are copies of each other. Above otherShape they differ plainly.
const sameShape, otherShape = 0.1, 0.22

// maxGroups bounds the work. A board has about a dozen, and a few more if it is blurred.
const maxGroups = 150

// groupGlyphs groups the cells that are not blank, with the largest group first. It returns false if they are too varied
// to be a board's.
func (r *reading) groupGlyphs() bool {
	for c := range r.size.All() {
		look := r.at(c)
		if look.isBlank() {
			continue
		}
		var nearest *group
		least := float32(sameShape)
		for _, g := range r.groups {
			disagree := g.look.class != look.class && min(g.look.chances[g.look.class], look.chances[look.class]) > 0.7
			if disagree || !sameColours(g.look, look) || !sameSize(g.look, look) {
				continue
			}
			if d := g.look.glyph.Unlikeness(&look.glyph); d < least {
				nearest, least = g, d
			}
		}
		if nearest == nil {
			if len(r.groups) == maxGroups {
				return false
			}
			nearest = &group{look: look}
			r.groups = append(r.groups, nearest)
		}
		nearest.cells = append(nearest.cells, c)
		for class, chance := range look.chances {
			nearest.chances[class] += (chance - nearest.chances[class]) / float32(len(nearest.cells))
		}
	}
	slices.SortStableFunc(r.groups, func(a, b *group) int { return cmp.Compare(len(b.cells), len(a.cells)) })
	return true
}

func sameColours(a, b *cell) bool {
	return a.glyph.Face.Distance(b.glyph.Face) < 20 && a.glyph.Ink.Distance(b.glyph.Ink) < 12+0.2*max(a.glyph.Contrast, b.glyph.Contrast)
}

func sameSize(a, b *cell) bool {
	d := a.glyph.Box.Size().Sub(b.glyph.Box.Size())
	return max(d.X, -d.X, d.Y, -d.Y) <= 3
}

// compareGroups lets the groups correct each other, since a skin draws each thing in only one way. A group that is
// nearly a copy of a larger one leans to that one's class. A group that plainly differs from a larger one leans away
// from that one's class, and so does a digit of the wrong height from all digits.
func (r *reading) compareGroups() {
	var heights []float32
	for _, c := range r.cells {
		if c.isDigit() {
			heights = append(heights, float32(c.glyph.Box.Dy()))
		}
	}
	r.digitHeight = median(heights)
	for i, g := range r.groups {
		likeliest := g.chances.Likeliest()
		var nearest [glyph.Classes]*group
		unlikeness := func(other *group) float32 { return g.look.glyph.Unlikeness(&other.look.glyph) }
		for _, larger := range r.groups[:i] {
			class := larger.chances.Likeliest()
			if larger.chances[class] > 0.9 && !larger.isOdd && (nearest[class] == nil || unlikeness(larger) < unlikeness(nearest[class])) {
				nearest[class] = larger
			}
		}
		for class, larger := range nearest {
			g.chances[class] += 0.0005 // the network is never quite sure
			switch {
			case larger == nil || !glyph.Class(class).IsDigit() && glyph.Class(class) != glyph.Flag:
			case unlikeness(larger) > otherShape && len(larger.cells) > 1:
				g.chances[class] *= 0.02
				g.isOdd = g.isOdd || glyph.Class(class) == likeliest
			case unlikeness(larger) < 1.3*sameShape && sameColours(g.look, larger.look):
				g.chances[class] *= 10
			case glyph.Class(class).IsDigit() && unlikeness(larger) > sameShape/2 && !sameColours(g.look, larger.look):
				g.chances[class] *= 0.1
			}
		}
		if likeliest.IsDigit() && len(g.cells) > 2 { // a stray mark does not repeat itself
			g.chances[glyph.Other] *= 0.05
		}
		if r.digitHeight > 0 && !r.hasHeightOfDigits(g.look) {
			g.weigh(glyph.Class.IsDigit, 0.02)
			g.isOdd = g.isOdd || likeliest.IsDigit()
		}
		g.weigh(glyph.Class.IsDigit, 1)
	}
}

func (r *reading) hasHeightOfDigits(c *cell) bool {
	return abs(float32(c.glyph.Box.Dy())-r.digitHeight) <= 1.5+0.13*r.digitHeight
}

// weigh multiplies the chances of some classes by a factor, and makes all of them add up to 1 again.
func (g *group) weigh(is func(glyph.Class) bool, factor float32) {
	var sum float32
	for class := range glyph.Classes {
		if is(class) {
			g.chances[class] *= factor
		}
		sum += g.chances[class]
	}
	for class := range g.chances {
		g.chances[class] /= sum
	}
}

// chanceOf adds up the chances of some classes.
func (g *group) chanceOf(is func(glyph.Class) bool) (sum float32) {
	for class := range glyph.Classes {
		if is(class) {
			sum += g.chances[class]
		}
	}
	return sum
}
