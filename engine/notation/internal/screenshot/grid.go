package screenshot

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
)

const (
	minSide  = 3 // the fewest columns, and rows, of a board
	maxCells = 40_000
)

// ruler places a grid's lines along one axis, by a least-squares fit to the edges that have been seen. Lines are
// numbered from the seed's, and cell n lies between lines n and n+1.
type ruler struct {
	first, last   int     // the outermost lines
	origin, pitch float64 // line n is at origin + n*pitch

	count, sumN, sumNN, sumAt, sumNAt float64 // the sums of the fit
}

// newRuler starts a fit from two distant lines, so that the first few edges cannot tilt it far.
func newRuler(origin, pitch float64) (r ruler) {
	const distant = 8
	r.observe(-distant, origin-distant*pitch)
	r.observe(distant, origin+distant*pitch)
	return r
}

// observe adds to the fit that line n has been seen at a position.
func (r *ruler) observe(line int, at float64) {
	n := float64(line)
	r.count, r.sumN, r.sumNN, r.sumAt, r.sumNAt = r.count+1, r.sumN+n, r.sumNN+n*n, r.sumAt+at, r.sumNAt+n*at
	r.pitch = (r.count*r.sumNAt - r.sumN*r.sumAt) / (r.count*r.sumNN - r.sumN*r.sumN)
	r.origin = (r.sumAt - r.pitch*r.sumN) / r.count
}

func (r *ruler) at(n float64) float64 { return r.origin + n*r.pitch }
func (r *ruler) cells() int           { return r.last - r.first }

// grid is a rectangle of equal cells in a picture.
type grid struct {
	*picture
	rulers [2]ruler
}

// side is one of a grid's four sides.
type side struct {
	name    string
	axis    axis
	outward int // the direction along the axis that leads away from the grid
}

// sides lists the sides so that i^1 is opposite i.
var sides = [4]side{{"top", yAxis, -1}, {"bottom", yAxis, 1}, {"left", xAxis, -1}, {"right", xAxis, 1}}

// border returns the number of the outermost line on a side.
func (g *grid) border(s side) *int {
	if s.outward < 0 {
		return &g.rulers[s.axis].first
	}
	return &g.rulers[s.axis].last
}

// margin returns the distance in pixels from a side of the grid to that side of the picture.
func (g *grid) margin(s side) float64 {
	at := g.rulers[s.axis].at(float64(*g.border(s)))
	if s.outward < 0 {
		return at
	}
	return float64(g.size[s.axis]) - at
}

// extent returns the grid's columns and rows, as a size with no mines.
func (g *grid) extent() engine.Size {
	return engine.Size{Width: g.rulers[xAxis].cells(), Height: g.rulers[yAxis].cells()}
}

func (g *grid) pitch() float64 { return g.rulers[xAxis].pitch }

func (g *grid) bounds() image.Rectangle {
	x, y := &g.rulers[xAxis], &g.rulers[yAxis]
	return image.Rect(round(x.at(float64(x.first))), round(y.at(float64(y.first))),
		round(x.at(float64(x.last))), round(y.at(float64(y.last))))
}

// gridAt grows a grid from a seed. It returns nil if there is none.
func (p *picture) gridAt(s seed) (largest *grid) {
	// The seed gives no horizontal line, so each one nearby is tried. Some are only the feet of a row of digits,
	// which lie just above a true line, so the lower of two equal grids wins.
	reach := s.pitch * float64(min((s.edges-1)/2, 5))
	nearby := image.Rect(round(s.x-reach), round(s.y-s.pitch/2), round(s.x+reach), round(s.y+s.pitch/2)+1)
	candidates := p.straightEdges(yAxis, nearby, 0.45)
	if len(candidates) > 8 { // more than a cell has room for, so this is texture
		return nil
	}
	for _, y := range candidates {
		g := &grid{p, [2]ruler{newRuler(s.x, s.pitch), newRuler(float64(y), s.pitch)}}
		g.rulers[xAxis].first, g.rulers[xAxis].last = -1, 1
		g.grow()
		if size := g.extent(); min(size.Width, size.Height) >= minSide && (largest == nil || size.Cells() >= largest.extent().Cells()) {
			largest = g
		}
	}
	return largest
}

// grow adds rows and columns on each side in turn, until none can take another or the grid is too large. A side that
// has stalled gets another try when all have, since the grid may by then have grown past whatever stopped it.
func (g *grid) grow() {
	for before := 0; ; before = g.extent().Cells() {
		for growing := slices.Clone(sides[:]); len(growing) > 0 && g.extent().Cells() <= maxCells; {
			growing = slices.DeleteFunc(growing, func(s side) bool { return !g.extend(s) })
		}
		if g.extent().Cells() == before {
			return
		}
	}
}

// extend adds a row or column on one side, if the picture has one there. It does when the grid's lines run on through
// it. They do not run through a frame or a blank margin, which could otherwise pass for a row of empty cells. A row
// that is crowded with digits counts too, since in a small picture they can blur the lines away.
func (g *grid) extend(s side) bool {
	along, across := &g.rulers[s.axis], &g.rulers[s.axis.other()]
	if g.margin(s) < 0.85*along.pitch-1 || across.cells() < 2 {
		return false
	}
	border := g.border(s)
	newCell := min(*border, *border+s.outward)
	var dividers, joints []sighting
	symbols := 0
	for n := across.first; n < across.last; n++ {
		joints = g.sight(joints, s.axis, *border, n)
		var cell [2]int
		cell[s.axis], cell[s.axis.other()] = newCell, n
		if g.hasColouredSymbol(cell) {
			symbols++
		}
		if n > across.first {
			dividers = g.sight(dividers, s.axis.other(), n, newCell)
		}
	}
	linesRunOn := 2*len(dividers) >= across.cells() && 3*len(joints) > across.cells()
	if !linesRunOn && 3*symbols < 2*across.cells() {
		return false
	}
	for _, seen := range dividers {
		across.observe(seen.line, seen.at)
	}
	for _, seen := range joints {
		along.observe(seen.line, seen.at)
	}
	*border += s.outward
	return true
}

// hasColouredSymbol reports whether a cell has a colourful middle, and corners that are lighter and paler.
func (g *grid) hasColouredSymbol(cell [2]int) bool {
	x, y := &g.rulers[xAxis], &g.rulers[yAxis]
	around := func(offset, size float64) colour {
		return g.mean(x.at(float64(cell[xAxis])+offset-size/2), y.at(float64(cell[yAxis])+offset-size/2), size*x.pitch, size*y.pitch)
	}
	middle := around(0.5, 0.3)
	isPaler := func(corner colour) bool { return corner.grey > middle.grey+15 && corner.hueDistance(middle) > 15 }
	return middle.hueDistance(black) > 25 && isPaler(around(0.05, 0.1)) && isPaler(around(0.95, 0.1))
}

// sighting is the position at which a piece of a line was seen.
type sighting struct {
	line int
	at   float64
}

// sight looks for the piece of a line that runs beside one cell, and appends it to a list if both its ends are there.
// Its middle is left out, because in a small picture the digits on either side blur into it.
func (g *grid) sight(list []sighting, a axis, line, cell int) []sighting {
	rise1, at1 := g.piece(a, line, float64(cell)+0.05, float64(cell)+0.24)
	rise2, at2 := g.piece(a, line, float64(cell)+0.78, float64(cell)+0.97)
	if min(rise1, rise2) < minRise/2 {
		return list
	}
	return append(list, sighting{line, (at1 + at2) / 2})
}

// piece measures the edge on a line, between two places that are counted in cells along the other axis.
func (g *grid) piece(a axis, line int, from, to float64) (rise, at float64) {
	along, across := &g.rulers[a], &g.rulers[a.other()]
	return g.edgeNear(a, along.at(float64(line)), slack(along.pitch), across.at(from), across.at(to))
}

// isOutlined reports whether the lines between a blank cell and its neighbours can be seen. They cannot where something
// covers the cell. The lines below it and to its right prove nothing alone, since the next cells' digits may hide them.
func (g *grid) isOutlined(cell [2]int) bool {
	missing, ownMissing := 0, false
	for _, s := range sides {
		line, beside := cell[s.axis]+max(s.outward, 0), float64(cell[s.axis.other()])
		if rise, _ := g.piece(s.axis, line, beside+0.15, beside+0.85); rise < minRise/2 && line != *g.border(s) {
			missing++
			ownMissing = ownMissing || s.outward < 0
		}
	}
	return missing < 2 || !ownMissing
}

// isPlausible reports whether a grid is clearly drawn in the picture. Text, ornaments and photographs make grids by
// chance, but those are small, or lack straight lines.
func (g *grid) isPlausible() bool {
	size, x := g.extent(), &g.rulers[xAxis]
	straight := 0
	for _, at := range g.straightEdges(xAxis, g.bounds(), 0.55) {
		if math.Abs(math.Remainder(float64(at)-x.origin, x.pitch)) <= slack(x.pitch) {
			straight++
		}
	}
	return min(size.Width, size.Height) >= 6 && g.hasSquareCells() && 2*straight >= size.Width
}

func (g *grid) hasSquareCells() bool {
	return math.Abs(g.rulers[xAxis].pitch/g.rulers[yAxis].pitch-1) <= 0.1
}

// isFlush reports whether a side of the grid lies on the picture's own border, so that no frame shows there.
func (g *grid) isFlush(s side) bool { return g.margin(s) < 2+0.1*g.rulers[s.axis].pitch }

// runsOn reports whether part of another row or column shows beyond a side.
func (g *grid) runsOn(s side) bool {
	along, across := &g.rulers[s.axis], &g.rulers[s.axis.other()]
	if g.isFlush(s) {
		return false
	}
	// The lines are measured only just outside the border, since a frame may be thin and anything may lie beyond it.
	// JPEG leaves a faint echo of them there, so they are compared with the same lines just inside.
	border, near, far := float64(*g.border(s)), 0.06+1/along.pitch, 0.12+2/along.pitch
	strength := func(line, direction int) float64 {
		from, to := border+float64(direction)*near, border+float64(direction)*far
		rise, _ := g.piece(s.axis.other(), line, min(from, to), max(from, to))
		return rise
	}
	continued := 0
	for n := across.first + 1; n < across.last; n++ {
		if strength(n, s.outward) >= max(2*minRise, strength(n, -s.outward)/3) {
			continued++
		}
	}
	// A cover may hide only a part of the side, so a third of the lines is enough, but noise can mimic a handful.
	lines := across.cells() - 1
	return 3*continued > lines && (continued > 5 || 3*continued >= 2*lines)
}
