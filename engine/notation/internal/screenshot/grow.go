package screenshot

import (
	"cmp"
	"slices"

	"github.com/sapper/sapper/internal/glyph"
	"github.com/sapper/sapper/internal/raster"
)

// minSide is the fewest cells that a board has along a side.
const minSide = 3

// grow extends the span a line at a time, for as long as the next line looks like more of the same board.
func (g *grid) grow() {
	g.extend()
	g.refit()
	g.learnFaces()
	// The start may have taken in some of the page, which then vouched for more. The numbers are surely on the board, so
	// it is grown again from them.
	if core := g.spanOfNumbers(); min(core.length(xAxis), core.length(yAxis)) >= minSide-1 {
		g.span = core
		g.extend()
	}
	// A short line may have passed by luck, so each outer line is tried again at its full length.
	for shrunk := true; shrunk && g.budget > 0; {
		shrunk = false
		for _, s := range sides {
			rest := g.span.extended(s, -1)
			if rest.length(s.axis) >= minSide-1 && !g.surveyOf(rest).admits(s) {
				g.span, shrunk = rest, true
			}
		}
	}
	g.extend()
}

// spanOfNumbers returns the least span that holds the digits of the span. It has no length if there are none.
func (g *grid) spanOfNumbers() span {
	core := span{{g.span[xAxis][1], g.span[xAxis][0]}, {g.span[yAxis][1], g.span[yAxis][0]}}
	for p := range g.span.all() {
		for _, a := range axes {
			if g.at(p).isDigit() {
				core[a] = [2]int{min(core[a][0], p[a]), max(core[a][1], p[a]+1)}
			}
		}
	}
	return core
}

func (g *grid) extend() {
	known := g.surveyOf(g.span)
	for grown := true; grown && g.budget > 0 && g.span.size().Cells() <= maxCells; {
		grown = false
		for _, s := range sides {
			if !known.admits(s) {
				continue
			}
			line := g.span.beyond(s)
			g.span, grown = g.span.extended(s, 1), true
			if 2*g.span.length(s.axis) > 3*g.fitted.length(s.axis) {
				g.refit()
				known = g.surveyOf(g.span)
			} else {
				known.span = g.span
				known.learn(line)
			}
		}
	}
}

// survey is what a span has shown of the skin so far.
type survey struct {
	*grid
	span      span
	grounds   palette
	hasClosed bool       // some cell seems to be hidden or flagged
	textures  []*cell    // cells that are neither blank nor a symbol
	pairs     [2][]*pair // along each axis
	symbols   []*cell    // one of each look
}

// pair holds the dividers that were seen between two cells of about one ground.
type pair struct {
	look     *cell
	dividers []float32
}

func (g *grid) surveyOf(s span) *survey {
	known := &survey{grid: g, span: s}
	known.learn(s)
	return known
}

// learn takes in some cells of the span.
func (k *survey) learn(part span) {
	const maxKept = 40
	for p := range part.all() {
		c := k.at(p)
		k.grounds.add(&c.ground)
		k.hasClosed = k.hasClosed || c.class == glyph.Flag || c.isBlank() && k.isUnlikeNumbers(p)
		if !c.isBlank() && !c.isSymbol() && len(k.textures) < maxKept {
			k.textures = append(k.textures, c)
		}
		if c.isSymbol() && len(k.symbols) < maxKept && !k.hasSeen(c) {
			k.symbols = append(k.symbols, c)
		}
		for _, a := range axes {
			if next := p.moved(a, 1); k.span.contains(next) && c.isBlank() == k.at(next).isBlank() && c.ground.distance(&k.at(next).ground) < 1.5 {
				pr := k.pairFor(c, a)
				if pr == nil && len(k.pairs[a]) < maxKept {
					pr = &pair{look: c}
					k.pairs[a] = append(k.pairs[a], pr)
				}
				if pr != nil && len(pr.dividers) < maxKept {
					pr.dividers = append(pr.dividers, divider(c, k.at(next), a))
				}
			}
		}
	}
}

// hasSeen reports whether a cell is a copy of a symbol in the span, or a digit in the same lettering. Nothing on the page
// around a board is.
func (k *survey) hasSeen(c *cell) bool {
	return c.isSymbol() && slices.ContainsFunc(k.symbols, func(other *cell) bool {
		taller := c.glyph.Box.Dy() - other.glyph.Box.Dy()
		isAlike := c.class == other.class && sameSize(c, other) || c.isDigit() && other.isDigit() && max(taller, -taller) <= 1
		return isAlike && sameColours(c, other) && c.ground.distance(&other.ground) < 1.5
	})
}

// looksOpen reports whether a cell has the ground of one of the span's digits.
func (k *survey) looksOpen(c *cell) bool {
	return slices.ContainsFunc(k.symbols, func(other *cell) bool { return other.isDigit() && c.ground.distance(&other.ground) < 1 })
}

// isUnlikeNumbers reports whether a cell touches numbers, and has another ground than all of them.
func (k *survey) isUnlikeNumbers(p place) (isUnlike bool) {
	for q := range spanAround(p, 1).all() {
		if k.span.contains(q) && k.at(q).isDigit() {
			if isUnlike = k.at(q).ground.distance(&k.at(p).ground) > 1.5; !isUnlike {
				break
			}
		}
	}
	return isUnlike
}

func (k *survey) pairFor(c *cell, a axis) *pair {
	for _, pr := range k.pairs[a] {
		if pr.look.isBlank() == c.isBlank() && pr.look.ground.distance(&c.ground) < 1 {
			return pr
		}
	}
	return nil
}

// usualDivider returns the divider that is drawn after cells like a given one. If there are none, it returns the faintest
// that is drawn after any kind of cell.
func (k *survey) usualDivider(c *cell, a axis) (faintest float32) {
	if pr := cmp.Or(k.pairFor(c, a), k.pairFor(c, a.other())); pr != nil {
		return median(pr.dividers)
	}
	for i, pr := range k.pairs[a] {
		if d := median(pr.dividers); i == 0 || d < faintest {
			faintest = d
		}
	}
	return faintest
}

// minDivider is the faintest line between cells that is not noise.
const minDivider = 4

// admits reports whether the line beyond a side belongs to the board.
func (k *survey) admits(s side) bool {
	line, along := k.span.beyond(s), s.axis.other()
	if !k.showsGlyphsWhole(line, s) || k.isPartlyCovered(line, s) {
		return false
	}
	// Each cell is a symbol; or has a look that is familiar, or novel; or clashes with the blank cell inside it; or is a
	// stray piece of something else.
	var symbols, familiar, novel, clashes, strays int
	var dividers, expected []float32
	hasCopy := false  // of a symbol in the span
	isWalled := false // a line parts one of its blank cells from a blank cell inside
	for p := range line.all() {
		c := k.at(p)
		switch isKnown := k.grounds.distance(&c.ground) < 1; {
		case c.isSymbol():
			symbols, hasCopy = symbols+1, hasCopy || k.hasSeen(c)
		case !c.isBlank() && isKnown && k.repeats(c):
			familiar++
		case !c.isBlank() && isKnown: // it may be anything
		case !c.isBlank():
			strays++
		case k.at(p.moved(s.axis, -s.outward())).isBlank():
			isWalled = isWalled || k.dividerInside(p, s) > 5*minDivider
			if k.continues(p, s) {
				familiar++
			} else {
				clashes++
			}
		case k.at(p.moved(s.axis, -s.outward())).class == glyph.Flag && k.looksOpen(c) && divider(c, c, along) < minDivider:
			clashes++ // an empty cell seldom touches a flag, but a page of that colour may
		case isKnown:
			familiar++
		default:
			novel++
		}
		if next := p.moved(along, 1); c.isBlank() && line.contains(next) && k.at(next).isBlank() {
			dividers = append(dividers, divider(c, k.at(next), along))
			if a, b := k.at(p.moved(s.axis, -s.outward())), k.at(next.moved(s.axis, -s.outward())); a.isBlank() && b.isBlank() {
				expected = append(expected, divider(a, b, along))
			} else {
				expected = append(expected, k.usualDivider(c, along))
			}
		}
	}
	// The divider that is drawn between the line's blank cells is compared with the one that is usual.
	// In a shaded chequer only every second divider shows, so this is a little above the median.
	length, drawn := line.length(along), quantile(dividers, 0.65)
	isNeeded := k.needs(s)
	if drawn >= minDivider || isNeeded || hasCopy {
		familiar += novel // a kind of cell that has not been seen yet
	}
	if !hasCopy && !isNeeded && 2*len(dividers) < length && median(k.dividersAlong(line, along)) < minDivider && k.hasDividers(k.span) {
		return false // it is writing on the page, such as coordinates
	}
	// The page may have the colour of blank cells, but it lacks their dividers, and it lies beside both kinds of them.
	if 4*symbols < length && !hasCopy && len(dividers) > 0 {
		if usual := median(expected); usual >= minDivider && drawn < min(0.2*usual, 2*minDivider) && !(isNeeded && 2*novel > length) || drawn < minDivider && (clashes > 0 || isWalled) {
			return false
		}
	}
	return symbols+familiar > clashes+strays && 5*(symbols+familiar) >= 2*length
}

// showsGlyphsWhole reports whether so much of a line is in the picture that its cells can be read.
func (k *survey) showsGlyphsWhole(line span, s side) bool {
	cut := -k.room(line, s)
	if cut <= slightCut || cut > maxCut {
		return cut <= slightCut
	}
	for p := range line.all() {
		c := k.at(p)
		box := c.glyph.Box
		clearance := [2][2]int{{box.Min.X, raster.PatchSide - box.Max.X}, {box.Min.Y, raster.PatchSide - box.Max.Y}}[s.axis][s.end]
		if !c.isBlank() && (!c.isSymbol() || float64(clearance) < cut*raster.PatchSide-0.5) {
			return false
		}
	}
	return true
}

// isPartlyCovered reports whether something, such as a toolbar, lies over the outer part of a whole line.
func (k *survey) isPartlyCovered(line span, s side) bool {
	outer := func(p place) float32 { return k.at(p).rims[s.axis][s.end][rimDepth-1] }
	var brightness []float32
	lopsided := 0
	for p := range line.all() {
		brightness = append(brightness, outer(p))
		if abs(outer(p)-k.at(p).rims[s.axis][1-s.end][rimDepth-1]) > sameColour {
			lopsided++
		}
	}
	cover := median(brightness)
	isCover := func(y float32) bool { return abs(y-cover) < sameColour }
	if 2*lopsided < len(brightness) || 4*countFunc(brightness, isCover) < 3*len(brightness) {
		return false
	}
	for p := range k.span.all() {
		if isCover(outer(p)) {
			return false
		}
	}
	return true
}

// dividerInside returns the divider between a cell beyond a side and its neighbour in the span.
func (k *survey) dividerInside(p place, s side) float32 {
	ends := [2]*cell{k.at(p), k.at(p.moved(s.axis, -s.outward()))}
	return divider(ends[s.end], ends[1-s.end], s.axis)
}

// continues reports whether a blank cell looks like the blank cells just inside it. It must, because an empty cell never
// touches a hidden one. The diagonal neighbours allow for a chequer.
func (k *survey) continues(p place, s side) bool {
	inner := p.moved(s.axis, -s.outward())
	if k.dividerInside(p, s) < minDivider && k.at(p).ground.face.Distance(k.at(inner).ground.face) < sameColour {
		return true // they are one surface
	}
	own := &k.at(p).ground
	isAlike := func(g *ground) bool { // a ground with no rim has only its colour to show that it is a cell
		return g.distance(own) < 1.3 && (own.height() >= minDivider || g.face.Distance(own.face) < sameColour)
	}
	for _, q := range []place{inner, inner.moved(s.axis.other(), -1), inner.moved(s.axis.other(), 1), inner.moved(s.axis, -s.outward())} {
		if k.span.contains(q) && k.at(q).isBlank() && isAlike(&k.at(q).ground) {
			return true
		}
	}
	return false
}

// repeats reports whether a cell has a pattern that the board has shown twice, such as the texture of its hidden cells.
func (k *survey) repeats(c *cell) bool {
	count := 0
	for _, other := range k.textures {
		if c.glyph.Unlikeness(&other.glyph) < sameShape {
			count++
		}
	}
	return count >= 2
}

// needs reports whether the span holds only open cells, and has a number along a side whose mines must lie beyond it.
func (k *survey) needs(s side) bool {
	if k.hasClosed {
		return false
	}
	outermost := k.span.extended(s, -1).beyond(s)
	outermost[s.axis.other()][0]++
	outermost[s.axis.other()][1]--
	for p := range outermost.all() {
		if k.at(p).isDigit() {
			return true
		}
	}
	return false
}
