package annotate

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
)

func TestMarksLieOnTheirCellsAndDifferWithoutColour(t *testing.T) {
	const hidden, flagged = engine.Hidden, engine.Flagged
	p := &engine.Position{Size: engine.Size{Width: 6, Height: 1}, Squares: []engine.Square{hidden, hidden, flagged, hidden, flagged, 1}}
	proved := &wire.Analysis{
		Safe: []engine.Cell{{X: 0}, {X: 2}}, Mines: []engine.Cell{{X: 1}, {X: 4}}, Flags: wire.Flags{Wrong: []engine.Cell{{X: 2}}},
		Best: &wire.Advice{Safety: new(1.0)},
	}
	guessed := &wire.Analysis{Best: &wire.Advice{Place: wire.Place{X: 3}, Safety: new(0.8)}}
	// The picture does not start at the origin, and its cells of 12 pixels are drawn at twice that size.
	picture := image.NewGray(image.Rect(5, 5, 205, 45))
	for i := range picture.Pix {
		picture.Pix[i] = 128
	}
	drawn := Draw(picture, image.Rect(20, 10, 92, 22), p, proved)
	guess := image.Rect(40+24*3, 20, 40+24*4, 44) // no answer has both a safe cell and a guess, so that mark is copied in
	draw.Draw(drawn, guess, Draw(picture, image.Rect(20, 10, 92, 22), p, guessed), guess.Min, draw.Src)
	if drawn.Rect.Dx() != 400 || drawn.Rect.Dy() <= 80 {
		t.Fatalf("the drawing is %v, want 400 by 80 pixels with a legend below", drawn.Rect)
	}
	unlike := func(a, b int) (pixels int) {
		grey := func(cell, i int) int {
			return int(color.GrayModel.Convert(drawn.At(40+24*cell+i%24, 20+i/24)).(color.Gray).Y)
		}
		for i := range 24 * 24 {
			if d := grey(a, i) - grey(b, i); max(d, -d) > 60 {
				pixels++
			}
		}
		return pixels
	}
	const outside = 7
	for a := range 4 {
		for _, b := range []int{(a + 1) % 4, (a + 2) % 4, outside} {
			if pixels := unlike(a, b); pixels < 24*24/4 {
				t.Errorf("in grey, cells %d and %d differ in only %d pixels", a, b, pixels)
			}
		}
	}
	if unlike(4, outside) > 0 || unlike(5, outside) > 0 {
		t.Error("a flagged mine or a number has a mark")
	}
}
