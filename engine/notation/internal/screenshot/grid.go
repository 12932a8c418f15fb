package screenshot

import (
	"cmp"
	"image"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/glyph"
	"github.com/sapper/sapper/internal/raster"
)

// place is a cell of the lattice, which goes on without end. It is indexed by axis.
type place [2]int

func (p place) moved(a axis, steps int) place {
	p[a] += steps
	return p
}

// span is a rectangle of places: for each axis, the first and the one after the last.
type span [2][2]int

func (s span) length(a axis) int { return s[a][1] - s[a][0] }

func (s span) size() engine.Size { return engine.Size{Width: s.length(xAxis), Height: s.length(yAxis)} }

func (s span) contains(p place) bool {
	return p[xAxis] >= s[xAxis][0] && p[xAxis] < s[xAxis][1] && p[yAxis] >= s[yAxis][0] && p[yAxis] < s[yAxis][1]
}

// all yields the places row by row.
func (s span) all() iter.Seq[place] {
	return func(yield func(place) bool) {
		for c := range s.size().All() {
			if !yield(place{s[xAxis][0] + c.X, s[yAxis][0] + c.Y}) {
				return
			}
		}
	}
}

// extended returns the span with one side moved outward by some lines, or inward if they are negative.
func (s span) extended(side side, lines int) span {
	s[side.axis][side.end] += lines * side.outward()
	return s
}

// beyond returns the line of places just outside a side.
func (s span) beyond(side side) span {
	s[side.axis][1-side.end] = s[side.axis][side.end]
	return s.extended(side, 1)
}

func spanAround(p place, reach int) span {
	return span{{p[xAxis] - reach, p[xAxis] + reach + 1}, {p[yAxis] - reach, p[yAxis] + reach + 1}}
}

// grid is a lattice laid over a picture, and the span of it that is taken for the board.
type grid struct {
	*search
	rulers [2]ruler
	span   span
	fitted span // the span when the rulers were last fitted
	cells  map[place]*cell
	faces  []raster.Colour // the commonest faces of the span, once it has grown
}

// placeOf returns the place of one of the span's cells.
func (g *grid) placeOf(c engine.Cell) place {
	return place{g.span[xAxis][0] + c.X, g.span[yAxis][0] + c.Y}
}

// at measures a cell, once.
func (g *grid) at(p place) *cell {
	if g.cells[p] == nil {
		var patch raster.Patch
		g.sample(&patch, p)
		shown, chances := glyph.Read(&patch, g.faces...)
		g.cells[p] = measure(&patch, shown, g.magnified(p, &shown, chances))
	}
	return g.cells[p]
}

// magnified reads a small glyph again at twice the size, if the picture has the pixels for that. If it is then a plain
// digit or flag, it takes the finer mask and returns the new chances.
func (g *grid) magnified(p place, small *glyph.Glyph, chances glyph.Chances) glyph.Chances {
	const maxSide, minPixels = 10, 7
	x, y, box := g.rulers[xAxis], g.rulers[yAxis], small.Box
	if max(box.Dx(), box.Dy()) > maxSide || float64(box.Dy())*y.pitch < minPixels*raster.PatchSide || y.pitch < raster.PatchSide {
		return chances
	}
	var patch raster.Patch
	start := func(a axis, low, high int) float64 {
		return g.rulers[a].line(float64(p[a]) + float64(low+high)/2/raster.PatchSide - 0.25)
	}
	g.pyramid.Sample(&patch, start(xAxis, box.Min.X, box.Max.X), start(yAxis, box.Min.Y, box.Max.Y), x.pitch/2, y.pitch/2)
	if large, finer := glyph.Read(&patch); finer.Likeliest() <= glyph.Flag && finer[finer.Likeliest()] >= 0.8 && finer[glyph.Blank] < 0.2 {
		small.Mask, small.Ink, small.Contrast, chances = large.Mask, large.Ink, large.Contrast, finer
	}
	return chances
}

func (g *grid) sample(patch *raster.Patch, p place) {
	g.budget--
	x, y := g.rulers[xAxis], g.rulers[yAxis]
	g.pyramid.Sample(patch, x.line(float64(p[xAxis])), y.line(float64(p[yAxis])), x.pitch, y.pitch)
}

// learnFaces finds the commonest faces of the span's digits and of its blank cells, and forgets the cells that made no
// sense, so that they are measured again on those faces. A blurred cell may show too little of its own.
func (g *grid) learnFaces() {
	g.faces = nil
	for _, is := range []func(*cell) bool{(*cell).isDigit, (*cell).isBlank} {
		var faces []raster.Colour
		for p := range g.span.all() {
			if c := g.at(p); is(c) {
				faces = append(faces, c.ground.face)
			}
		}
		if len(faces) > 0 {
			slices.SortFunc(faces, func(a, b raster.Colour) int { return cmp.Compare(a.Y, b.Y) })
			g.faces = append(g.faces, faces[len(faces)/2])
		}
	}
	maps.DeleteFunc(g.cells, func(_ place, c *cell) bool { return c.chances[glyph.Other] > 0.05 && !c.isBlank() })
}

// room returns how many cells' worth of the picture lie beyond a side of a span.
func (g *grid) room(s span, side side) float64 {
	border := float64(side.end * extentOf(g.pyramid[0])[side.axis])
	return (g.rulers[side.axis].cellAt(border) - float64(s[side.axis][side.end])) * float64(side.outward())
}

// How much of a cell may lie outside the picture. A slight cut leaves any glyph whole, and the greatest hides none.
const slightCut, maxCut = 0.14, 0.3

func (g *grid) isVisible(s span) bool {
	for _, side := range sides {
		if g.room(s, side) < -slightCut {
			return false
		}
	}
	return true
}

func (g *grid) areaOf(s span) (a area) {
	for axis, r := range g.rulers {
		a[axis] = [2]float64{r.line(float64(s[axis][0])), r.line(float64(s[axis][1]))}
	}
	return a
}

func (g *grid) bounds(s span) image.Rectangle {
	a := g.areaOf(s)
	round := func(x float64) int { return int(math.Round(x)) }
	return image.Rect(round(a[xAxis][0]), round(a[yAxis][0]), round(a[xAxis][1]), round(a[yAxis][1]))
}

// gridAt fits a lattice around a seed, with the three by three cells that look most like a board's as its span. It
// returns nil if none do.
//
// The strongest edges are usually the lines between cells, but in a skin with faint lines or none they are the glyphs.
// So the lattice is also tried with its lines halfway between the glyphs, if that is elsewhere.
func (s *search) gridAt(seed seed) (best *grid) {
	var window area
	for _, a := range axes {
		reach := max(seed.reach, 2.5*seed.pitch[a])
		window[a] = [2]float64{seed.centre[a] - reach, seed.centre[a] + reach}
	}
	var choices [2][]ruler
	for _, a := range axes {
		pr := profileOf(s.pyramid, a, window, seed.pitch[a])
		byLines := pr.centred(pr.strongest(pr.pitchNear(seed.pitch[a], 0.06), seed.centre[a]))
		away := byLines.cellAt(busiestPlace(s.pyramid, a, window, byLines.pitch)) + 0.5
		byGlyphs := ruler{byLines.line(away - math.Round(away)), byLines.pitch}
		if moved := pr.centred(byGlyphs); math.Abs(byGlyphs.cellAt(moved.origin)) < maxOffCentre {
			byGlyphs = moved
		}
		choices[a] = []ruler{byLines}
		if math.Abs(byLines.cellAt(byGlyphs.origin)) > 0.08 {
			choices[a] = append(choices[a], byGlyphs)
		}
	}
	bestScore := 0
	for _, x := range choices[xAxis] {
		for _, y := range choices[yAxis] {
			g := &grid{search: s, rulers: [2]ruler{x, y}, cells: map[place]*cell{}}
			if score := g.chooseStart(); score > bestScore {
				best, bestScore = g, score
			}
		}
	}
	return best
}

// chooseStart sets the span to the three by three cells near the origin that look most like a board's, and returns
// their score. That is 0 if none do.
func (g *grid) chooseStart() (bestScore int) {
	for centre := range (span{{-2, 2}, {-2, 2}}).all() {
		start := spanAround(centre, 1)
		if !g.isVisible(start) {
			continue
		}
		score, digits := 0, 0
		for p := range start.all() {
			switch c := g.at(p); {
			case c.isDigit():
				score, digits = score+4, digits+1
			case c.isSymbol():
				score += 2
			case c.isBlank() && !g.clashes(p, start):
				score++
			default:
				score -= 3
			}
		}
		if score > max(bestScore, 6) && (digits >= 3 || g.hasDividers(start)) {
			g.span, g.fitted, bestScore = start, start, score
		}
	}
	return bestScore
}

// clashes reports whether a blank cell touches another, within a span, that looks quite different. One of them is then
// likely to be the page, and no cell at all.
func (g *grid) clashes(p place, within span) bool {
	for q := range spanAround(p, 1).all() {
		if within.contains(q) && g.at(q).isBlank() && g.at(q).ground.distance(&g.at(p).ground) > 1.5 {
			return true
		}
	}
	return false
}

// hasDividers reports whether something is drawn between most neighbouring cells of a span, both across and down.
func (g *grid) hasDividers(within span) bool {
	return quantile(g.dividersAlong(within, xAxis), 0.25) >= minDivider && quantile(g.dividersAlong(within, yAxis), 0.25) >= minDivider
}

// dividersAlong measures the divider between each cell of a span and the next one along an axis.
func (g *grid) dividersAlong(within span, a axis) (dividers []float32) {
	within[a][1]--
	for p := range within.all() {
		dividers = append(dividers, divider(g.at(p), g.at(p.moved(a, 1)), a))
	}
	return dividers
}

// maxOffCentre is the furthest, in cells, that a skin sets its digits from the middle of their cells.
const maxOffCentre = 0.1

// offsetsOfDigits returns how far each of the span's digits lies from the middle of its cell, in cells.
func (g *grid) offsetsOfDigits(a axis) (offsets []float32) {
	for p := range g.span.all() {
		if c := g.at(p); c.isDigit() {
			twice := c.glyph.Box.Min.Add(c.glyph.Box.Max)
			offsets = append(offsets, float32([2]int{twice.X, twice.Y}[a])/2/raster.PatchSide-0.5)
		}
	}
	return offsets
}

// refit fits the rulers to the whole span, which fixes the pitch more finely as the span grows. The cells are measured
// again if the lines have moved.
func (g *grid) refit() {
	within := g.areaOf(g.span)
	for a, r := range g.rulers {
		within[a] = [2]float64{within[a][0] - 0.25*r.pitch, within[a][1] + 0.25*r.pitch}
	}
	// In a skin with no lines, the nearest edges may be those of the digits. So the cells move to keep them near the middle.
	leeway := maxOffCentre / 2
	if g.hasDividers(g.span) {
		leeway = 1.2 * maxOffCentre
	}
	offsets := [2]float64{float64(median(g.offsetsOfDigits(xAxis))), float64(median(g.offsetsOfDigits(yAxis)))}
	for _, a := range axes {
		old, first, last := g.rulers[a], float64(g.span[a][0]), float64(g.span[a][1])
		if g.span.length(a) < 5 {
			continue // the seed's window was as wide
		}
		pr := profileOf(g.pyramid, a, within, old.pitch)
		pitch := pr.pitchNear(old.pitch, 0.2/float64(max(5, g.fitted.length(a))))
		middle := float64(g.fitted[a][0]+g.fitted[a][1]) / 2
		r := pr.centred(ruler{old.line(middle) - middle*pitch, pitch})
		halfway := (first + last) / 2
		offset := r.cellAt(old.line(halfway+offsets[a])) - halfway
		r.origin += (offset - max(-leeway, min(leeway, offset))) * pitch
		if max(math.Abs(r.line(first)-old.line(first)), math.Abs(r.line(last)-old.line(last))) > 0.015*pitch {
			g.rulers[a] = r
			clear(g.cells)
		}
	}
	g.fitted = g.span
}
