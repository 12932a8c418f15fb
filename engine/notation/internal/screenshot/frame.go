package screenshot

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/raster"
)

// margin is what lies just beyond a side of the board, if that is an even strip with no trace of cells.
type margin struct {
	layers []raster.Colour    // its colour at each depth, from the board outward
	ends   [2][]raster.Colour // the same at one cell from each of its ends

	isRagged bool // dividers reach into it, so it may begin with a sliver of further cells
}

// The depths that are looked at, in the samples of a patch.
const (
	minMargin   = 5 // a narrower strip may be only the gap or the bevel of the next cell
	clearMargin = 8 // so far a margin must show no dividers; text or a button may follow
	maxMargin   = 15
)

const sameColour = 12

// openEdges returns the sides at which the picture does not show that the board ends.
//
// A side is open if the picture stops there, or shows pieces of further cells. But an even margin is no proof either,
// since a window or a toolbar may cover the board along one of its lines. A frame differs from those in that it has a
// rim, or goes round a corner.
func (g *grid) openEdges() (open engine.Edges) {
	var margins [len(sides)]*margin
	for i, s := range sides {
		margins[i] = g.marginAt(s)
	}
	for i, s := range sides {
		m, opposite := margins[i], margins[i^1]
		if m == nil {
			open |= s.edge
			continue
		}
		adjacent := margins[i&2^2:][:2]
		corners := 0 // round which the margin goes on
		for end, next := range adjacent {
			if next == nil || !joins(m.ends[end], next.ends[s.end]) {
				continue
			}
			// A toolbar in the colour of the frame is deeper than the frame. So is a page's padding, but at both sides.
			if !m.outruns(end, next, s.end) || opposite != nil && opposite.outruns(end, next, 1-s.end) {
				corners++
			}
		}
		var isClosed bool
		switch {
		case m.hasRim(): // a thin one may be only the line before the next cells
			isAlone := adjacent[0] == nil && adjacent[1] == nil && !m.isRagged
			isClosed = corners > 0 || m.hasWideRim() && (isAlone || slices.ContainsFunc(adjacent, m.sharesColour))
		case len(m.layers) < clearMargin:
			isClosed = corners > 0
		case m.spread() < sameColour/2 && countFunc(margins[:], (*margin).hasRim) == 3: // its rim is missing
		default:
			isClosed = corners == 2 || corners == 1 && (opposite == nil || joins(m.layers, opposite.layers))
		}
		if !isClosed && !(s.edge == engine.Top && !slices.Contains(adjacent, nil) && g.hasHeading(m)) {
			open |= s.edge
		}
	}
	return open
}

func countFunc[T any](all []T, is func(T) bool) (count int) {
	for _, item := range all {
		if is(item) {
			count++
		}
	}
	return count
}

// spread says how much the colour changes with the depth.
func (m *margin) spread() (most float32) {
	for _, c := range m.layers {
		most = max(most, c.Distance(m.layers[0]))
	}
	return most
}

func (m *margin) hasRim() bool { return m != nil && m.spread() > 1.7*sameColour }

func (m *margin) hasWideRim() bool {
	return (&margin{layers: m.layers[min(2, len(m.layers)):]}).hasRim()
}

// outruns reports whether a plain margin keeps its colour at a depth where the next one has passed its rim. They are
// compared at the ends by which they meet.
func (m *margin) outruns(end int, next *margin, nextEnd int) bool {
	past := min(len(m.layers), len(next.layers), clearMargin+2) - 1
	return !m.hasRim() && next.hasRim() && m.ends[end][past].Distance(next.ends[nextEnd][past]) >= 1.5*sameColour
}

func (m *margin) sharesColour(other *margin) bool {
	return other != nil && slices.ContainsFunc(m.layers, func(c raster.Colour) bool {
		return slices.ContainsFunc(other.layers, func(d raster.Colour) bool { return c.Distance(d) < sameColour })
	})
}

// joins reports whether two margins begin with the same colours, or else come to the same colour past their rims.
func joins(a, b []raster.Colour) bool {
	isSame := func(c, d raster.Colour) bool { return c.Distance(d) < 1.5*sameColour }
	start, past := min(len(a), len(b), minMargin), min(len(a), len(b), clearMargin+2)-1
	return slices.EqualFunc(a[:start], b[:start], isSame) || isSame(a[past], b[past])
}

// hasHeading reports whether the top margin is a bar of just the board's width, such as holds a game's counters.
func (g *grid) hasHeading(top *margin) bool {
	var left, right raster.Patch
	g.sample(&left, place{g.span[xAxis][0] - 1, g.span[yAxis][0] - 1})
	g.sample(&right, place{g.span[xAxis][1], g.span[yAxis][0] - 1})
	const last, away = raster.PatchSide - 1, 4
	bar := top.layers[len(top.layers)/2]
	return g.room(g.span, sides[2]) > 1 && left[last-clearMargin][last-away].Distance(bar) > sameColour && right[last-clearMargin][away].Distance(bar) > sameColour
}

// strip holds the colours along one side at one depth, with a row for each cell.
type strip [][raster.PatchSide]raster.Colour

// stripsBeyond returns the strips beyond a side of the span, from the span outward.
func (g *grid) stripsBeyond(side side) (strips [raster.PatchSide]strip) {
	var patch raster.Patch
	for p := range g.span.beyond(side).all() {
		g.sample(&patch, p)
		for depth := range strips {
			var at [2]int
			var row [raster.PatchSide]raster.Colour
			at[side.axis] = (1-side.end)*(raster.PatchSide-1) + side.outward()*depth
			for i := range row {
				at[side.axis.other()] = i
				row[i] = patch[at[yAxis]][at[xAxis]]
			}
			strips[depth] = append(strips[depth], row)
		}
	}
	return strips
}

// colour returns the median colour of the middles of the cells.
func (s strip) colour() raster.Colour {
	var y, cb, cr []float32
	for _, row := range s {
		c := row[raster.PatchSide/2]
		y, cb, cr = append(y, c.Y), append(cb, c.Cb), append(cr, c.Cr)
	}
	return raster.Colour{Y: median(y), Cb: median(cb), Cr: median(cr)}
}

// ripple measures how differently the strip varies where one cell meets the next and in the middle of a cell, as it does
// across dividers or the tops of glyphs. A frame may have a pattern, but it does not follow the cells.
func (s strip) ripple() float32 {
	const reach, half = 5, raster.PatchSide / 2
	spread := func(colours []raster.Colour) float32 {
		low, high := colours[0].Y, colours[0].Y
		for _, c := range colours {
			low, high = min(low, c.Y), max(high, c.Y)
		}
		return high - low
	}
	var ripples []float32
	for i := 1; i < len(s); i++ {
		ripples = append(ripples, spread(slices.Concat(s[i-1][raster.PatchSide-reach:], s[i][:reach]))-spread(s[i][half-reach:half+reach]))
	}
	return abs(median(ripples))
}

// isEven reports whether the strip's colour changes only slowly, if at all, at nearly every cell.
func (s strip) isEven() bool { return 6*s.breaks() < len(s) }

// breaks counts the cells at which the strip's colour changes suddenly.
func (s strip) breaks() (breaks int) {
	var last raster.Colour
	for i, row := range s {
		var mean raster.Colour
		for _, c := range row[raster.PatchSide/4 : 3*raster.PatchSide/4] {
			mean = mean.Plus(c, 2.0/raster.PatchSide)
		}
		if i > 0 && mean.Distance(last) > 1.5*sameColour {
			breaks++
		}
		last = mean
	}
	return breaks
}

// marginAt returns the margin at a side, or nil if there is none.
func (g *grid) marginAt(s side) *margin {
	room, pixel := g.room(g.span, s), raster.PatchSide/g.rulers[s.axis].pitch
	first, end := int(max(2, 1.1*pixel)), min(maxMargin, int(room*raster.PatchSide))
	if end < max(minMargin, first+1) {
		return nil
	}
	outer := g.stripsBeyond(s)
	usualRipple := median(g.dividersAlong(g.span.extended(s, -1).beyond(s), s.axis.other()))
	showsDividers := func(s strip) bool { return s.ripple() > max(minDivider, min(0.35*usualRipple, 12), 0.2*usualRipple) }
	m := new(margin)
	for first < 4 && end > first+2 && (showsDividers(outer[first]) || !outer[first].isEven()) { // the last cells may bleed into it
		first, m.isRagged = first+1, true
	}
	if end < clearMargin && (m.isRagged || outer[end-1].breaks() > 0) {
		return nil // a thin margin must be spotless, or it may be a sliver of further cells
	}
	for depth := first; depth < end; depth++ {
		hasDividers, isEven := showsDividers(outer[depth]), outer[depth].isEven()
		if hasDividers && depth < clearMargin || !isEven && depth < max(minMargin+1, first+3) {
			return nil
		} else if hasDividers || !isEven {
			break
		}
		m.layers = append(m.layers, outer[depth].colour())
		m.ends[0] = append(m.ends[0], outer[depth][1][0])
		m.ends[1] = append(m.ends[1], outer[depth][len(outer[depth])-1][0])
	}
	// In a skin with no outlines, the start of further cells is an even strip too, until their glyphs begin.
	if isPage := room >= 1-slightCut && outer[raster.PatchSide/2].isEven() && !m.hasRim(); !isPage {
		for p := range g.span.all() {
			if c := g.at(p); c.isSeamless && c.ground.face.Distance(m.layers[0]) < sameColour {
				return nil
			}
		}
	}
	return m
}
