package screenshot_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/paint"
	"github.com/sapper/sapper/internal/shape"
)

func grey(level uint8) color.RGBA { return color.RGBA{level, level, level, 255} }

// flat returns a skin of lines and plain faces, with digits of a given height that stand some way right of the middle.
func flat(height, right float64) *paint.Skin {
	s := &paint.Skin{Page: grey(40), Hidden: grey(130), Flagged: grey(130), Shadow: grey(80), Line: 0.05, Flag: paint.Classic.Flag}
	lettering := paint.Lettering{Typeface: paint.GoFonts()[1], Height: height, Stretch: 1, Right: right}
	for n := range s.Open {
		s.Open[n], s.Digits[n] = grey(220), paint.Figure{{Shape: lettering.Shape('0' + rune(n)), Colour: grey(0)}}
	}
	s.Digits[0] = nil
	return s
}

// drawn paints a position with a skin and a look for each cell.
func drawn(p *engine.Position, side int, page *paint.Skin, lookAt func(engine.Cell) (*paint.Skin, paint.Cell)) *image.RGBA {
	return page.Compose(p.Size, side, func(c engine.Cell) (*image.RGBA, bool) {
		skin, look := lookAt(c)
		return skin.Tile(look, side), look.Square.IsOpen()
	})
}

// wantCells checks the cells alone, for pictures that need not show where the board ends.
func wantCells(t *testing.T, picture image.Image, want *engine.Position) {
	t.Helper()
	p := mustRead(t, picture)
	want = want.Clone()
	want.OpenEdges = p.Position.OpenEdges
	wantExact(t, p, want)
}

func TestKindsOfSkin(t *testing.T) {
	for name, change := range map[string]func(s *paint.Skin){
		"hidden cells run together":  func(s *paint.Skin) { s.MergesHidden = true },
		"open cells run together":    func(s *paint.Skin) { s.MergesOpen = true },
		"flags are only a colour":    func(s *paint.Skin) { s.Flag, s.Flagged = nil, color.RGBA{0, 0, 200, 255} },
		"flags are a sign":           func(s *paint.Skin) { s.Flag = paint.Figure{{Shape: shape.Star(1, 0.3, 0.05), Colour: grey(0)}} },
		"hidden cells hardly differ": func(s *paint.Skin) { s.Hidden, s.Flagged = grey(209), grey(209) },
		"digits are small":           func(s *paint.Skin) { s.Digits = flat(0.19, 0).Digits },
		"digits are off centre":      func(s *paint.Skin) { s.Digits = flat(0.5, -0.17).Digits },
		"only written zeros tell open cells from hidden ones": func(s *paint.Skin) {
			zero := paint.Lettering{Typeface: paint.GoFonts()[1], Height: 0.5, Stretch: 1}.Shape('0')
			s.Hidden, s.Flagged, s.Digits[0] = s.Open[0], s.Open[0], paint.Figure{{Shape: zero, Colour: grey(0)}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			skin := flat(0.5, 0)
			change(skin)
			for _, want := range []*engine.Position{game(2, 16, 12), game(3, 16, 12)} {
				wantCells(t, skin.Board(want, 48, nil), want)
			}
		})
	}
}

func TestOnlyEmptyCellsLackAnOutline(t *testing.T) {
	want, outlined, bare := game(3, 16, 12), flat(0.5, 0), flat(0.5, 0)
	outlined.Line, outlined.Gap, outlined.Round, bare.MergesOpen = 0, 0.1, 0.02, true
	wantCells(t, drawn(want, 24, flat(0.5, 0), func(c engine.Cell) (*paint.Skin, paint.Cell) {
		if want.At(c) == 0 {
			return bare, bare.CellOf(0, 0)
		}
		return outlined, outlined.CellOf(want.At(c), 0)
	}), want)
}

func TestEmptyCellsMayMeetHiddenOnesAtACorner(t *testing.T) {
	want := game(3, 16, 12)
	for c := range want.Size.All() { // close the numbers that only a diagonal step would have opened
		var corners, sides int
		for n := range want.Size.Neighbours(c) {
			if want.At(n) == 0 && n.X != c.X && n.Y != c.Y {
				corners++
			} else if want.At(n) == 0 {
				sides++
			}
		}
		if want.At(c) > 0 && corners > 0 && sides == 0 {
			want.Set(c, engine.Hidden)
		}
	}
	wantCells(t, flat(0.5, 0).Board(want, 24, nil), want)
}

func TestOblongCells(t *testing.T) {
	want := game(1, 12, 9)
	picture := flat(0.5, 0).Board(want, 30, nil)
	wantCells(t, imaging.Resize(picture, picture.Rect.Dx()*13/10, picture.Rect.Dy(), imaging.Linear), want)
}

func TestCoordinatesAreNoPartOfTheBoard(t *testing.T) {
	const side = 32
	want, page := game(2, 16, 12), flat(0.35, 0)
	page.MergesOpen = true
	frameless := *paint.Classic
	frameless.Frame = 0
	picture := frameless.Board(want, side, nil)
	for c := range (engine.Size{Width: 18, Height: 14}).All() {
		label := paint.Cell{Face: paint.Classic.Page, Figure: paint.Figure{{Shape: shape.Disc(0, 0, 0.08), Colour: grey(100)}}}
		if n := c.X%17 + c.Y%13; n%2 == 1 {
			label.Figure = page.Digits[n%8]
		}
		if c.X%17 == 0 || c.Y%13 == 0 {
			inside := image.Rect(0, 0, side, side).Inset(6)
			draw.Draw(picture, inside.Add(image.Pt(c.X+paint.Margin-1, c.Y+paint.Margin-1).Mul(side)), page.Tile(label, side), inside.Min, draw.Src)
		}
	}
	wantCells(t, picture, want)
}

func TestPartlyCoveredCells(t *testing.T) {
	want, skin := game(2, 16, 12), paint.Classic
	pointer := paint.Figure{{Shape: shape.Polygon(0.05, 0.02, 0.35, 0.3, 0.2, 0.32, 0.05, 0.45), Colour: grey(110)}}
	ring := paint.Figure{{Shape: func(x, y float64) float64 { return math.Abs(math.Hypot(x-0.9, y)-0.8) - 0.05 }, Colour: color.RGBA{255, 160, 0, 255}}}
	for _, c := range []struct {
		name   string
		square engine.Square
		over   paint.Figure
	}{
		{"a pointer on an empty cell", 0, pointer},
		{"a pointer on a hidden cell", engine.Hidden, pointer},
		{"a pointer on a number", 2, pointer},
		{"a ring through a number", 2, ring},
	} {
		t.Run(c.name, func(t *testing.T) {
			covered := markSome(want, c.square, map[engine.Cell]paint.Mark{}, paint.Blot)[0]
			wantCells(t, drawn(want, 32, skin, func(at engine.Cell) (*paint.Skin, paint.Cell) {
				look := skin.CellOf(want.At(at), 0)
				if at == covered {
					look.Figure = slices.Concat(look.Figure, c.over)
				}
				return skin, look
			}), want)
		})
	}
}

func TestACoverMayHideWhatTellsTwoNumbersApart(t *testing.T) {
	want, skin, covered := game(2, 16, 12), flat(0.6, 0), engine.Cell{X: -1}
	for c := range want.Size.All() { // a cell that could show any number
		around := slices.Collect(want.Size.Neighbours(c))
		if len(around) == 8 && !slices.ContainsFunc(around, func(n engine.Cell) bool { return want.At(n).IsOpen() }) {
			covered = c
		}
	}
	p := mustRead(t, drawn(want, 32, skin, func(at engine.Cell) (*paint.Skin, paint.Cell) {
		if at != covered {
			return skin, skin.CellOf(want.At(at), 0)
		}
		eight := skin.CellOf(8, 0)
		eight.Figure = slices.Concat(eight.Figure, paint.Figure{{Shape: shape.Path(0.07, -0.15, -0.5, -0.15, 0.5), Colour: color.RGBA{255, 90, 90, 255}}})
		return skin, eight
	}))
	if p.Position.At(covered) != 8 && !slices.Contains(p.Doubtful, covered) {
		t.Errorf("the covered 8 is read as %d, with no question", p.Position.At(covered))
	}
}

func TestSlightDifferencesAreReadOrAskedAbout(t *testing.T) {
	faintFlags, darkEmpties := flat(0.5, 0), flat(0.5, 0)
	faintFlags.Flag = paint.Figure{{Shape: shape.Disc(0, 0, 0.2), Colour: paint.Shaded(faintFlags.Hidden, 18)}}
	darkEmpties.Open[0] = paint.Shaded(darkEmpties.Hidden, 20)
	for _, skin := range []*paint.Skin{faintFlags, darkEmpties} {
		for _, want := range []*engine.Position{game(2, 16, 12), game(3, 16, 12)} {
			if p := mustRead(t, skin.Board(want, 24, nil)); len(p.Questions) == 0 {
				wantExact(t, p, want)
			}
		}
	}
}

func TestColouredFlagsDoNotMaskASlightDifference(t *testing.T) {
	want, skin := game(2, 16, 12), flat(0.5, 0)
	skin.Hidden, skin.Flag, skin.Flagged = grey(209), nil, color.RGBA{0, 0, 200, 255}
	for c := range want.Size.All() { // leave only flags that stand apart
		for n := range want.Size.Neighbours(c) {
			if want.At(c) == engine.Flagged && want.At(n) == engine.Flagged {
				want.Set(c, engine.Hidden)
			}
		}
	}
	wantCells(t, skin.Board(want, 24, nil), want)
}

func TestHighlightedHiddenCellsAreHidden(t *testing.T) {
	want, marks := game(2, 16, 12), map[engine.Cell]paint.Mark{}
	markSome(want, engine.Hidden, marks, paint.Pink, paint.Pink, paint.Pink)
	wantCells(t, flat(0.5, 0).Board(want, 24, marks), want)
}

func TestOneDrawnFlagDoesNotMaskColouredOnes(t *testing.T) {
	p, skin := game(2, 16, 12), flat(0.5, 0)
	skin.Flag, skin.Flagged = nil, color.RGBA{0, 0, 200, 255}
	flag := markSome(p, engine.Flagged, map[engine.Cell]paint.Mark{}, paint.Blot)[0]
	pointedAt := markSome(p, engine.Hidden, map[engine.Cell]paint.Mark{}, paint.Blot)[0]
	skin.Question = paint.Classic.Flag // a pointer that passes for a flag
	got := mustRead(t, skin.Board(p, 24, map[engine.Cell]paint.Mark{pointedAt: paint.Question}))
	if !slices.Contains(got.Doubtful, flag) || !slices.Contains(got.Doubtful, pointedAt) {
		t.Errorf("the doubtful cells are %v, want %v and %v among them", got.Doubtful, flag, pointedAt)
	}
}

func TestAColourThatOnlyMinesHaveIsAskedAbout(t *testing.T) {
	skin := flat(0.5, 0)
	skin.Flag, skin.Flagged = nil, color.RGBA{0, 0, 200, 255}
	mines := []engine.Cell{{X: 2, Y: 2}, {X: 6, Y: 4}}
	for _, second := range []engine.Square{engine.Flagged, engine.Hidden} {
		p := &engine.Position{Size: engine.Size{Width: 9, Height: 7}, Squares: make([]engine.Square, 9*7)}
		for i, square := range []engine.Square{engine.Flagged, second} {
			p.Set(mines[i], square)
			for n := range p.Size.Neighbours(mines[i]) {
				p.Set(n, 1)
			}
		}
		if got := mustRead(t, skin.Board(p, 24, nil)); !slices.Contains(got.Doubtful, mines[0]) {
			t.Errorf("the flag at %v is not asked about in\n%v", mines[0], got.Position)
		}
	}
}
