package screenshot_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/screenshot"
	"github.com/sapper/sapper/internal/paint"
	"github.com/sapper/sapper/solver"
)

func dice(seed uint64) paint.Dice { return paint.Dice{Rand: rand.New(rand.NewPCG(seed, 0))} }

// played deals a game and plays a part of it, spreading out from a few clicks. Some of its flags are wrong.
func played(d paint.Dice, width, height int) (*engine.Position, *engine.Layout) {
	size := engine.Size{Width: width, Height: height}
	layout := &engine.Layout{Size: size, Mined: make([]bool, size.Cells())}
	layout.Size.Mines = int(float64(size.Cells()) * d.Between(0.12, 0.28))
	for _, i := range d.Perm(size.Cells())[:layout.Size.Mines] {
		layout.Mined[i] = true
	}
	var game engine.Game
	if err := game.Load(layout, engine.None); err != nil {
		panic(err)
	}
	flagged := d.Between(-0.3, 1.3) // the share of the mines that the player flags
	for range 2 {
		centre, reach := size.Cell(d.IntN(size.Cells())), d.Between(0.25, 0.5)*float64(max(width, height))
		for c := range size.All() {
			switch {
			case math.Hypot(float64(c.X-centre.X), float64(c.Y-centre.Y)) > reach || game.Position().At(c) != engine.Hidden:
			case layout.IsMine(c) && d.Chance(flagged), d.Chance(0.02 * flagged):
				game.Flag(c)
			case !layout.IsMine(c) && d.Chance(0.9):
				game.Reveal(c)
			}
		}
	}
	return &engine.Position{Size: size, Squares: game.Position().Squares, TotalUnknown: true}, layout
}

// scene is a painted picture of a game, or of a part of it, and the truth about it.
type scene struct {
	picture  image.Image
	position *engine.Position
	layout   *engine.Layout
	pitch    float64
	visible  image.Rectangle // the part of the whole painting that is neither cut off nor covered
	origin   image.Point     // the picture's top left corner in the whole painting
}

func randomScene(seed uint64) (s scene) {
	d := dice(seed)
	lettering := d.Lettering(paint.GoFonts())
	skin := d.Skin(lettering)
	s.position, s.layout = played(d, 8+d.IntN(7), 8+d.IntN(5))
	s.pitch = max(d.Between(14, 36), 9/lettering.Height)
	if d.Chance(0.4) {
		s.pitch = math.Ceil(s.pitch)
	}
	whole := skin.Board(s.position, s.pitch, nil)

	// Half the pictures are crops. A cut is often right on a line, where it is hardest to see.
	s.visible = whole.Rect
	isCrop := d.Chance(0.5)
	cut := func(cells int) int {
		depth := d.Between(0, paint.Margin-0.6)
		if isCrop && d.Chance(0.5) {
			depth = paint.Margin + d.Between(0.5, float64(cells-5)/2)
			if d.Chance(0.3) {
				depth = math.Ceil(depth)
			}
		}
		return int(depth*s.pitch + 0.5)
	}
	s.visible.Min = s.visible.Min.Add(image.Pt(cut(s.position.Size.Width), cut(s.position.Size.Height)))
	s.visible.Max = s.visible.Max.Sub(image.Pt(cut(s.position.Size.Width), cut(s.position.Size.Height)))
	kept := s.visible
	if isCrop && d.Chance(0.3) { // a toolbar at the bottom
		kept.Max.Y = whole.Rect.Max.Y
		fill(whole, image.Rect(0, s.visible.Max.Y, whole.Rect.Max.X, whole.Rect.Max.Y), d.Colour(skin.Page, 40))
	}
	s.picture, s.origin = whole.SubImage(kept), kept.Min
	if d.Chance(0.6) {
		s.picture = paint.Compressed(s.picture, 50+d.IntN(46))
	}
	return s
}

func fill(picture *image.RGBA, area image.Rectangle, c color.Color) {
	draw.Draw(picture, area, image.NewUniform(c), image.Point{}, draw.Src)
}

// cellsIn returns the cells of the whole board that a rectangle of the whole painting holds. A cell may lack a share of
// its width.
func (s scene) cellsIn(r image.Rectangle, lacking float64) image.Rectangle {
	first := func(pixel int) int { return int(math.Ceil(float64(pixel)/s.pitch-lacking)) - paint.Margin }
	last := func(pixel int) int { return int(math.Floor(float64(pixel)/s.pitch+lacking)) - paint.Margin }
	return image.Rect(first(r.Min.X), first(r.Min.Y), last(r.Max.X), last(r.Max.Y))
}

// check returns an error if a reading says anything false. It also reports whether the reading has every whole cell.
func (s scene) check(t *testing.T, p *screenshot.Picture) (isComplete bool, err error) {
	board := image.Rect(0, 0, s.position.Size.Width, s.position.Size.Height)
	part := s.cellsIn(p.Grid.Add(s.origin), 0.3)
	if !part.In(board) || part.Dx() != p.Position.Size.Width || part.Dy() != p.Position.Size.Height {
		return false, fmt.Errorf("read %s cells at %v, of a board of %v", p.Position.Board(), part, board.Max)
	}
	inWhole := func(c engine.Cell) engine.Cell { return engine.Cell{X: c.X + part.Min.X, Y: c.Y + part.Min.Y} }
	for c := range p.Position.Size.All() {
		if got, want := p.Position.At(c), s.position.At(inWhole(c)); got != want {
			return false, fmt.Errorf("cell %v is read as %d, and is %d", c, got, want)
		}
	}
	for edge, goesOn := range map[engine.Edges]bool{
		engine.Left: part.Min.X > 0, engine.Right: part.Max.X < board.Max.X, engine.Top: part.Min.Y > 0, engine.Bottom: part.Max.Y < board.Max.Y,
	} {
		if goesOn && !p.Position.OpenEdges.Has(edge) {
			return false, fmt.Errorf("the board goes on at the %v, which is read as closed", edge)
		}
	}
	spec, err := solver.Parse("best")
	if err != nil {
		return false, err
	}
	analysis, err := spec.New().Analyze(t.Context(), p.Position, solver.AnalysisOptions{OddsOnly: true, CheckFlags: true})
	if err != nil {
		return false, err
	}
	for _, c := range analysis.Safe {
		if s.layout.IsMine(inWhole(c)) {
			return false, fmt.Errorf("cell %v is called safe, and is a mine", c)
		}
	}
	return s.cellsIn(s.visible, 0.02).Intersect(board).In(part), nil
}

func TestScenesThatAreEasilyMisread(t *testing.T) {
	for name, seed := range map[string]uint64{
		"a sliver of cells looks like a frame":          7480,
		"a bevel outweighs its face":                    8510,
		"every second cell makes a board":               2_000_715,
		"the page has the colour of open cells":         8110,
		"a 6 is nearly a 5":                             2_001_816,
		"a tiny flag is like a pointer":                 2_005_304,
		"a few digits fit an oblong lattice":            2_004_133,
		"a cut row looks like a heading":                2_004_949,
		"the page is nearly the colour of hidden cells": 2_005_127,
		"a toolbar has the colour of chequered cells":   2_003_342,
		"a toolbar has the colour of merged cells":      2_005_669,
		"JPEG all but erases a digit":                   2_004_065,
		"the flags are far off centre":                  2_006_494,
		"a flag runs into the bevel":                    187,
		"the flags have a colour and a faint drawing":   811,
		"a small 2 is like a question mark":             2958,
		"a toolbar has the colour of the frame":         49,
		"a pattern on hidden cells passes for dividers": 2453,
	} {
		s := randomScene(seed)
		if p, err := screenshot.Read(s.picture, document.Hint{}); err == nil && len(p.Questions) == 0 {
			if _, err := s.check(t, p); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestRandomSkinsAreNeverMisread(t *testing.T) {
	first, count := uint64(2_000_000), uint64(80)
	if os.Getenv("SAPPER_SLOW") != "" {
		first, count = 0, 5000
	}
	var exact, partial, asked, refused atomic.Uint64
	var pictures errgroup.Group
	pictures.SetLimit(runtime.GOMAXPROCS(0))
	for seed := first; seed < first+count; seed++ {
		pictures.Go(func() error {
			s := randomScene(seed)
			p, err := screenshot.Read(s.picture, document.Hint{})
			if err != nil {
				refused.Add(1)
			} else if len(p.Questions) > 0 {
				asked.Add(1)
			} else if isComplete, err := s.check(t, p); err != nil {
				t.Errorf("seed %d: %v", seed, err)
			} else if isComplete {
				exact.Add(1)
			} else {
				partial.Add(1)
			}
			return nil
		})
	}
	if err := pictures.Wait(); err != nil {
		t.Fatal(err)
	}
	t.Logf("of %d pictures, %d are read exactly and %d in part, %d get a question and %d are refused",
		count, exact.Load(), partial.Load(), asked.Load(), refused.Load())
	if exact.Load() < count*85/100 {
		t.Error("too few pictures are read exactly")
	}
}
