package notation_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/internal/random"
)

// randomGame plays at random, with flags right and wrong, on a board that may be as narrow as one cell.
func randomGame(t *testing.T, index uint64) *engine.Game {
	stream := random.New(1, index)
	size := engine.Size{Width: 1 + stream.Below(12), Height: 1 + stream.Below(12)}
	var mines []engine.Cell
	density := stream.Float64() * stream.Float64()
	for c := range size.All() {
		if stream.Float64() < density {
			mines = append(mines, c)
		}
	}
	layout, err := engine.NewLayout(size.Width, size.Height, mines)
	g := new(engine.Game)
	if err := errors.Join(err, g.Load(layout, engine.Rule(stream.Below(4)))); err != nil {
		t.Fatal(err)
	}
	for range stream.Below(size.Cells()) {
		if c := size.Cell(stream.Below(size.Cells())); stream.Below(3) == 0 {
			g.Flag(c)
		} else if !layout.IsMine(c) || stream.Below(20) == 0 {
			g.Reveal(c)
		}
	}
	return g
}

// checkRoundTrip writes a document, reads it back, and holds Write to its word: all that it did not report as lost
// is still there.
func checkRoundTrip(t *testing.T, d *notation.Document, format notation.Format) {
	t.Helper()
	var data bytes.Buffer
	lost, err := notation.Write(&data, d, format)
	if err != nil {
		t.Fatalf("%s as %s: %v", describe(d), format, err)
	}
	again := read(t, data.String(), notation.WithMines(d.Position.Size.Mines))
	if format == notation.JSMinesweeper {
		// This dialect reads back as .mine. It holds no wrong flag, so with every mine flagged it is a plain position.
		if slices.Contains(lost, "the flags on safe cells") {
			lost = append(lost, "the open cells and flags")
		}
		format = notation.Mine
		if !strings.Contains(data.String(), "?") {
			lost = append(lost, "where the mines are")
		}
	}
	for part, kept := range map[string]bool{
		"the format":               again.Format == format,
		"the size":                 again.Position.Size == d.Position.Size,
		"where the mines are":      d.Layout == nil || again.Layout != nil && slices.Equal(again.Layout.Mined, d.Layout.Mined),
		"the open cells and flags": document.StartsAfresh(d) || document.StartsAfresh(again) && d.Game == nil && d.Start != nil || sameBoard(again, d),
		"the first click":          d.Start == nil || again.Start != nil && *again.Start == *d.Start,
	} {
		if !kept && !slices.Contains(lost, part) {
			t.Fatalf("%s as %s changes %s:\n%s\nreads as %s", describe(d), format, part, &data, describe(again))
		}
	}
}

// sameBoard compares positions. A replay cannot take a flag off once its game is over, so it may have more.
func sameBoard(got, want *notation.Document) bool {
	return slices.EqualFunc(got.Position.Squares, want.Position.Squares, func(g, w engine.Square) bool {
		return g == w || got.Replay != nil && g == engine.Flagged && w == engine.Hidden
	})
}

func TestEveryFormatRoundTrips(t *testing.T) {
	for index := range uint64(300) {
		g := randomGame(t, index)
		saved := convert(t, &notation.Document{Position: g.Position(), Game: g}, notation.Save)
		for _, format := range notation.Writable() {
			if format != notation.BoardList || saved.Start != nil {
				checkRoundTrip(t, saved, format)
			}
			if format != notation.BoardList {
				checkRoundTrip(t, &notation.Document{Position: g.Position(), Layout: g.Layout()}, format)
			}
		}
		for _, format := range []notation.Format{notation.Mine, notation.AnalysisLink, notation.Minesweepr, notation.Board} {
			checkRoundTrip(t, &notation.Document{Position: g.Position()}, format)
		}
	}
}

func TestRowsThatLookLikeAnotherFormatRoundTrip(t *testing.T) {
	for _, text := range []string{"5x1x2\n1H2H1", "11x1x2\n1H1H1111111", "4x2x0\n1111\n1111", "5x2x2\n5H1H2\nHHHHH"} {
		checkRoundTrip(t, read(t, text), notation.Minesweepr)
	}
}

func TestWriteSaysWhatIsLost(t *testing.T) {
	for _, test := range []struct {
		text   string
		format notation.Format
		want   string
	}{
		{sampleSave, notation.Save, ""},
		{strings.Replace(sampleSave, "safe", "opening", 1), notation.RAWVF, "the first-click rule"},
		{sampleSave, notation.Mine, "the first click; the moves"},
		{sampleSave, notation.BoardList, "the open cells and flags; the moves"},
		{sampleAVF(), notation.RAWVF, ""},
		{sampleAVF(), notation.Save, "the mouse's path"},
		{sampleAVF(), notation.MBF, "the first click; the moves; the times; the mouse's path"},
		{"4x3x2\n01Mh\n012h\n001m", notation.Board, ""},
		{"4x3x2\n01Mh\n012h\n001m", notation.Hex, "the open cells and flags"},
		{"4x3x2\n01Mh\n012h\n001m", notation.Minesweepr, "the mine total; where the mines are"},
		{"4x3x2 0,0 001000000001", notation.Save, ""},
		{"4x3x2 0,0 001000000001 # no-guess uniform", notation.Tatham, "the first-click rule; the note that the board needs no guess"},
		{"?b=43&m=408", notation.MBF, ""},
		{"1x1x1\nM", notation.Save, "the open cells and flags"},
	} {
		lost, err := notation.Write(io.Discard, read(t, test.text), test.format)
		if got := strings.Join(lost, "; "); err != nil || got != test.want {
			t.Errorf("%.20q as %s loses %q, with error %v; want %q", test.text, test.format, got, err, test.want)
		}
	}
}

func TestOnlyASavedGameSaysThatTheMinesWereInView(t *testing.T) {
	d := read(t, sampleSave)
	d.Game.MarkMinesInView()
	for format, want := range map[notation.Format]bool{notation.Save: false, notation.RAWVF: true} {
		if lost, err := notation.Write(io.Discard, d, format); err != nil || slices.Contains(lost, "the note that the player could see the mines") != want {
			t.Errorf("%s loses %q, with error %v", format, lost, err)
		}
	}
}

func TestWriteRefuses(t *testing.T) {
	var undealt engine.Game
	if err := undealt.Deal(engine.Beginner, engine.Safe, 1, 0); err != nil {
		t.Fatal(err)
	}
	board := read(t, "?b=43&m=408")
	for _, test := range []struct {
		d      *notation.Document
		format notation.Format
		want   string
	}{
		{board, notation.AVF, "not a format that can be written"},
		{board, notation.BoardList, notation.ErrNoStart.Error()},
		{read(t, "1x1x1\nH"), notation.MBF, notation.ErrNoLayout.Error()},
		{read(t, "1x1x1\nH"), notation.Save, notation.ErrNoLayout.Error()},
		{read(t, "?b=256003"), notation.Hex, "limit is 255 a side"},
		{read(t, "?b=40000003"), notation.AnalysisLink, "limit is 3843 a side"},
		{read(t, "2x1x1\n0m"), notation.Save, "cell 0,0 shows 0"},
		{read(t, `{"board": "..1", "total_mines": 1}`), notation.Mine, "would pass for a map"},
		{&notation.Document{Game: &undealt}, notation.MBF, "no mines yet"},
		{&notation.Document{}, notation.Mine, "holds no position"},
		{&notation.Document{Game: new(engine.Game)}, notation.Save, "too small"},
		{&notation.Document{Layout: &engine.Layout{Size: engine.Expert}}, notation.Mine, "does not fit"},
		{&notation.Document{Layout: board.Layout, Position: undealt.Position()}, notation.Board, "is of board 9x9x10"},
		{&notation.Document{Layout: board.Layout, Start: &engine.Cell{X: 4}}, notation.BoardList, "is off board"},
	} {
		var data bytes.Buffer
		if _, err := notation.Write(&data, test.d, test.format); err == nil || !strings.Contains(err.Error(), test.want) || data.Len() > 0 {
			t.Errorf("%s: wrote %d bytes, with error %v; want %q", test.format, data.Len(), err, test.want)
		}
	}
}

func TestTheBoardComesOutOfAReplay(t *testing.T) {
	d := read(t, sampleAVF())
	if got := write(t, d, notation.Mine); got != "4x5x4\nhhhm\nhhhh\nhhhh\nmhhh\nmhhm\n" {
		t.Errorf("got %q", got)
	}
	if g := convert(t, d, notation.Save).Game; g.State() != engine.Won || len(g.Moves()) != 3 || g.FlagCount() != 1 {
		t.Errorf("the saved game is %v after %v", g.State(), g.Moves())
	}
}
