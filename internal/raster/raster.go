// Package raster holds a picture in a form that is quick to measure at any scale.
//
// Pixel n covers the positions from n to n+1, and the outermost pixels stand for whatever lies beyond the picture.
package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// Colour is a brightness from 0 to 255 and two parts that give the hue. They are JPEG's Y, Cb and Cr.
type Colour struct{ Y, Cb, Cr float32 }

// Distance says how unlike two colours are. Hue counts for less than brightness, since JPEG smears it.
func (c Colour) Distance(other Colour) float32 {
	y, cb, cr := c.Y-other.Y, c.Cb-other.Cb, c.Cr-other.Cr
	return float32(math.Sqrt(float64(y*y + 0.3*(cb*cb+cr*cr))))
}

// Plus returns c with a share of another colour added.
func (c Colour) Plus(other Colour, share float32) Colour {
	return Colour{c.Y + share*other.Y, c.Cb + share*other.Cb, c.Cr + share*other.Cr}
}

// Level is the picture at one scale.
type Level struct {
	Width, Height int
	Scale         float64 // how many of the picture's pixels one of the level's pixels is wide
	Y, Cb, Cr     []uint8 // row by row
}

func newLevel(width, height int, scale float64) *Level {
	n := width * height
	return &Level{width, height, scale, make([]uint8, n), make([]uint8, n), make([]uint8, n)}
}

// Pyramid is a picture, followed by copies of it that are each half as wide as the one before.
type Pyramid []*Level

// New measures a picture that has at least one pixel. Where it is transparent, it is taken to lie on white.
func New(source image.Image) Pyramid {
	bounds := source.Bounds()
	l := newLevel(bounds.Dx(), bounds.Dy(), 1)
	row := image.NewRGBA(image.Rect(0, 0, l.Width, 1))
	for y := range l.Height {
		draw.Draw(row, row.Rect, source, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		for x := range l.Width {
			pixel, i := row.Pix[4*x:4*x+4], y*l.Width+x
			white := 255 - pixel[3]
			l.Y[i], l.Cb[i], l.Cr[i] = color.RGBToYCbCr(pixel[0]+white, pixel[1]+white, pixel[2]+white)
		}
	}
	p := Pyramid{l}
	for min(l.Width, l.Height) >= 2*PatchSide {
		l = l.halved()
		p = append(p, l)
	}
	return p
}

func (l *Level) halved() *Level {
	half := newLevel(l.Width/2, l.Height/2, 2*l.Scale)
	for _, planes := range [][2][]uint8{{l.Y, half.Y}, {l.Cb, half.Cb}, {l.Cr, half.Cr}} {
		for y := range half.Height {
			upper, lower, to := planes[0][2*y*l.Width:], planes[0][(2*y+1)*l.Width:], planes[1][y*half.Width:][:half.Width]
			for x := range to {
				to[x] = uint8((int(upper[2*x]) + int(upper[2*x+1]) + int(lower[2*x]) + int(lower[2*x+1]) + 2) / 4)
			}
		}
	}
	return half
}

// LevelFor returns the smallest level on which a length in the picture still spans most of a patch's side.
func (p Pyramid) LevelFor(length float64) *Level {
	i := 0
	for i+1 < len(p) && length/p[i+1].Scale >= 0.75*PatchSide {
		i++
	}
	return p[i]
}

// PatchSide is the number of samples along each side of a patch.
const PatchSide = 32

// Patch is a rectangle of a picture, resampled to a fixed size. It is indexed by row and then column.
type Patch [PatchSide][PatchSide]Colour

// Sample fills a patch from a rectangle, which is given in the picture's pixels.
func (p Pyramid) Sample(patch *Patch, left, top, width, height float64) {
	l := p.LevelFor(min(width, height))
	columns, rows := taps(left/l.Scale, width/l.Scale, l.Width), taps(top/l.Scale, height/l.Scale, l.Height)
	for y, row := range rows {
		upper, lower := row.before*l.Width, row.after*l.Width
		for x, column := range columns {
			a, b, c, d := upper+column.before, upper+column.after, lower+column.before, lower+column.after
			both := row.share * column.share
			wa, wb, wc := 1-row.share-column.share+both, column.share-both, row.share-both
			blend := func(plane []uint8) float32 {
				return wa*float32(plane[a]) + wb*float32(plane[b]) + wc*float32(plane[c]) + both*float32(plane[d])
			}
			patch[y][x] = Colour{blend(l.Y), blend(l.Cb), blend(l.Cr)}
		}
	}
}

// tap places a sample between two pixels. The share is that of the second.
type tap struct {
	before, after int
	share         float32
}

func taps(start, length float64, pixels int) (all [PatchSide]tap) {
	for i := range all {
		at := max(0, min(float64(pixels-1), start+(float64(i)+0.5)*length/PatchSide-0.5))
		all[i] = tap{int(at), min(int(at)+1, pixels-1), float32(at - math.Floor(at))}
	}
	return all
}
