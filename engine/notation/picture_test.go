package notation_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/paint"
)

// screenshotOf paints a game after its first click, and returns the position with its PNG file.
func screenshotOf(t *testing.T, size engine.Size, marks map[engine.Cell]paint.Mark) (*engine.Position, *bytes.Reader) {
	t.Helper()
	var game engine.Game
	if err := game.Deal(size, engine.Opening, 1, 0); err != nil {
		t.Fatal(err)
	}
	game.Reveal(engine.Cell{X: 3, Y: 3})
	return game.Position(), pngOf(t, game.Position(), marks)
}

func pngOf(t *testing.T, p *engine.Position, marks map[engine.Cell]paint.Mark) *bytes.Reader {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, paint.Classic.Board(p, 16, marks)); err != nil {
		t.Fatal(err)
	}
	return bytes.NewReader(file.Bytes())
}

func TestDoubtfulScreenshot(t *testing.T) {
	covered := engine.Cell{X: 6, Y: 2}
	size, marks := engine.Size{Width: 10, Height: 8, Mines: 12}, map[engine.Cell]paint.Mark{covered: paint.Blot}
	_, file := screenshotOf(t, size, marks)
	if _, err := notation.Read(file, notation.WithMines(12)); err == nil || !strings.Contains(err.Error(), "unclear at cell 6,2") {
		t.Errorf("Read gives error %v", err)
	}

	want, file := screenshotOf(t, size, marks)
	p, err := notation.ReadPicture(file)
	if err != nil {
		t.Fatal(err)
	}
	p.Position.Set(covered, want.At(covered))
	cells := image.Rect(0, 0, 160, 128).Add(image.Pt(16*paint.Margin, 16*paint.Margin))
	if !p.Position.TotalUnknown || !slices.Equal(p.Doubtful, []engine.Cell{covered}) || !slices.Equal(p.Position.Squares, want.Squares) ||
		!p.Grid.In(cells.Inset(-1)) || !cells.Inset(1).In(p.Grid) {
		t.Errorf("ReadPicture gives %+v", p)
	}

	want.Set(engine.Cell{}, 5)
	if _, err := notation.Read(pngOf(t, want, nil)); err == nil || !strings.Contains(err.Error(), "unclear at cell") {
		t.Errorf("a 5 in a corner gives error %v", err)
	}
}

func TestPublicScreenshots(t *testing.T) {
	pictures, _ := filepath.Glob(filepath.Join(publicData, "../screenshots/*.[pj][np]g"))
	if len(pictures) == 0 {
		t.Skip("the public screenshots are not beside the checkout")
	}
	position := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		d, err := notation.Read(bytes.NewReader(data), notation.WithMines(99))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		return d.Position.String()
	}
	for _, path := range pictures {
		if got, want := position(path), position(strings.TrimSuffix(path, filepath.Ext(path))+".mine"); got != want {
			t.Errorf("%s: read\n%swant\n%s", path, got, want)
		}
	}
}
