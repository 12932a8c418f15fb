// Package paint draws positions as Minesweeper programs show them, for the tests of reading screenshots.
//
// Its symbols are pen strokes that share nothing with the reader's own drawings, so a test does not merely find the
// reader's shapes again.
package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/sapper/sapper/engine"
)

// Skin is the look of a program. Lengths are shares of a cell's side.
type Skin struct {
	Hidden, Open, Shadow color.RGBA
	Bevel, Line, Pen     float64 // the widths of a hidden cell's rim, an open cell's outline and a digit's strokes
	DigitWidth           float64
}

// Classic is like the game that came with Windows, and Light is like Tatham's Mines.
var (
	Classic = Skin{Hidden: grey(192), Open: grey(192), Shadow: grey(128), Bevel: 0.125, Line: 0.0625, Pen: 0.15, DigitWidth: 0.44}
	Light   = Skin{Hidden: grey(230), Open: grey(218), Shadow: grey(153), Bevel: 0.1, Line: 0.05, Pen: 0.14, DigitWidth: 0.34}
)

// Mark is something that a cell shows besides its square.
type Mark int

// The marks.
const (
	Question    Mark = iota + 1 // a question mark on a hidden cell
	Mine                        // a mine, as shown after a loss
	Blast                       // the mine that lost the game
	CrossedMine                 // a wrong flag, as shown after a loss
	Pink                        // the face is highlighted
	Blot                        // something covers most of the cell
)

// Margin is the width in cells of the frame and background around a board.
const Margin = 2

func grey(level uint8) color.RGBA { return color.RGBA{level, level, level, 255} }

var (
	white, black = grey(255), grey(0)
	red, pink    = color.RGBA{255, 0, 0, 255}, color.RGBA{255, 153, 153, 255}
	digitInks    = [9]color.RGBA{
		1: {0, 0, 255, 255}, 2: {0, 128, 0, 255}, 3: red, 4: {0, 0, 128, 255},
		5: {128, 0, 0, 255}, 6: {0, 128, 128, 255}, 7: black, 8: grey(128),
	}
)

// strokes holds the path of the pen for each digit, as x and y in tenths of the digit's box.
var strokes = [9][]float64{
	1: {1, 2, 5, 0, 5, 10, 1, 10, 9, 10},
	2: {0, 1, 3, 0, 8, 0, 10, 2, 9, 4, 0, 9, 0, 10, 10, 10},
	3: {0, 0, 8, 0, 10, 2, 8, 5, 4, 5, 8, 5, 10, 7, 8, 10, 0, 10},
	4: {8, 10, 8, 0, 6, 0, 0, 7, 10, 7},
	5: {9, 0, 0, 0, 0, 4, 8, 4, 10, 7, 8, 10, 0, 10},
	6: {9, 0, 3, 0, 0, 3, 0, 8, 2, 10, 8, 10, 10, 7, 8, 4.5, 0, 4.5},
	7: {0, 0, 10, 0, 4, 10},
	8: {2, 5, 0, 2, 2, 0, 8, 0, 10, 2, 8, 5, 2, 5, 0, 7, 2, 10, 8, 10, 10, 7, 8, 5},
}

// Board draws a position in a sunken frame. The pitch is a cell's side in pixels, and need not be whole.
func (s Skin) Board(p *engine.Position, pitch float64, marks map[engine.Cell]Mark) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, int(float64(p.Size.Width+2*Margin)*pitch), int(float64(p.Size.Height+2*Margin)*pitch)))
	const samples = 2 // along each side of a pixel, which smooths the edges as scaling does
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			var r, g, b int
			for i := range samples * samples {
				u, v := float64(x)+(float64(i%samples)+0.5)/samples, float64(y)+(float64(i/samples)+0.5)/samples
				c := s.colourAt(p, marks, u/pitch-Margin, v/pitch-Margin)
				r, g, b = r+int(c.R), g+int(c.G), b+int(c.B)
			}
			const n = samples * samples
			picture.SetRGBA(x, y, color.RGBA{uint8(r / n), uint8(g / n), uint8(b / n), 255})
		}
	}
	return picture
}

// colourAt returns the colour of a point, which is given in cells from the board's top left.
func (s Skin) colourAt(p *engine.Position, marks map[engine.Cell]Mark, x, y float64) color.RGBA {
	const frame = 0.15
	c := engine.Cell{X: int(math.Floor(x)), Y: int(math.Floor(y))}
	switch {
	case p.Size.Contains(c):
		return s.cellColour(p.At(c), marks[c], x-float64(c.X), y-float64(c.Y))
	case min(x, y) < -frame || x > float64(p.Size.Width)+frame || y > float64(p.Size.Height)+frame:
		return s.Hidden
	case min(x, y) < 0:
		return s.Shadow
	}
	return white
}

// cellColour returns the colour of a point within a cell.
func (s Skin) cellColour(square engine.Square, mark Mark, x, y float64) color.RGBA {
	showsMine := mark == Mine || mark == Blast || mark == CrossedMine
	raised := !square.IsOpen() && !showsMine
	fromCentre := math.Hypot(x-0.53, y-0.53)
	switch {
	case mark == Blot && fromCentre < 0.4:
		return color.RGBA{255, 160, 0, 255}
	case raised && min(x, y) < s.Bevel && x+y < 1:
		return white
	case raised && max(x, y) > 1-s.Bevel, !raised && min(x, y) < s.Line:
		return s.Shadow
	case mark == CrossedMine && fromCentre < 0.5 && min(math.Abs(x-y), math.Abs(x+y-1.06)) < 0.07:
		return red
	case showsMine && (fromCentre < 0.29 || fromCentre < 0.4 && min(math.Abs(x-0.53), math.Abs(y-0.53)) < 0.04):
		return black
	case mark == Blast:
		return red
	case raised && square == engine.Flagged && x < 0.57 && math.Abs(y-0.35) < (x-0.22)/2:
		return red
	case raised && square == engine.Flagged && y > 0.3 && y < 0.81 && math.Abs(x-0.53) < max(0.04, 2*(y-0.65)):
		return black
	case mark == Question && (s.isOnPath(x, y, 0, 2, 3, 0, 7, 0, 10, 2, 5, 6) || s.isOnPath(x, y, 5, 9.5, 5, 10)):
		return black
	case square > 0 && s.isOnPath(x, y, strokes[square]...):
		return digitInks[square]
	case mark == Pink:
		return pink
	case raised:
		return s.Hidden
	}
	return s.Open
}

// isOnPath reports whether the pen covers a point of a cell as it follows a path through a digit's box.
func (s Skin) isOnPath(x, y float64, path ...float64) bool {
	const digitHeight = 0.48
	point := func(i int) (float64, float64) {
		return 0.52 + (path[i]/10-0.5)*s.DigitWidth, 0.52 + (path[i+1]/10-0.5)*digitHeight
	}
	for i := 2; i < len(path); i += 2 {
		x0, y0 := point(i - 2)
		x1, y1 := point(i)
		dx, dy := x1-x0, y1-y0
		along := max(0, min(1, ((x-x0)*dx+(y-y0)*dy)/(dx*dx+dy*dy)))
		offX, offY := x-x0-along*dx, y-y0-along*dy
		if offX*offX+offY*offY < s.Pen*s.Pen/4 {
			return true
		}
	}
	return false
}
