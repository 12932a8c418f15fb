package screenshot

import (
	"image"
	"image/draw"
	"math"
)

// An axis indexes pairs of values, so that one piece of code serves for both columns and rows.
type axis int

const (
	xAxis axis = iota
	yAxis
)

func (a axis) other() axis { return 1 - a }

// picture is an image in a form that is quick to measure. Pixel n covers the positions from n to n+1.
type picture struct {
	rgba   *image.RGBA
	grey   []uint8 // each pixel's brightness, row by row
	size   [2]int
	stride [2]int // the step through grey that moves one pixel along each axis
}

func newPicture(source image.Image) *picture {
	width, height := source.Bounds().Dx(), source.Bounds().Dy()
	p := &picture{
		rgba:   image.NewRGBA(image.Rect(0, 0, width, height)),
		grey:   make([]uint8, width*height),
		size:   [2]int{width, height},
		stride: [2]int{1, width},
	}
	draw.Draw(p.rgba, p.rgba.Rect, source, source.Bounds().Min, draw.Src)
	for i := range p.grey {
		pixel := p.rgba.Pix[4*i : 4*i+3]
		p.grey[i] = uint8((299*int(pixel[0]) + 587*int(pixel[1]) + 114*int(pixel[2])) / 1000)
	}
	return p
}

// colour is a brightness from 0 to 255, and how far the blue and red parts lie above it. These are JPEG's Y, Cb and
// Cr. JPEG keeps the first sharp and smears the others, so shapes are judged by brightness alone.
type colour struct{ grey, blue, red float64 }

func rgb(r, g, b float64) colour {
	grey := 0.299*r + 0.587*g + 0.114*b
	return colour{grey, 0.564 * (b - grey), 0.713 * (r - grey)}
}

// hueDistance says how far apart two colours are, leaving out their brightness.
func (c colour) hueDistance(other colour) float64 {
	return math.Hypot(c.blue-other.blue, c.red-other.red)
}

// mean returns the mean colour of a rectangle. A pixel counts by the share of it that the rectangle covers, and the
// outermost pixels stand for whatever lies beyond the picture.
func (p *picture) mean(left, top, width, height float64) colour {
	var r, g, b float64
	right, bottom := left+width, top+height
	for y := math.Floor(top); y < bottom; y++ {
		row := p.rgba.Pix[clamp(int(y), p.size[yAxis])*p.rgba.Stride:]
		rowShare := min(y+1, bottom) - max(y, top)
		for x := math.Floor(left); x < right; x++ {
			pixel := row[4*clamp(int(x), p.size[xAxis]):]
			share := rowShare * (min(x+1, right) - max(x, left))
			r, g, b = r+share*float64(pixel[0]), g+share*float64(pixel[1]), b+share*float64(pixel[2])
		}
	}
	area := width * height
	return rgb(r/area, g/area, b/area)
}

// clamp returns the index nearest to i among the first n.
func clamp(i, n int) int { return max(0, min(i, n-1)) }

func round(x float64) int { return int(math.Round(x)) }
