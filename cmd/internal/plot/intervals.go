package plot

import "github.com/sapper/sapper/internal/text"

// Intervals shows estimates one below another, each with its interval, on a common level axis.
type Intervals struct {
	Heading
	X     Axis
	Rows  []Row
	Marks []Mark // at values of X
}

// Row is one estimate of an Intervals chart.
type Row struct {
	Label            string // on the left
	Figure           string // on the right: the value in words
	Value, Low, High float64
	Colour           int // from 0, in the order of a legend
}

// SVG draws the chart.
func (in Intervals) SVG() string {
	const rowHeight = 28
	c := newCanvas(in.Heading)
	longestLabel := c.characters(0.38)
	var values extent
	var labels, figures float64
	for _, r := range in.Rows {
		values.include(r.Value, r.Low, r.High)
		labels, figures = max(labels, textWidth(text.Shorten(r.Label, longestLabel))), max(figures, textWidth(r.Figure))
	}
	for _, m := range in.Marks {
		values.include(m.At)
	}
	x := in.X.fit(values, 0.06, edge+labels+12, c.width-edge-figures-12)
	top, bottom := c.y, c.y+rowHeight*float64(len(in.Rows))
	c.bottomAxis(x, bottom)
	for _, m := range in.Marks {
		c.line(x.pixel(m.At), top, x.pixel(m.At), bottom, "mark")
		c.text(x.pixel(m.At), top-6, "soft mid", m.Label)
	}
	for i, r := range in.Rows {
		y := top + rowHeight*(float64(i)+0.5)
		c.text(edge, y, "", text.Shorten(r.Label, longestLabel))
		c.text(c.width-edge, y, "end", r.Figure)
		if finite(r.Value + r.Low + r.High) {
			c.errorBar(x.pixel(r.Low), y, x.pixel(r.High), y, false, r.Colour)
			c.dot(x.pixel(r.Value), y, 4, r.Colour, r.Label)
		}
	}
	return c.svg()
}
