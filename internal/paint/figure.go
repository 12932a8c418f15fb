package paint

import (
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/sapper/sapper/internal/shape"
)

// Figure is something drawn on a cell, as layers from the bottom up. Its lengths are in cells, from the cell's centre.
type Figure []Layer

// Layer is a shape in one colour.
type Layer struct {
	Shape  shape.Shape
	Colour color.RGBA
}

// over returns the colour of a pixel once the figure is drawn over it.
func (f Figure) over(under color.RGBA, x, y, pixel float64) color.RGBA {
	for _, layer := range f {
		under = mixed(under, layer.Colour, 0.5-layer.Shape(x, y)/pixel)
	}
	return under
}

// Placed returns the figure scaled, and then moved.
func (f Figure) Placed(zoom, right, down float64) (placed Figure) {
	for _, layer := range f {
		moved := func(x, y float64) float64 { return zoom * layer.Shape((x-right)/zoom, (y-down)/zoom) }
		placed = append(placed, Layer{moved, layer.Colour})
	}
	return placed
}

var blot = Figure{{shape.Polygon(-0.4, -0.25, 0.1, -0.4, 0.4, -0.1, 0.3, 0.38, -0.3, 0.35), color.RGBA{255, 160, 0, 255}}}

// Dice draws the random choices of a skin.
type Dice struct{ *rand.Rand }

// Between returns a number from low to high.
func (d Dice) Between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// Chance returns true with a given probability.
func (d Dice) Chance(p float64) bool { return d.Float64() < p }

// Colour returns a colour whose brightness is at least a given distance from that of another.
func (d Dice) Colour(unlike color.RGBA, distance float64) color.RGBA {
	for {
		c := color.RGBA{uint8(d.IntN(256)), uint8(d.IntN(256)), uint8(d.IntN(256)), 255}
		c = mixed(c, grey(uint8(d.IntN(256))), d.Between(-0.5, 1.5))
		if math.Abs(brightness(c)-brightness(unlike)) >= distance {
			return c
		}
	}
}

// Flag makes up a flag that shows on a face: a cloth of some cut on a pole, with or without a base.
func (d Dice) Flag(face color.RGBA) Figure {
	cloth := d.Colour(face, 50)
	if d.Chance(0.6) && math.Abs(brightness(face)-brightness(red)) > 45 {
		cloth = mixed(red, cloth, d.Between(0, 0.25))
	}
	wood := cloth
	if d.Chance(0.6) {
		wood = d.Colour(face, 25)
	}
	if d.Chance(0.15) && brightness(face) > 60 {
		wood = black
	} else if d.Chance(0.1) { // a pole that hardly shows
		wood = mixed(face, wood, d.Between(0.1, 0.4))
	}
	// The flag flies to the right of a pole at x = 0, and is then centred and perhaps mirrored.
	top, fly, hoist, thickness := -0.32, d.Between(0.26, 0.6), d.Between(0.26, 0.5), d.Between(0.012, 0.05)
	hem, wave, droop := top+hoist, d.Between(-0.06, 0.06), d.Between(-0.08, 0.1)
	banner := [...]shape.Shape{
		shape.Polygon(0, top, fly, top+hoist*d.Between(0.4, 0.6), 0, hem),
		shape.Polygon(0, top, fly, top+hoist*d.Between(0.3, 1), 0, hem),
		shape.Polygon(0, top, fly/3, top+wave, 2*fly/3, top-wave, fly, top+droop, fly, hem+droop, 2*fly/3, hem-wave, fly/3, hem+wave, 0, hem),
		shape.Polygon(0, top, fly*0.6, top, fly*0.65, top+0.07, fly, top+0.07, fly, hem+0.07, fly*0.5, hem+0.07, fly*0.45, hem, 0, hem),
		shape.Polygon(0, top, fly, top, fly*d.Between(0.6, 1), top+hoist/2, fly, hem, 0, hem),
	}[d.IntN(5)]
	pole, base := shape.Path(thickness, 0, top+d.Between(-0.02, 0.1), 0, d.Between(0.24, 0.33)), 0.0
	if d.Chance(0.55) {
		base = d.Between(0.07, 0.32)
		neck, rise, shift := base*d.Between(0, 1), d.Between(0.05, 0.2), base*d.Between(0, 0.25)
		pole = shape.Union(pole, shape.Polygon(shift-base, 0.33, shift+base, 0.33, neck, 0.33-rise, -neck, 0.33-rise))
	}
	mirror, lean := float64(1-2*d.IntN(2)), d.Between(-0.3, 0.3)*float64(d.IntN(3)/2)
	place := func(s shape.Shape) shape.Shape {
		return func(x, y float64) float64 { return s(mirror*x+(fly-base)/2+lean*y, y) }
	}
	f := Figure{{place(pole), wood}, {place(banner), cloth}}
	if d.Chance(0.25) { // a fold in the cloth
		at, whole := d.Between(-0.15, 0.15), place(banner)
		fold := func(x, y float64) float64 { return max(whole(x, y), math.Abs(x-at)-0.07) }
		f = append(f, Layer{fold, Shaded(cloth, d.Between(-50, 50))})
	} else if d.Chance(0.15) { // an outline, or a highlight
		inset, inner := d.Between(0.03, 0.07), place(banner)
		f = append(f, Layer{func(x, y float64) float64 { return inner(x, y) + inset }, mixed(face, d.Colour(cloth, 40), d.Between(-1, 2))})
	}
	if d.Chance(0.12) { // a line around all of it
		whole := place(shape.Union(pole, banner))
		f = append(Figure{{func(x, y float64) float64 { return whole(x, y) - 0.03 }, d.Colour(face, 50)}}, f...)
	}
	return f.Placed(d.Between(0.5, 1.25), d.Between(-0.06, 0.06), d.Between(-0.04, 0.04))
}

// Mine makes up a mine that shows on a face: a ball with spikes or a fuse.
func (d Dice) Mine(face color.RGBA) Figure {
	ink, radius := d.Colour(face, 60), d.Between(0.18, 0.3)
	spikes := shape.Star(2+d.IntN(3), radius+d.Between(0.02, 0.11), d.Between(0.02, 0.06))
	if d.Chance(0.3) {
		spikes = shape.Path(d.Between(0.02, 0.05), 0, 0, d.Between(0, 0.3), -0.32)
	}
	f := Figure{{shape.Union(shape.Disc(0, 0, radius), spikes), ink}}
	if at := -radius / 3 * float64(d.IntN(2)); d.Chance(0.7) {
		f = append(f, Layer{shape.Disc(at, at, radius*d.Between(0.2, 0.35)), mixed(face, white, d.Between(-1, 1))})
	}
	return f
}
