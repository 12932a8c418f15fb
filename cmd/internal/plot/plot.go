// Package plot draws charts of estimates and their intervals as SVG.
//
// A chart is one svg element with no script and no outside resource, so it works as a file and inside a page.
// It paints its own background, in the reader's light or dark scheme. All text is escaped.
package plot

import "math"

// Heading is the text above a chart, and sets its width. Notes say how the figures were obtained, and are wrapped to fit.
type Heading struct {
	Title  string
	Notes  []string
	Narrow bool // lays the chart out for a phone
}

// Point is an estimate Y at X, with an interval from Low to High.
type Point struct {
	X, Y      float64
	Low, High float64
	Label     string // printed beside the point in a Scatter, and shown under the pointer in Lines
}

// Series is a named set of points that share a colour.
type Series struct {
	Name   string
	Points []Point
}

// Mark is a dashed line across a chart at a value of interest, such as zero.
type Mark struct {
	At    float64
	Label string
}

// drawable reports whether p has a place on a chart whose horizontal axis is x.
func (p Point) drawable(x Axis) bool {
	return finite(p.X+p.Y+p.Low+p.High) && (!x.Log || p.X > 0)
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// PercentPoint draws a fraction and its interval as percentages.
func PercentPoint(x, value float64, ci [2]float64) Point {
	return Point{X: x, Y: 100 * value, Low: 100 * ci[0], High: 100 * ci[1]}
}
