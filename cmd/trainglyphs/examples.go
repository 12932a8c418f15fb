package main

import (
	"image"
	"image/color"
	"math"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/glyph"
	"github.com/sapper/sapper/internal/paint"
	"github.com/sapper/sapper/internal/raster"
	"github.com/sapper/sapper/internal/shape"
)

// example is a painted cell, as the network sees it, and what was painted.
type example struct {
	input [glyph.Inputs]float32
	class glyph.Class
}

// paintExamples paints small sheets of cells, each in a skin, size and JPEG quality of its own.
func paintExamples(d paint.Dice, typefaces []paint.Typeface, count int) []example {
	size := engine.Size{Width: 6, Height: 4}
	examples := make([]example, 0, count+2*size.Cells())
	for len(examples) < count {
		lettering := d.Lettering(typefaces)
		skin := d.Skin(lettering)
		side := int(max(d.Between(12, 36), 7/lettering.Height))
		classes, faces := map[engine.Cell]glyph.Class{}, map[engine.Cell]color.Color{}
		sheet := skin.Compose(size, side, func(c engine.Cell) (*image.RGBA, bool) {
			cell, class := randomCell(d, skin, lettering)
			classes[c], faces[c] = class, cell.Face
			return skin.Tile(cell, side), cell.Square.IsOpen()
		})
		sheet = sheet.SubImage(sheet.Rect.Inset((paint.Margin - 1) * side)).(*image.RGBA)
		if d.Chance(0.5) {
			sheet = paint.Scaled(sheet, max(d.Between(0.7, 1.2), 11/float64(side)))
		}
		if d.Chance(0.05) { // dithering
			for i := 0; i < len(sheet.Pix)-3; i += 4 {
				for part, noise := 0, d.IntN(25)-12; part < 3; part++ {
					sheet.Pix[i+part] = uint8(max(0, min(255, int(sheet.Pix[i+part])+noise)))
				}
			}
		}
		var picture image.Image = sheet
		if d.Chance(0.5) {
			picture = paint.Compressed(sheet, 45+d.IntN(50))
		}

		pyramid := raster.New(picture)
		width, height := float64(sheet.Rect.Dx())/float64(size.Width+2), float64(sheet.Rect.Dy())/float64(size.Height+2)
		add := func(x, y float64, class glyph.Class, painted color.Color) {
			var patch raster.Patch
			pyramid.Sample(&patch, (x+1)*width, (y+1)*height, width, height)
			for _, face := range glyph.Faces(&patch) {
				g, class := glyph.Extract(&patch, face), class
				if math.Abs(float64(face.Y)-float64(color.GrayModel.Convert(painted).(color.Gray).Y)) > 45 && class != glyph.Blank {
					class = glyph.Other // the ink was taken for the face
				}
				if g.Contrast > 0 && (class != glyph.Other || g.Contrast > 30) {
					examples = append(examples, example{g.Input(), class})
				}
			}
		}
		for c := range size.All() {
			// The reader never places a cell exactly, and at first it may be out by half a cell.
			add(float64(c.X)+d.Between(-0.06, 0.06), float64(c.Y)+d.Between(-0.06, 0.06), classes[c], faces[c])
			if d.Chance(0.07) {
				shifts := [2]float64{d.Between(0.35, 0.65), d.Between(0.35, 0.65) * float64(d.IntN(2))}
				first := d.IntN(2)
				add(float64(c.X)+shifts[first], float64(c.Y)+shifts[1-first], glyph.Other, faces[c])
			}
		}
	}
	return examples
}

// randomCell makes up a cell of any class.
func randomCell(d paint.Dice, skin *paint.Skin, l paint.Lettering) (c paint.Cell, class glyph.Class) {
	c = skin.CellOf(engine.Square(-d.IntN(2)), 0) // hidden or empty
	write := func(r rune) paint.Figure { return paint.Figure{{Shape: l.Shape(r), Colour: d.Colour(c.Face, 50)}} }
	switch roll := d.IntN(100); {
	case roll < 52:
		class = glyph.Class(1 + d.IntN(8))
		c = skin.CellOf(engine.Square(class), 0)
		if d.Chance(0.08) { // some games dim a number whose mines are all flagged
			c.Figure = paint.Figure{{Shape: c.Figure[0].Shape, Colour: faint(c.Face, d.Between(16, 50))}}
		} else if d.Chance(0.08) { // or give it a shadow
			c.Figure = append(paint.Figure{{Shape: c.Figure[0].Shape, Colour: d.Colour(c.Face, 20)}}.Placed(1, d.Between(0.02, 0.055), d.Between(0.02, 0.055)), c.Figure...)
		} else if d.Chance(0.05) { // or an outline
			l.Bolder += d.Between(0.03, 0.06)
			c.Figure = append(write('0'+rune(class)), c.Figure...)
		}
	case roll < 55:
		c.Figure, class = write('0'), 0
	case roll < 70:
		c = skin.CellOf(engine.Flagged, 0)
		if c.Figure, class = d.Flag(c.Face), glyph.Flag; d.Chance(0.04) {
			c.Figure = write('F')
		}
	case roll < 73:
		c.Figure, class = write('?'), glyph.QuestionMark
	case roll < 77:
		c.Figure, class = d.Mine(c.Face), glyph.Mine
	case roll < 88:
		class = glyph.Blank
		if d.Chance(0.5) { // a faint highlight or stain
			c.Figure = randomCover(d, c.Face)
			for i := range c.Figure {
				c.Figure[i].Colour = faint(c.Face, d.Between(8, 20))
			}
		}
	case roll < 92:
		const unlikeDigits = "9999ACEHKMNRUVWXYaekmnwx+=#%<>"
		c.Figure, class = write(rune(unlikeDigits[d.IntN(len(unlikeDigits))])), glyph.Other
	case roll < 95: // a number of two digits
		zoom := min(1, 0.5/l.Height) * d.Between(0.7, 1)
		apart := zoom * l.Height * 0.42
		c.Figure, class = write('1'+rune(d.IntN(9))).Placed(zoom, -apart, 0), glyph.Other
		c.Figure = append(c.Figure, paint.Figure{{Shape: l.Shape('0' + rune(d.IntN(10))), Colour: c.Figure[0].Colour}}.Placed(zoom, apart, 0)...)
	default: // something that covers a cell
		c, class = skin.CellOf(engine.Square(d.IntN(6)-2), 0), glyph.Other
		c.Figure = append(c.Figure[:len(c.Figure):len(c.Figure)], randomCover(d, c.Face)...)
		return c, class
	}
	if d.Chance(0.03) && class != glyph.Blank { // a thin line that a player has drawn past the glyph
		y, x := math.Sincos(d.Between(0, 2*math.Pi))
		line := shape.Path(d.Between(0.015, 0.04), 0.36*x-y, 0.36*y+x, 0.36*x+y, 0.36*y-x)
		c.Figure = append(c.Figure[:len(c.Figure):len(c.Figure)], paint.Layer{Shape: line, Colour: d.Colour(c.Face, 30)})
	}
	if class.IsDigit() && class > 0 && d.Chance(0.15) { // an open cell whose tile is smaller than the cell
		inset := d.Between(0.38, 0.45)
		border := func(x, y float64) float64 { return inset - max(math.Abs(x), math.Abs(y)) }
		c.Figure = append(paint.Figure{{Shape: border, Colour: d.Colour(c.Face, 20)}}, c.Figure...)
	}
	return c, class
}

// faint returns a colour that is some levels nearer to a middle grey than a face.
func faint(face color.RGBA, levels float64) color.RGBA {
	if face.G > 127 {
		levels = -levels
	}
	return paint.Shaded(face, levels)
}

// randomCover makes up a pointer, a blot, a scribble or the edge of a button.
func randomCover(d paint.Dice, face color.RGBA) paint.Figure {
	near := func() float64 { return d.Between(-0.2, 0.2) }
	far := func() float64 { return d.Between(0.3, 0.6) }
	ink := d.Colour(face, 45)
	switch d.IntN(5) {
	case 0, 4:
		arrow := shape.Polygon(0, 0, 0.5, 0.5, 0.28, 0.52, 0.4, 0.8, 0.3, 0.84, 0.17, 0.56, 0, 0.72)
		outline := func(x, y float64) float64 { return arrow(x, y) - 0.04 }
		return paint.Figure{{Shape: outline, Colour: d.Colour(ink, 100)}, {Shape: arrow, Colour: ink}}.Placed(d.Between(0.4, 1.3), near()-0.1, near()-0.2)
	case 1:
		return paint.Figure{{Shape: shape.Polygon(-far(), near(), near(), -far(), far(), -far(), far(), near(), near(), far()), Colour: ink}}.Placed(d.Between(0.6, 1), 0, 0)
	case 2:
		return paint.Figure{{Shape: shape.Path(d.Between(0.03, 0.1), -0.6, 3*near(), near(), near(), 0.6, 3*near()), Colour: ink}}
	}
	y, x := math.Sincos(d.Between(0, 2*math.Pi))
	radius := d.Between(0.4, 2)
	return paint.Figure{{Shape: shape.Disc(radius*x, radius*y, radius+near()/2), Colour: ink}}
}
