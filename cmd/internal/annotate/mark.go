package annotate

import (
	"image"
	"image/color"

	"github.com/sapper/sapper/internal/shape"
)

// mark is a badge with a symbol on it. The badge has a dark outline and a light one around that, to stand out on any
// skin.
type mark struct {
	badge, symbol shape.Shape // in cells from the centre of the cell
	fill, ink     color.RGBA
}

var (
	white = color.RGBA{255, 255, 255, 255}
	black = color.RGBA{0, 0, 0, 255}

	// A tick on a light disc.
	safeMark = &mark{shape.Disc(0, 0, 0.36), shape.Path(0.055, -0.18, 0.02, -0.05, 0.16, 0.18, -0.14), color.RGBA{130, 240, 140, 255}, black}
	// A spiked ball on a dark diamond.
	mineMark = &mark{
		shape.Polygon(0, -0.4, 0.4, 0, 0, 0.4, -0.4, 0),
		shape.Union(shape.Disc(0, 0, 0.12), shape.Star(4, 0.19, 0.028)),
		color.RGBA{170, 0, 20, 255}, white,
	}
	// A bare cross, through which the flag still shows.
	wrongFlagMark = &mark{
		shape.Union(shape.Path(0.05, -0.32, -0.32, 0.32, 0.32), shape.Path(0.05, -0.32, 0.32, 0.32, -0.32)),
		shape.Union(),
		color.RGBA{255, 120, 255, 255}, black,
	}
	// A question mark on a light square.
	guessMark = &mark{
		shape.Polygon(-0.35, -0.35, 0.35, -0.35, 0.35, 0.35, -0.35, 0.35),
		shape.Union(shape.Disc(0, 0.22, 0.055), shape.Path(0.045, -0.13, -0.13, -0.07, -0.22, 0.07, -0.22, 0.13, -0.12, 0, 0.02, 0, 0.07)),
		color.RGBA{255, 225, 60, 255}, black,
	}
)

// draw draws the mark in the middle of a cell.
func (m *mark) draw(out *image.RGBA, cell image.Rectangle) {
	const outline = 0.045
	side := float64(min(cell.Dx(), cell.Dy()))
	centreX, centreY := float64(cell.Min.X+cell.Max.X)/2, float64(cell.Min.Y+cell.Max.Y)/2
	visible := cell.Intersect(out.Rect)
	for py := visible.Min.Y; py < visible.Max.Y; py++ {
		for px := visible.Min.X; px < visible.Max.X; px++ {
			x, y := (float64(px)+0.5-centreX)/side, (float64(py)+0.5-centreY)/side
			badge, c := m.badge(x, y), out.RGBAAt(px, py)
			c = cover(c, white, (badge-2*outline)*side)
			c = cover(c, black, (badge-outline)*side)
			c = cover(c, m.fill, badge*side)
			out.SetRGBA(px, py, cover(c, m.ink, m.symbol(x, y)*side))
		}
	}
}

// cover lays paint over a pixel whose centre is a given number of pixels outside the painted shape.
func cover(under, paint color.RGBA, outside float64) color.RGBA {
	share := max(0, min(1, 0.5-outside))
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{mix(under.R, paint.R), mix(under.G, paint.G), mix(under.B, paint.B), 255}
}
