package plot

import "github.com/sapper/sapper/internal/text"

// Scatter shows labelled points with error bars. Labels move aside to avoid the points and each other.
// Only the manual has such a chart, which speed_test.go draws.
type Scatter struct {
	Heading
	X, Y   Axis
	Series []Series
	Marks  []Mark // at values of Y
}

// SVG draws the chart.
func (s Scatter) SVG() string {
	f := newFrame(s.Heading, s.X, s.Y, s.Series, s.Marks, 0.08)
	var taken []box
	for colour, series := range f.series {
		for _, p := range series.Points {
			f.estimate(p, colour)
			x := f.x.pixel(p.X)
			taken = append(taken, box{x - 5, f.y.pixel(p.High) - 4, x + 5, f.y.pixel(p.Low) + 4})
		}
	}
	for _, series := range f.series {
		for _, p := range series.Points {
			if p.Label != "" {
				taken = append(taken, f.placeLabel(p, taken))
			}
		}
	}
	return f.svg()
}

// box is a rectangle of pixels.
type box struct{ left, top, right, bottom float64 }

func (b box) overlap(o box) float64 {
	return max(0, min(b.right, o.right)-max(b.left, o.left)) * max(0, min(b.bottom, o.bottom)-max(b.top, o.top))
}

// placeLabel writes p's label in the nearest place that covers least, and returns that place.
func (f frame) placeLabel(p Point, taken []box) box {
	label := text.Shorten(p.Label, 48)
	x, y, w := f.x.pixel(p.X), f.y.pixel(p.Y), textWidth(label)
	inside := box{f.x.from, f.y.to, f.width, f.y.from}
	var best box
	least := -1.0
	for _, dy := range []float64{0, -12, 12, -24, 24, -38, 38} {
		for _, left := range []float64{x + 9, x - 9 - w} {
			b := box{left, y + dy - 7, left + w, y + dy + 7}
			cost := 4 * (b.overlap(b) - b.overlap(inside))
			for _, other := range taken {
				cost += b.overlap(other)
			}
			if least < 0 || cost < least {
				best, least = b, cost
			}
		}
	}
	anchor, class, middle := best.left, "halo", best.top+7
	if best.left < x {
		anchor, class = best.right, "halo end"
	}
	if max(middle-y, y-middle) > 13 {
		f.line(x, y, anchor, middle, "mark")
	}
	f.text(anchor, middle, class, label)
	return best
}
