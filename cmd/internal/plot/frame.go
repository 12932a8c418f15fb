package plot

import (
	"slices"

	"github.com/sapper/sapper/internal/text"
)

// frame is a canvas with two axes and a legend, ready for the data.
type frame struct {
	*canvas
	x, y   scale
	series []Series // without the points that cannot be drawn
}

// newFrame leaves the share xMargin of the data's width free on each side.
func newFrame(h Heading, xAxis, yAxis Axis, series []Series, marks []Mark, xMargin float64) frame {
	const left = 78
	f := frame{canvas: newCanvas(h)}
	height := 102 + 0.3*f.width
	var xs, ys extent
	for _, s := range series {
		s.Points = slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return !p.drawable(xAxis) })
		for _, p := range s.Points {
			xs.include(p.X)
			ys.include(p.Y, p.Low, p.High)
		}
		f.series = append(f.series, s)
	}
	for _, m := range marks {
		ys.include(m.At)
	}
	f.legend(series)
	top := f.canvas.y
	f.x = xAxis.fit(xs, xMargin, left, f.width-edge-12)
	f.y = yAxis.fit(ys, 0.06, top+height, top)
	f.bottomAxis(f.x, top+height)
	f.leftAxis()
	for _, m := range marks {
		f.line(f.x.from, f.y.pixel(m.At), f.x.to, f.y.pixel(m.At), "mark")
		f.text(f.x.from+6, f.y.pixel(m.At)-9, "soft halo", m.Label)
	}
	return f
}

func (f frame) leftAxis() {
	for _, tick := range f.y.ticks(6) {
		f.line(f.x.from, f.y.pixel(tick), f.x.to, f.y.pixel(tick), "grid")
		f.text(f.x.from-8, f.y.pixel(tick), "soft end", f.y.label(tick))
	}
	f.add(`<text class="mid" transform="translate(%d %.1f)rotate(-90)">%s</text>`,
		edge+4, (f.y.from+f.y.to)/2, text.ForXML(f.y.Title))
}

// estimate draws a point with its error bar.
func (f frame) estimate(p Point, colour int) {
	x := f.x.pixel(p.X)
	f.errorBar(x, f.y.pixel(p.Low), x, f.y.pixel(p.High), true, colour)
	f.dot(x, f.y.pixel(p.Y), 3.5, colour, p.Label)
}
