package screenshot_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/screenshot"
	"github.com/sapper/sapper/internal/clock"
	"github.com/sapper/sapper/internal/paint"
)

var skins = []*paint.Skin{paint.Classic, paint.Light}

func game(seed uint64, width, height int) *engine.Position {
	p, _ := played(dice(seed), width, height)
	return p
}

func mustRead(t testing.TB, picture image.Image) *screenshot.Picture {
	t.Helper()
	p, err := screenshot.Read(picture, document.Hint{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func wantExact(t testing.TB, p *screenshot.Picture, want *engine.Position) {
	t.Helper()
	if got := p.Position; got.String() != want.String() || got.OpenEdges != want.OpenEdges || len(p.Questions) > 0 {
		t.Errorf("read\n%vwith open edges %v and doubts at %v; want\n%vwith open edges %v", got, got.OpenEdges, p.Doubtful, want, want.OpenEdges)
	}
}

func wantRefusal(t *testing.T, picture image.Image, words string) {
	t.Helper()
	if p, err := screenshot.Read(picture, document.Hint{}); err == nil {
		t.Errorf("read\n%vwant an error with %q", p.Position, words)
	} else if !strings.Contains(err.Error(), words) {
		t.Errorf("got error %q, want one with %q", err, words)
	}
}

// encoded returns a picture as a JPEG file of some quality, or as a PNG file if that is 0.
func encoded(t testing.TB, picture image.Image, quality int) []byte {
	t.Helper()
	var file bytes.Buffer
	var err error
	if quality == 0 {
		err = png.Encode(&file, picture)
	} else {
		err = jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality})
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// desktop returns a screen with a noisy wallpaper and a ruled table, and with windows side by side on it.
func desktop(windows ...image.Image) *image.RGBA {
	screen := image.NewRGBA(image.Rect(0, 0, 1000, 600))
	random := rand.New(rand.NewPCG(1, 0))
	for i := range screen.Pix {
		screen.Pix[i] = [4]uint8{40, 90, 140, 255}[i%4] | uint8(random.IntN(32))
	}
	fill(screen, image.Rect(20, 400, 820, 592), color.Gray{128})
	for c := range (engine.Size{Width: 10, Height: 12}).All() {
		fill(screen, image.Rect(21, 401, 100, 416).Add(image.Pt(80*c.X, 16*c.Y)), color.Gray{192})
	}
	at := image.Pt(33, 21)
	for _, window := range windows {
		draw.Draw(screen, window.Bounds().Add(at), window, image.Point{}, draw.Src)
		at.X += window.Bounds().Dx() + 7
	}
	return screen
}

func TestReadsEveryZoomAndQuality(t *testing.T) {
	want := game(1, 12, 9)
	for _, skin := range skins {
		for _, pitch := range []float64{12, 16, 19.3, 50} {
			picture := skin.Board(want, pitch, nil)
			wantExact(t, mustRead(t, picture), want)
			wantExact(t, mustRead(t, paint.Compressed(picture, 75)), want)
		}
	}
}

func TestFindsTheBoardOnADesktop(t *testing.T) {
	want := game(2, 9, 9)
	p := mustRead(t, desktop(paint.Classic.Board(want, 16, nil)))
	wantExact(t, p, want)
	if cells := image.Rect(0, 0, 144, 144).Add(image.Pt(33+16*paint.Margin, 21+16*paint.Margin)); !p.Grid.In(cells.Inset(-1)) || !cells.Inset(1).In(p.Grid) {
		t.Errorf("the grid is at %v, want %v", p.Grid, cells)
	}
}

func TestReadsAnUntouchedBoard(t *testing.T) {
	want, _ := engine.NewPosition(engine.Beginner)
	want.TotalUnknown = true
	for _, skin := range skins {
		wantExact(t, mustRead(t, skin.Board(want, 20, nil)), want)
	}
}

// markSome puts marks on the first cells that show a square and are not on the board's border, and returns those cells.
func markSome(p *engine.Position, square engine.Square, marks map[engine.Cell]paint.Mark, add ...paint.Mark) (cells []engine.Cell) {
	for c := range p.Size.All() {
		if p.At(c) == square && len(cells) < len(add) && len(slices.Collect(p.Size.Neighbours(c))) == 8 {
			marks[c] = add[len(cells)]
			cells = append(cells, c)
		}
	}
	return cells
}

func TestMarksOnCells(t *testing.T) {
	want, layout := played(dice(2), 16, 12)
	t.Run("question marks are hidden cells", func(t *testing.T) {
		marks := map[engine.Cell]paint.Mark{}
		markSome(want, engine.Hidden, marks, paint.Question, paint.Question)
		wantExact(t, mustRead(t, paint.Classic.Board(want, 16, marks)), want)
	})
	t.Run("the mines of a lost game are hidden cells", func(t *testing.T) {
		marks, next := map[engine.Cell]paint.Mark{}, paint.Blast
		for _, c := range layout.Mines() {
			if want.At(c) == engine.Hidden {
				marks[c], next = next, paint.Mine
			}
		}
		p := mustRead(t, paint.Classic.Board(want, 16, marks))
		if wantExact(t, p, want); len(p.Warnings) != 1 {
			t.Errorf("the warnings are %q", p.Warnings)
		}
	})
	t.Run("highlights change nothing", func(t *testing.T) {
		for square := engine.Flagged; square <= 3; square++ {
			marks := map[engine.Cell]paint.Mark{}
			markSome(want, square, marks, paint.Pink)
			wantExact(t, mustRead(t, paint.Light.Board(want, 20, marks)), want)
		}
	})
	t.Run("covered cells are one question", func(t *testing.T) {
		for _, skin := range skins {
			for _, square := range []engine.Square{engine.Hidden, 0} {
				marks := map[engine.Cell]paint.Mark{}
				covered := markSome(want, square, marks, paint.Blot, paint.Blot)
				p := mustRead(t, skin.Board(want, 16, marks))
				if len(covered) != 2 || len(p.Questions) != 1 || !slices.Equal(p.Questions[0].Cells, covered) {
					t.Errorf("the questions are %v, want one about %v", p.Questions, covered)
				}
			}
		}
	})
}

func TestAPlainPatchIsNotEmptyCells(t *testing.T) {
	picture := paint.Classic.Board(game(3, 16, 12), 16, nil)
	fill(picture, image.Rect(100, 100, 150, 140), color.Gray{192})
	if middle := (engine.Cell{X: 5, Y: 5}); !slices.Contains(mustRead(t, picture).Doubtful, middle) {
		t.Errorf("cell %v is under the patch, but is not asked about", middle)
	}
}

func TestANumberThatBreaksTheRulesIsAskedAbout(t *testing.T) {
	p := game(8, 12, 9)
	p.Set(engine.Cell{}, 4)
	if doubtful := mustRead(t, paint.Classic.Board(p, 16, nil)).Doubtful; !slices.Contains(doubtful, engine.Cell{}) {
		t.Errorf("the doubtful cells are %v, want the 4 in the corner", doubtful)
	}
}

func TestASideIsOpenWhereTheBoardIsCutOrCovered(t *testing.T) {
	const pitch, size = 16, (10 + 2*paint.Margin) * 16
	for _, skin := range skins {
		whole := skin.Board(game(4, 10, 10), pitch, nil)
		for _, cut := range []int{112, 115, 120} { // the first is along a line
			for side, part := range map[engine.Edges]image.Rectangle{
				engine.Right: image.Rect(0, 0, cut, size), engine.Left: image.Rect(cut, 0, size, size),
				engine.Bottom: image.Rect(0, 0, size, cut), engine.Top: image.Rect(0, cut, size, size),
			} {
				covered := image.NewRGBA(whole.Rect)
				fill(covered, covered.Rect, color.White)
				draw.Draw(covered, part, whole, part.Min, draw.Src)
				for _, picture := range []image.Image{whole.SubImage(part), covered} {
					if got := mustRead(t, picture).Position.OpenEdges; got != side {
						t.Errorf("with only %v showing, the open edges are %v, want %v", part, got, side)
					}
				}
			}
		}
		want := game(5, 9, 9)
		whole, want.OpenEdges = skin.Board(want, 20, nil), engine.AllEdges
		wantExact(t, mustRead(t, whole.SubImage(whole.Rect.Inset(paint.Margin*20))), want)
	}
}

func TestAToolbarInTheColourOfTheFrameLeavesItsSideOpen(t *testing.T) {
	const pitch = 24
	skin := flat(0.5, 0)
	skin.Frame = 0.25
	whole := skin.Board(game(4, 10, 10), pitch, nil)
	fill(whole, image.Rect(0, (paint.Margin+7)*pitch, whole.Rect.Max.X, whole.Rect.Max.Y), skin.Shadow)
	for want, corner := range map[engine.Edges]image.Point{
		engine.Bottom: {}, engine.Bottom | engine.Left: {X: 3 * pitch}, engine.Bottom | engine.Top: {Y: 3 * pitch},
	} {
		if got := mustRead(t, whole.SubImage(image.Rectangle{corner, whole.Rect.Max})).Position.OpenEdges; got != want {
			t.Errorf("the open edges are %v, want %v", got, want)
		}
	}
}

// table paints a ruled table of nearly square cells, with a few characters in each.
func table(d paint.Dice, width, height int, text func(engine.Cell) string) image.Image {
	ink, lettering := color.RGBA{A: 255}, d.Lettering(paint.GoFonts())
	skin := &paint.Skin{Page: color.RGBA{255, 255, 255, 255}, Shadow: color.RGBA{120, 120, 120, 255}, Line: 0.04, Frame: 0.05}
	side := 24 + d.IntN(16)
	return skin.Compose(engine.Size{Width: width, Height: height}, side, func(c engine.Cell) (*image.RGBA, bool) {
		cell, characters := paint.Cell{Face: skin.Page}, text(c)
		for i, r := range characters {
			count := float64(len(characters))
			character := paint.Figure{{Shape: lettering.Shape(r), Colour: ink}}
			cell.Figure = append(cell.Figure, character.Placed(1/count, (float64(i)-(count-1)/2)*0.8/count, 0)...)
		}
		return skin.Tile(cell, side), true
	})
}

func TestRefusesOtherGrids(t *testing.T) {
	for seed := range uint64(4) {
		d := dice(seed)
		sudoku := func(c engine.Cell) string {
			if d.Chance(0.25 + float64(seed)/4) {
				return string('1' + rune(c.Y*3+c.Y/3+c.X)%9)
			}
			return ""
		}
		calendar := func(c engine.Cell) string {
			if day := 7*c.Y + c.X + 1 - int(seed); day >= 1 && day <= 31 {
				return strconv.Itoa(day)
			}
			return ""
		}
		spreadsheet := func(c engine.Cell) string {
			if c.X < 6 && d.Chance(float64(seed)/4) {
				return strconv.Itoa(1 + d.IntN(3))
			}
			return ""
		}
		wantRefusal(t, table(d, 9, 9, sudoku), "board")
		wantRefusal(t, table(d, 7, 6, calendar), "board")
		wantRefusal(t, table(d, 12, 10, spreadsheet), "board")

		chess := &paint.Skin{Page: d.Colour(color.RGBA{}, 0), Chequer: d.Between(30, 110)}
		wantRefusal(t, chess.Compose(engine.Size{Width: 8, Height: 8}, 36, func(c engine.Cell) (*image.RGBA, bool) {
			square := paint.Cell{Face: color.RGBA{240, 217, 181, 255}}
			if piece := d.Mine(square.Face); seed > 0 && (c.Y < 2 || c.Y > 5) {
				square.Figure = piece
			}
			return chess.Tile(square, 36), true
		}), "board")
	}
}

func TestRefusesAnythingButOneBoard(t *testing.T) {
	p := game(6, 12, 12)
	wantRefusal(t, desktop(), "no board")
	wantRefusal(t, image.NewGray(image.Rect(0, 0, 1, 1)), "no board")
	noise := image.NewGray(image.Rect(0, 0, 400, 300))
	rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	wantRefusal(t, noise, "no board")
	wantRefusal(t, desktop(paint.Classic.Board(p, 16, nil), paint.Light.Board(game(7, 9, 9), 22, nil)), "more than one board")
	wantRefusal(t, paint.Classic.Board(p, 5, nil), "12 or more pixels")
}

// withSegment returns a JPEG file with a segment put after its first marker.
func withSegment(file []byte, marker byte, content string) []byte {
	return slices.Concat(file[:2], []byte{0xff, marker, 0, byte(len(content) + 2)}, []byte(content), file[2:])
}

func TestAJPEGIsTurnedUpright(t *testing.T) {
	want := game(9, 10, 8)
	upright := paint.Classic.Board(want, 20, nil)
	for orientation, turn := range map[byte]func(image.Image) *image.NRGBA{2: imaging.FlipH, 3: imaging.Rotate180, 6: imaging.Rotate90, 8: imaging.Rotate270} {
		// The TIFF header, and a directory with the one tag 0x112.
		exif := "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00"
		p, err := screenshot.ReadFile(withSegment(encoded(t, turn(upright), 90), 0xe1, exif), document.Options{})
		if err != nil {
			t.Fatal(err)
		}
		wantExact(t, p, want)
	}
}

func TestAJPEGIsRefusedFromItsHeader(t *testing.T) {
	for words, change := range map[string]func(frame []byte){
		"65535 by 65535 pixels": func(frame []byte) { copy(frame[5:], "\xff\xff\xff\xff") },
		"subsampling":           func(frame []byte) { frame[11] = 0x31 }, // three samples of brightness to one of colour
	} {
		file := encoded(t, image.NewRGBA(image.Rect(0, 0, 8, 8)), 50)
		change(file[bytes.Index(file, []byte{0xff, 0xc0}):])
		if _, err := screenshot.Decode(file); err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "damaged") {
			t.Errorf("got error %v, want one with %q", err, words)
		}
	}
}

// FuzzRead crops a board and draws grey boxes on it. Damaging a file instead would mostly test the decoders.
func FuzzRead(f *testing.F) {
	whole := paint.Classic.Board(game(9, 9, 9), 12, nil)
	f.Add(uint8(0), uint8(0), uint8(255), uint8(255), []byte{})
	f.Add(uint8(24), uint8(30), uint8(140), uint8(90), []byte{40, 40, 90, 44, 0, 60, 0, 64, 200, 255})
	f.Fuzz(func(t *testing.T, left, top, right, bottom uint8, boxes []byte) {
		picture := &image.RGBA{Pix: slices.Clone(whole.Pix), Stride: whole.Stride, Rect: whole.Rect}
		for b := boxes; len(b) >= 5; b = b[5:] {
			fill(picture, image.Rect(int(b[0]), int(b[1]), int(b[2]), int(b[3])), color.Gray{b[4]})
		}
		p, err := screenshot.Read(picture.SubImage(image.Rect(int(left), int(top), int(right), int(bottom))), document.Hint{})
		if err != nil {
			return
		}
		if err := p.Position.Check(); err != nil {
			t.Error(err)
		}
		for _, c := range p.Doubtful {
			if !p.Position.Size.Contains(c) {
				t.Errorf("cell %v is off the board", c)
			}
		}
	})
}

// BenchmarkRead times the whole job, from a file's bytes to the position.
func BenchmarkRead(b *testing.B) {
	onScreen := func(width, height int, window image.Image, at image.Point) image.Image {
		screen := image.NewRGBA(image.Rect(0, 0, width, height))
		draw.Draw(screen, screen.Rect, desktop(), image.Point{}, draw.Src)
		draw.Draw(screen, window.Bounds().Add(at), window, image.Point{}, draw.Src)
		return screen
	}
	expert, tall, largest := game(1, 30, 16), game(1, 11, 20), game(1, 200, 200)
	phone := onScreen(1080, 2400, paint.Light.Board(tall, 90, nil), image.Pt(-135, 160))
	for _, c := range []struct {
		name    string
		want    *engine.Position
		picture func() image.Image
		quality int
	}{
		{"phone.png", tall, func() image.Image { return phone }, 0},
		{"phone.jpg", tall, func() image.Image { return phone }, 85},
		{"desktop.png", expert, func() image.Image {
			return onScreen(1920, 1080, paint.Classic.Board(expert, 24, nil), image.Pt(900, 500))
		}, 0},
		{"largest.png", largest, func() image.Image { return paint.Classic.Board(largest, 29, nil) }, 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			file := encoded(b, c.picture(), c.quality)
			watch := clock.Start()
			for b.Loop() {
				p, err := screenshot.ReadFile(file, document.Options{})
				if err != nil {
					b.Fatal(err)
				}
				wantExact(b, p, c.want)
			}
			_, cpu := watch.Lap()
			b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "cpu-ms/op")
		})
	}
}
