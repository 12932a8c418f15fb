package screenshot

import "slices"

// A cell's symbol is sampled on a square of glyphSide by glyphSide points, which leaves out the rim.
const (
	glyphSide  = 16
	glyphStart = 0.14 // as a share of the cell's side
	glyphSize  = 0.72
)

// look is what is measured of one cell.
type look struct {
	grey      [glyphSide * glyphSide]float32 // the brightness of each point, row by row
	mean      colour                         // of all the points
	centre    float64                        // the mean brightness of the middle of the cell
	face      colour                         // the colour behind the symbol
	highlight float64                        // the brightest that the top and left of the rim get
	dimmest   float64                        // the brightness of the darkest side of the rim
	outlined  bool                           // the lines around the cell can be seen
}

// lookAt measures the cell in a column and row, counted from the grid's top left.
func (g *grid) lookAt(column, row int) (l look) {
	x, y := &g.rulers[xAxis], &g.rulers[yAxis]
	cell := [2]int{x.first + column, y.first + row}
	// An open cell's edge comes after its outline, so the fitted lines lie a little beyond the true boundaries.
	lag := max(0.4, x.pitch/40)
	left, top := x.at(float64(cell[xAxis]))-lag, y.at(float64(cell[yAxis]))-lag
	part := func(u, v, width, height float64) colour {
		return g.mean(left+u*x.pitch, top+v*y.pitch, width*x.pitch, height*y.pitch)
	}

	var points [glyphSide * glyphSide]colour
	const step = glyphSize / glyphSide
	for i := range points {
		points[i] = part(glyphStart+float64(i%glyphSide)*step, glyphStart+float64(i/glyphSide)*step, step, step)
		l.grey[i] = float32(points[i].grey)
	}
	sorted := l.grey
	slices.Sort(sorted[:])
	l.face = points[slices.Index(l.grey[:], sorted[len(sorted)*4/5])]
	l.mean = part(glyphStart, glyphStart, glyphSize, glyphSize)
	l.centre = part(0.25, 0.25, 0.5, 0.5).grey

	// The rim is measured in thin strips, from just outside the cell inward.
	const strip = 0.04
	var topStrips, leftStrips []float64
	for depth := -strip; depth < glyphStart; depth += strip / 2 {
		topStrips = append(topStrips, part(0.2, depth, 0.55, strip).grey)
		leftStrips = append(leftStrips, part(depth, 0.2, strip, 0.55).grey)
	}
	l.highlight = max((peakOf(topStrips)+peakOf(leftStrips))/2, l.face.grey) // a blurred digit darkens the rim beside it
	l.dimmest = min(peakOf(topStrips), peakOf(leftStrips), part(0.1, 0.86, 0.8, 0.1).grey, part(0.86, 0.1, 0.1, 0.8).grey)
	l.outlined = g.isOutlined(cell)
	return l
}

// peakOf returns the brightest of a rim's strips. The first few may lie in the next cell, so the search starts from the
// darkest of those, which is the boundary.
func peakOf(strips []float64) float64 {
	return slices.Max(strips[slices.Index(strips, slices.Min(strips[:3])):])
}

// isBlank reports whether the cell has no symbol on a face of the given colour.
func (l *look) isBlank(face colour) bool { return l.centre > 0.89*face.grey }

// skin holds the colours and brightnesses that vary from one program and one picture to another.
type skin struct {
	face                 colour  // of most blank cells
	openFace, hiddenFace float64 // these differ only in Tatham's Mines
	openRim, hiddenRim   float64 // the usual highlight of each kind of cell
}

// learnSkin measures a skin from a board's own cells. It returns false if they are not light grey.
func learnSkin(looks []look) (s skin, known bool) {
	// Blank cells show the face best. Where there are none, the lighter parts of all cells must do.
	faceMedian := func(part func(colour) float64) float64 {
		overall := medianOf(looks, func(l *look) (float64, bool) { return part(l.face), true }, 0)
		return medianOf(looks, func(l *look) (float64, bool) { return part(l.face), l.isBlank(l.face) }, overall)
	}
	s.face = colour{
		faceMedian(func(c colour) float64 { return c.grey }),
		faceMedian(func(c colour) float64 { return c.blue }),
		faceMedian(func(c colour) float64 { return c.red }),
	}

	// Blue and green are the colours of numbers only, so those cells show how an open cell looks. Blur makes them
	// darker than an empty one, which is at most a twentieth darker than a hidden one.
	isNumber := func(l *look) bool {
		return !l.isBlank(s.face) && (l.mean.blue-s.face.blue > 10 || l.mean.red-s.face.red < -6)
	}
	s.openFace = s.face.grey
	if s.isLight() {
		numbers := medianOf(looks, func(l *look) (float64, bool) { return l.face.grey, isNumber(l) }, 0)
		s.openFace = min(s.face.grey, max(numbers, 0.95*s.face.grey))
	}
	s.openRim = max(s.openFace, medianOf(looks, func(l *look) (float64, bool) { return l.highlight, isNumber(l) }, 0))

	// Cells whose rims are clearly lighter than that, and than their own middles, show how a hidden cell looks.
	const leastHighlight = 12
	isRaised := func(l *look) bool { return l.highlight > max(s.openRim+leastHighlight, l.centre+leastHighlight/3) }
	s.hiddenRim = medianOf(looks, func(l *look) (float64, bool) { return l.highlight, isRaised(l) }, s.openRim+3*leastHighlight)
	s.hiddenFace = max(s.openFace, medianOf(looks, func(l *look) (float64, bool) { return l.centre, isRaised(l) && l.isBlank(s.face) }, 0))

	return s, s.face.grey > 150 && s.face.grey < 250 && s.face.hueDistance(black) < 20
}

// medianOf returns the median of a measure over the cells to which it applies, or a fallback if there are none.
func medianOf(looks []look, measure func(*look) (value float64, applies bool), fallback float64) float64 {
	var values []float64
	for i := range looks {
		if value, applies := measure(&looks[i]); applies {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return fallback
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// isLight tells the pale face of Tatham's Mines from the darker one of the classic look.
func (s skin) isLight() bool { return s.face.grey > 205 }

// relief is about 1 for a hidden cell, which is drawn raised, and about 0 for an open one, which is flat.
// A blank cell's face counts as well as its rim.
func (s skin) relief(l *look) float64 {
	if l.isBlank(s.face) {
		return (l.highlight - s.openRim + l.centre - s.openFace) / (s.hiddenRim - s.openRim + s.hiddenFace - s.openFace)
	}
	return (l.highlight - s.openRim) / (s.hiddenRim - s.openRim)
}
