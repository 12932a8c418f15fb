package screenshot

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/paint"
)

var skins = map[string]paint.Skin{"classic": paint.Classic, "light": paint.Light}

// played returns a half-played position that shows every digit, and a flag on about half the mines. Its size has no mines.
func played(width, height int, seed uint64) *engine.Position {
	random := rand.New(rand.NewPCG(seed, 0))
	size := engine.Size{Width: width, Height: height}
	layout := &engine.Layout{Size: size, Mined: make([]bool, size.Cells())}
	for i := range layout.Mined {
		layout.Mined[i] = random.IntN(7) == 0
	}
	// Each block of three by three cells at the top left holds one of the digits.
	var planted []engine.Cell
	for digit := 1; digit <= 8; digit++ {
		centre := engine.Cell{X: 1 + digit%3*3, Y: 1 + digit/3*3}
		for i, c := range slices.Collect(size.Neighbours(centre)) {
			layout.Mined[size.Index(c)] = i < digit
		}
		layout.Mined[size.Index(centre)] = false
		planted = append(planted, centre)
	}
	layout.Size.Mines = len(layout.Mines())
	var game engine.Game
	if err := game.Load(layout, engine.None); err != nil {
		panic(err)
	}
	for c := range size.All() {
		if chosen := random.IntN(2) == 0; layout.IsMine(c) && chosen {
			game.Flag(c)
		} else if !layout.IsMine(c) && chosen || slices.Contains(planted, c) {
			game.Reveal(c)
		}
	}
	return &engine.Position{Size: size, Squares: game.Position().Squares}
}

// encoded returns a picture as a JPEG file of some quality, or as a PNG file if that is 0.
func encoded(t testing.TB, picture image.Image, quality int) []byte {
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

func readFile(data []byte) (*Board, error) {
	picture, err := Decode(data)
	if err != nil {
		return nil, err
	}
	return Read(picture)
}

func mustRead(t testing.TB, picture image.Image) *Board {
	t.Helper()
	board, err := Read(picture)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func wantExact(t testing.TB, board *Board, want *engine.Position) {
	t.Helper()
	if board.Position.String() != want.String() || len(board.Unclear)+len(board.Impossible) > 0 {
		t.Errorf("read\n%v unclear at %v and impossible at %v, want\n%v", board.Position, board.Unclear, board.Impossible, want)
	}
}

func wantRefusal(t *testing.T, picture image.Image, words string) {
	t.Helper()
	if board, err := Read(picture); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %+v and error %v, want an error with %q", board, err, words)
	}
}

func fill(picture *image.RGBA, area image.Rectangle, grey uint8) {
	draw.Draw(picture, area, image.NewUniform(color.Gray{Y: grey}), image.Point{}, draw.Src)
}

// desktop returns a screen with a noisy wallpaper and a ruled table, and with windows side by side on it.
func desktop(windows ...image.Image) *image.RGBA {
	screen := image.NewRGBA(image.Rect(0, 0, 1000, 600))
	random := rand.New(rand.NewPCG(1, 0))
	for i := range screen.Pix {
		screen.Pix[i] = [4]uint8{40, 90, 140, 255}[i%4] | uint8(random.IntN(32))
	}
	fill(screen, image.Rect(20, 400, 820, 592), 128)
	for c := range (engine.Size{Width: 10, Height: 12}).All() {
		fill(screen, image.Rect(21, 401, 100, 416).Add(image.Pt(80*c.X, 16*c.Y)), 192)
	}
	at := image.Pt(33, 21)
	for _, window := range windows {
		draw.Draw(screen, window.Bounds().Add(at), window, image.Point{}, draw.Src)
		at.X += window.Bounds().Dx() + 7
	}
	return screen
}

func TestReadsEveryZoomAndQuality(t *testing.T) {
	for name, skin := range skins {
		for seed, pitch := range []float64{12, 13.6, 16, 20.4, 27.5, 48} {
			want := played(12, 9, uint64(seed))
			picture := skin.Board(want, pitch, nil)
			for _, quality := range []int{0, 90, 70} {
				t.Run(fmt.Sprintf("%s at %v pixels, quality %d", name, pitch, quality), func(t *testing.T) {
					board, err := readFile(encoded(t, picture, quality))
					if err != nil {
						t.Fatal(err)
					}
					wantExact(t, board, want)
					if board.Lost || board.Unframed || len(board.Unspread) > 0 {
						t.Errorf("an ordinary picture has a remark: %+v", board)
					}
				})
			}
		}
	}
}

func TestFindsTheBoardOnADesktop(t *testing.T) {
	want := played(9, 9, 1)
	board := mustRead(t, desktop(paint.Classic.Board(want, 16, nil)))
	wantExact(t, board, want)
	cells := image.Rect(0, 0, 9*16, 9*16).Add(image.Pt(33+paint.Margin*16, 21+paint.Margin*16))
	if !board.Bounds.In(cells.Inset(-1)) || !cells.Inset(1).In(board.Bounds) {
		t.Errorf("the cells are at %v, want %v", board.Bounds, cells)
	}
}

func TestReadsAnUntouchedBoard(t *testing.T) {
	want := &engine.Position{Size: engine.Size{Width: 9, Height: 9}, Squares: slices.Repeat([]engine.Square{engine.Hidden}, 81)}
	for _, skin := range skins {
		wantExact(t, mustRead(t, skin.Board(want, 14, nil)), want)
	}
}

// Blurred digits darken their own rims. That must not make the rim of an empty cell look like a highlight.
func TestAnEmptyCellIsNotRaisedBesideDarkDigits(t *testing.T) {
	face := colour{grey: 185}
	digit := look{face: colour{grey: 160}, mean: colour{grey: 125, blue: 30}, centre: 110, highlight: 165}
	empty := look{face: face, mean: face, centre: face.grey, highlight: face.grey, outlined: true}
	for i := range empty.grey {
		empty.grey[i] = float32(face.grey)
	}
	skin, _ := learnSkin([]look{digit, digit, empty, empty, empty})
	if got := skin.classify(&empty); got != (verdict{square: 0}) {
		t.Errorf("an empty cell is read as %+v", got)
	}
}

// markSome puts marks on the first cells that show a square, and returns those cells.
func markSome(p *engine.Position, square engine.Square, marks map[engine.Cell]paint.Mark, add ...paint.Mark) (cells []engine.Cell) {
	for c := range p.Size.All() {
		if p.At(c) == square && len(cells) < len(add) {
			marks[c] = add[len(cells)]
			cells = append(cells, c)
		}
	}
	return cells
}

func TestMarksOnCells(t *testing.T) {
	want := played(16, 12, 2)
	t.Run("question marks are hidden cells", func(t *testing.T) {
		marks := map[engine.Cell]paint.Mark{}
		markSome(want, engine.Hidden, marks, paint.Question, paint.Question)
		board := mustRead(t, paint.Classic.Board(want, 16, marks))
		wantExact(t, board, want)
		if board.Lost {
			t.Error("a question mark was taken for a mine")
		}
	})
	t.Run("the mines of a lost game are hidden cells", func(t *testing.T) {
		for _, mark := range []paint.Mark{paint.Mine, paint.Blast, paint.CrossedMine} {
			marks := map[engine.Cell]paint.Mark{}
			markSome(want, engine.Hidden, marks, mark)
			board := mustRead(t, paint.Classic.Board(want, 16, marks))
			wantExact(t, board, want)
			if !board.Lost {
				t.Errorf("mark %d does not show the game to be lost", mark)
			}
		}
	})
	t.Run("highlights change nothing", func(t *testing.T) {
		marks := map[engine.Cell]paint.Mark{}
		for square := engine.Flagged; square <= 6; square++ {
			markSome(want, square, marks, paint.Pink)
		}
		wantExact(t, mustRead(t, paint.Light.Board(want, 20, marks)), want)
	})
	t.Run("a covered cell is unclear", func(t *testing.T) {
		for _, skin := range skins {
			for _, square := range []engine.Square{engine.Hidden, 0, 3} {
				marks := map[engine.Cell]paint.Mark{}
				covered := markSome(want, square, marks, paint.Blot)
				if board := mustRead(t, skin.Board(want, 16, marks)); len(covered) != 1 || !slices.Equal(board.Unclear, covered) {
					t.Errorf("the unclear cells are %v, want %v", board.Unclear, covered)
				}
			}
		}
	})
}

func TestAPlainPatchIsNotEmptyCells(t *testing.T) {
	picture := paint.Classic.Board(played(16, 12, 3), 16, nil)
	fill(picture, image.Rect(100, 100, 150, 140), 192)
	if middle := (engine.Cell{X: 5, Y: 5}); !slices.Contains(mustRead(t, picture).Unclear, middle) {
		t.Errorf("cell %v is under the patch, but is not unclear", middle)
	}
}

func TestAFlagUnderThePointerIsUnclear(t *testing.T) {
	p := played(16, 12, 3)
	flag := p.Size.Cell(slices.Index(p.Squares, engine.Flagged))
	picture := paint.Classic.Board(p, 24, nil)
	corner := image.Pt(flag.X+paint.Margin, flag.Y+paint.Margin).Mul(24)
	fill(picture, image.Rect(4, 4, 20, 18).Add(corner), 192) // only the flag's foot still shows
	if board := mustRead(t, picture); !slices.Equal(board.Unclear, []engine.Cell{flag}) {
		t.Errorf("the unclear cells are %v, want %v", board.Unclear, flag)
	}
}

func TestRefusesPartOfABoard(t *testing.T) {
	for _, skin := range skins {
		whole := skin.Board(played(16, 16, 4), 16, nil)
		size := whole.Rect.Dx()
		for _, cut := range []int{160, 163, 168, 173} { // the first is along a line
			for side, part := range map[string]image.Rectangle{
				"right": image.Rect(0, 0, cut, size), "left": image.Rect(cut, 0, size, size),
				"bottom": image.Rect(0, 0, size, cut), "top": image.Rect(0, cut, size, size),
			} {
				wantRefusal(t, whole.SubImage(part), "cut off or covered at the "+side)
			}
		}
		fill(whole, image.Rect(168, 0, size, size), 255)
		wantRefusal(t, whole, "cut off or covered at the right")
	}
}

func TestReadsABoardCroppedToItsCells(t *testing.T) {
	want := played(9, 9, 5)
	for _, skin := range skins {
		whole := skin.Board(want, 20, nil)
		board := mustRead(t, whole.SubImage(whole.Rect.Inset(paint.Margin*20)))
		wantExact(t, board, want)
		if !board.Unframed {
			t.Error("the missing frame is not noted")
		}
	}
}

func TestRefusesAnythingButOneKnownBoard(t *testing.T) {
	p := played(12, 12, 6)
	dark, green := paint.Classic, paint.Classic
	dark.Hidden, dark.Open, dark.Shadow = color.RGBA{70, 76, 84, 255}, color.RGBA{56, 64, 72, 255}, color.RGBA{30, 34, 40, 255}
	green.Hidden, green.Open = color.RGBA{170, 215, 81, 255}, color.RGBA{229, 194, 159, 255}

	wantRefusal(t, desktop(), "no board")
	wantRefusal(t, image.NewGray(image.Rect(0, 0, 1, 1)), "no board")
	noise := image.NewGray(image.Rect(0, 0, 400, 300))
	rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	wantRefusal(t, noise, "no board")
	wantRefusal(t, desktop(paint.Classic.Board(p, 16, nil), paint.Light.Board(played(9, 9, 7), 22, nil)), "more than one board")
	wantRefusal(t, dark.Board(p, 24, nil), "unknown skin")
	wantRefusal(t, green.Board(p, 24, nil), "unknown skin")
	wantRefusal(t, paint.Classic.Board(p, 8, nil), "only 8 pixels wide")
	wantRefusal(t, paint.Classic.Board(p, 5, nil), "12")
}

func TestChecksTheRules(t *testing.T) {
	p := played(12, 9, 8)
	if board := mustRead(t, paint.Classic.Board(p, 16, nil)); board.FewestMines < 8 || board.MostMines < board.FewestMines || board.MostMines > 90 {
		t.Errorf("the bounds on the mine total are %d and %d", board.FewestMines, board.MostMines)
	}
	corner := engine.Cell{}
	p.Set(corner, 4)
	if board := mustRead(t, paint.Classic.Board(p, 16, nil)); !slices.Contains(board.Impossible, corner) {
		t.Errorf("the impossible numbers are %v, want the 4 in the corner", board.Impossible)
	}
	besideTheEight := engine.Cell{X: 7, Y: 6}
	p.Set(besideTheEight, 0)
	p.Set(engine.Cell{X: 8, Y: 6}, engine.Hidden)
	if board := mustRead(t, paint.Classic.Board(p, 16, nil)); !slices.Contains(board.Unspread, besideTheEight) {
		t.Errorf("the empty cells beside hidden ones are %v, want %v", board.Unspread, besideTheEight)
	}
}

func TestRefusesALargePictureFromItsHeader(t *testing.T) {
	file := encoded(t, image.NewGray(image.Rect(0, 0, 8, 8)), 50)
	frame := bytes.Index(file, []byte{0xff, 0xc0})
	copy(file[frame+5:], []byte{0xff, 0xff, 0xff, 0xff}) // the height and the width
	if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), "65535 by 65535 pixels") {
		t.Errorf("got error %v", err)
	}
}

// FuzzRead crops a board and draws grey boxes on it. Damaging a file instead would mostly test the decoders.
func FuzzRead(f *testing.F) {
	whole := paint.Classic.Board(played(9, 9, 9), 12, nil)
	f.Add(uint8(0), uint8(0), uint8(255), uint8(255), []byte{})
	f.Add(uint8(24), uint8(30), uint8(140), uint8(90), []byte{40, 40, 90, 44, 0, 60, 0, 64, 200, 255})
	f.Fuzz(func(t *testing.T, left, top, right, bottom uint8, boxes []byte) {
		picture := &image.RGBA{Pix: slices.Clone(whole.Pix), Stride: whole.Stride, Rect: whole.Rect}
		for b := boxes; len(b) >= 5; b = b[5:] {
			fill(picture, image.Rect(int(b[0]), int(b[1]), int(b[2]), int(b[3])), b[4])
		}
		board, err := Read(picture.SubImage(image.Rect(int(left), int(top), int(right), int(bottom))))
		if err != nil {
			return
		}
		if err := board.Position.Check(); err != nil {
			t.Error(err)
		}
		for _, c := range slices.Concat(board.Unclear, board.Impossible, board.Unspread) {
			if !board.Position.Size.Contains(c) {
				t.Errorf("cell %v is off the board", c)
			}
		}
	})
}

// BenchmarkExpert times the whole job, from a file's bytes to the position.
func BenchmarkExpert(b *testing.B) {
	want := played(30, 16, 1)
	window := paint.Classic.Board(want, 24, nil)
	screen := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
	draw.Draw(screen, screen.Rect, desktop(), image.Point{}, draw.Src)
	draw.Draw(screen, window.Rect.Add(image.Pt(900, 500)), window, image.Point{}, draw.Src)
	for _, c := range []struct {
		name string
		file []byte
	}{
		{"window.png", encoded(b, window, 0)}, {"window.jpg", encoded(b, window, 80)},
		{"desktop.png", encoded(b, screen, 0)}, {"desktop.jpg", encoded(b, screen, 80)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				board, err := readFile(c.file)
				if err != nil {
					b.Fatal(err)
				}
				wantExact(b, board, want)
			}
		})
	}
}
