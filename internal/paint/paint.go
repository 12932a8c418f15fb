// Package paint draws positions as Minesweeper programs show them, in skins of its own making. It serves the tests of
// reading screenshots, and the training of the network that reads their glyphs.
package paint

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"

	"golang.org/x/image/draw"

	"github.com/sapper/sapper/engine"
)

// Skin is the look of a program. Lengths are shares of a cell's side, and a length of 0 leaves that feature out.
type Skin struct {
	Page, Hidden, Shadow color.RGBA    // the background, a hidden cell's face, and the lines
	Open                 [9]color.RGBA // the face under each number
	Flagged              color.RGBA    // the face under a flag

	Bevel      float64 // the raised rim of a hidden cell
	Line       float64 // the line along the top and left of a cell that has no bevel
	Dashed     bool    // that line stops short of the corners
	Gap, Round float64 // the space around each tile, and the radius of its corners
	Frame      float64 // the sunken frame around the board

	MergesHidden, MergesOpen bool // such cells have no line or gap, so that they run together

	Chequer float64 // how many levels darker every second cell is
	Gloss   float64 // how many levels a hidden face darkens from its top left to its bottom right
	Grain   float64 // how many levels of texture a hidden face has
	Emboss  float64 // how many levels brighter a square outline within a hidden face is
	Fade    float64 // how many levels the hidden cells darken from one end of the board to the other

	Digits               [9]Figure // the one for 0 is usually empty
	Flag, Question, Mine Figure
}

// Mark is something that a cell shows besides its square.
type Mark int

// The marks.
const (
	Question Mark = iota + 1 // a question mark on a hidden cell
	Mine                     // a mine, as shown after a loss
	Blast                    // the mine that lost the game
	Pink                     // the face is highlighted
	Blot                     // something covers most of the cell
)

// Margin is the width in cells of the frame and background around a board.
const Margin = 2

// Cell is all that decides how one cell looks.
type Cell struct {
	Square engine.Square
	Face   color.RGBA
	Figure Figure
}

// CellOf returns the look of a square with a mark.
func (s *Skin) CellOf(square engine.Square, mark Mark) Cell {
	c := Cell{square, s.Hidden, nil}
	if square == engine.Flagged {
		c.Face, c.Figure = s.Flagged, s.Flag
	} else if square.IsOpen() {
		c.Face, c.Figure = s.Open[square], s.Digits[square]
	}
	switch mark {
	case Question:
		c.Figure = s.Question
	case Mine:
		c = Cell{0, s.Open[0], s.Mine}
	case Blast:
		c = Cell{0, red, s.Mine}
	case Pink:
		c.Face = color.RGBA{255, 153, 153, 255}
	case Blot:
		c.Figure = blot
	}
	return c
}

// Board draws a position in its frame. The pitch is a cell's side in pixels, and need not be whole.
func (s *Skin) Board(p *engine.Position, pitch float64, marks map[engine.Cell]Mark) *image.RGBA {
	type key struct {
		engine.Square
		Mark
	}
	side, tiles := int(math.Ceil(pitch)), map[key]*image.RGBA{}
	picture := s.Compose(p.Size, side, func(c engine.Cell) (*image.RGBA, bool) {
		k := key{p.At(c), marks[c]}
		if tiles[k] == nil {
			tiles[k] = s.Tile(s.CellOf(k.Square, k.Mark), side)
		}
		return tiles[k], k.IsOpen()
	})
	return Scaled(picture, pitch/float64(side))
}

// Compose lays tiles of a given side out on the page, and shades them by their place.
func (s *Skin) Compose(size engine.Size, side int, tileAt func(engine.Cell) (tile *image.RGBA, isOpen bool)) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, (size.Width+2*Margin)*side, (size.Height+2*Margin)*side))
	fill := func(r image.Rectangle, c color.RGBA) {
		draw.Draw(picture, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(picture.Rect, s.Page)
	cells, frame := picture.Rect.Inset(Margin*side), int(math.Ceil(s.Frame*float64(side)))
	fill(cells.Inset(-frame), s.Shadow)
	if s.Bevel > 0 {
		fill(image.Rectangle{cells.Min, cells.Inset(-frame).Max}, Shaded(s.Hidden, 70))
	}
	for c := range size.All() {
		tile, isOpen := tileAt(c)
		shade := -s.Chequer * float64((c.X+c.Y)%2)
		if !isOpen {
			shade -= s.Fade * float64(c.X+c.Y) / float64(size.Width+size.Height)
		}
		for y := range side {
			for x := range side {
				picture.SetRGBA(cells.Min.X+c.X*side+x, cells.Min.Y+c.Y*side+y, Shaded(tile.RGBAAt(x, y), shade))
			}
		}
	}
	return picture
}

// Tile draws one cell.
func (s *Skin) Tile(c Cell, side int) *image.RGBA {
	tile := image.NewRGBA(image.Rect(0, 0, side, side))
	pixel := 1 / float64(side)
	for py := range side {
		for px := range side {
			x, y := (float64(px)+0.5)*pixel, (float64(py)+0.5)*pixel
			tile.SetRGBA(px, py, c.Figure.over(s.groundAt(c, x, y, pixel), x-0.5, y-0.5, pixel))
		}
	}
	return tile
}

// groundAt returns the colour of a point within a cell, without its figure. Lines are at least a pixel wide.
func (s *Skin) groundAt(c Cell, x, y, pixel float64) color.RGBA {
	face, isRaised := c.Face, s.Bevel > 0 && !c.Square.IsOpen()
	if !c.Square.IsOpen() {
		face = Shaded(face, s.Gloss*(0.5-0.3*x-0.7*y)+s.Grain*math.Sin(37*x+11*y)*math.Sin(29*y-7*x))
		if ring := max(math.Abs(x-0.5), math.Abs(y-0.5)); ring > 0.27 && ring < 0.33 {
			face = Shaded(face, s.Emboss)
		}
	}
	switch {
	case s.MergesOpen && c.Square.IsOpen(), s.MergesHidden && !c.Square.IsOpen():
		return face
	case isRaised && min(x, y) < s.Bevel && x+y < 1:
		face = Shaded(face, 70)
	case isRaised && max(x, y) > 1-s.Bevel:
		face = s.Shadow
	case !isRaised && s.Line > 0 && min(x, y) < max(s.Line, pixel) && (!s.Dashed || math.Abs(max(x, y)-0.5) < 0.3):
		face = s.Shadow
	}
	if s.Gap == 0 {
		return face
	}
	straight := 0.5 - max(s.Gap, pixel)/2 - s.Round
	outside := math.Hypot(max(0, math.Abs(x-0.5)-straight), max(0, math.Abs(y-0.5)-straight)) - s.Round
	return mixed(face, s.Page, 0.5+outside/pixel)
}

// Scaled returns a picture at another zoom.
func Scaled(picture *image.RGBA, zoom float64) *image.RGBA {
	if zoom == 1 {
		return picture
	}
	scaled := image.NewRGBA(image.Rect(0, 0, int(zoom*float64(picture.Rect.Dx())+0.5), int(zoom*float64(picture.Rect.Dy())+0.5)))
	draw.BiLinear.Scale(scaled, scaled.Rect, picture, picture.Rect, draw.Src, nil)
	return scaled
}

// Compressed returns a picture as it comes back from a JPEG file of a quality from 1 to 100.
func Compressed(picture image.Image, quality int) image.Image {
	var file bytes.Buffer
	err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality})
	if err == nil {
		picture, err = jpeg.Decode(&file)
	}
	if err != nil {
		panic(err) // only a picture that is too large for the format fails
	}
	return picture
}

var white, black, red = grey(255), grey(0), color.RGBA{255, 0, 0, 255}

func grey(level uint8) color.RGBA { return color.RGBA{level, level, level, 255} }

// Shaded returns a colour made some levels brighter.
func Shaded(c color.RGBA, levels float64) color.RGBA {
	if levels == 0 {
		return c
	}
	add := func(part uint8) uint8 { return uint8(max(0, min(255, int(part)+int(levels)))) }
	return color.RGBA{add(c.R), add(c.G), add(c.B), 255}
}

// mixed returns a colour with a share of another, which is kept between 0 and 1.
func mixed(c, other color.RGBA, share float64) color.RGBA {
	if share <= 0 {
		return c
	}
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + min(1, share)*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{mix(c.R, other.R), mix(c.G, other.G), mix(c.B, other.B), 255}
}

func brightness(c color.RGBA) float64 {
	return 0.299*float64(c.R) + 0.587*float64(c.G) + 0.114*float64(c.B)
}
