package notation_test

import (
	"bytes"
	"errors"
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
func screenshotOf(t *testing.T, size engine.Size, marks map[engine.Cell]paint.Mark) (*engine.Position, []byte) {
	t.Helper()
	var game engine.Game
	if err := game.Deal(size, engine.Opening, 1, 0); err != nil {
		t.Fatal(err)
	}
	game.Reveal(engine.Cell{X: 3, Y: 3})
	var file bytes.Buffer
	if err := png.Encode(&file, paint.Classic.Board(game.Position(), 16, marks)); err != nil {
		t.Fatal(err)
	}
	return game.Position(), file.Bytes()
}

func TestAScreenshotHasNoMineTotalOfItsOwn(t *testing.T) {
	want, file := screenshotOf(t, engine.Size{Width: 9, Height: 9, Mines: 11}, nil)
	if _, err := notation.Read(bytes.NewReader(file)); !errors.Is(err, notation.ErrNoMineTotal) {
		t.Errorf("a board of a standard size gives error %v", err)
	}
	if d, err := notation.Read(bytes.NewReader(file), notation.AllowUnknownTotal()); err != nil || d.Position.TotalKnown() {
		t.Errorf("read %+v, with error %v", d, err)
	}
	d, err := notation.Read(bytes.NewReader(file), notation.WithMines(11))
	if err != nil || d.Format != notation.Screenshot || d.Position.String() != want.String() || d.Warnings != nil {
		t.Errorf("read %+v, with error %v; want\n%v", d, err, want)
	}
}

func TestAQuestionAboutAScreenshotIsAnswered(t *testing.T) {
	covered := []engine.Cell{{X: 7, Y: 1}, {X: 8, Y: 6}}
	want, file := screenshotOf(t, engine.Size{Width: 10, Height: 8, Mines: 20}, map[engine.Cell]paint.Mark{covered[0]: paint.Blot, covered[1]: paint.Blot})
	p, err := notation.ReadPicture(bytes.NewReader(file))
	if err != nil || len(p.Questions) != 1 || !slices.Equal(p.Questions[0].Cells, covered) {
		t.Fatalf("ReadPicture gives %+v, with error %v", p, err)
	}
	if middle := image.Pt(paint.Margin+7, paint.Margin+1).Mul(16).Add(image.Pt(8, 8)); !middle.In(p.Questions[0].Sample) {
		t.Errorf("the sample is at %v, want it around %v", p.Questions[0].Sample, middle)
	}

	_, err = notation.Read(bytes.NewReader(file), notation.WithMines(20))
	ambiguous, ok := errors.AsType[*notation.AmbiguousError](err)
	if !ok || !strings.Contains(err.Error(), "cells 7,1 8,6 (group1)") || ambiguous.Readings[0].Value != "group1=hidden" {
		t.Fatalf("Read gives error %#v", err)
	}
	answer, err := notation.ParseReading("Group1=flag")
	if err != nil {
		t.Fatal(err)
	}
	want.Set(covered[0], engine.Flagged)
	want.Set(covered[1], engine.Flagged)
	if d, err := notation.Read(bytes.NewReader(file), notation.WithMines(20), answer); err != nil || d.Position.String() != want.String() {
		t.Errorf("read %+v, with error %v; want\n%v", d, err, want)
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
