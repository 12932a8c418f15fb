package plot

import (
	"fmt"
	"slices"
	"strings"
)

// Lines joins the points of each series, in the order given, and shades their intervals as a band.
type Lines struct {
	Heading
	X, Y   Axis
	Series []Series
	Marks  []Mark // at values of Y
}

// SVG draws the chart.
func (l Lines) SVG() string {
	f := newFrame(l.Heading, l.X, l.Y, l.Series, l.Marks, 0)
	for colour, s := range f.series {
		if len(s.Points) == 1 {
			f.estimate(s.Points[0], colour)
		} else {
			f.curve(s.Points, colour)
		}
	}
	return f.svg()
}

func (f frame) curve(points []Point, colour int) {
	var middle, upper, lower []string
	for _, p := range points {
		at := func(y float64) string { return fmt.Sprintf("%.1f,%.1f", f.x.pixel(p.X), f.y.pixel(y)) }
		middle, upper, lower = append(middle, at(p.Y)), append(upper, at(p.High)), append(lower, at(p.Low))
	}
	slices.Reverse(lower)
	f.add(`<polygon %s points="%s"/>`, tint("band", colour), strings.Join(append(upper, lower...), " "))
	f.add(`<polyline %s %s points="%s"/>`, tint("stroke", colour), dashes(colour), strings.Join(middle, " "))
	for _, p := range points {
		if p.Label != "" {
			f.dot(f.x.pixel(p.X), f.y.pixel(p.Y), 2.5, colour, p.Label)
		}
	}
}
