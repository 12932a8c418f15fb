package notation

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/grid"
	"github.com/sapper/sapper/engine/notation/internal/layouts"
	"github.com/sapper/sapper/engine/notation/internal/links"
	"github.com/sapper/sapper/engine/notation/internal/positions"
	"github.com/sapper/sapper/engine/notation/internal/recording"
	"github.com/sapper/sapper/engine/notation/internal/screenshot"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

type (
	line    = textline.Line
	options = document.Options
)

// maxLineSize leaves room for the largest board. JSON and board lists may have longer lines.
const maxLineSize = 5 << 20

// scan tells a file's format and reads it. The boards of a list go to eachListed, and all else to each. Unless
// it fails, it calls one of them at least once.
func scan(r io.Reader, o options, each document.Sink, eachListed layouts.ListSink) error {
	// readIfList reports whether some bytes start a board list, and if so reads all of it from a source.
	readIfList := func(start []byte, source io.Reader) (bool, error) {
		head := layouts.ListHead(textline.Scan(bytes.NewReader(start)))
		if head == nil || !textline.IsText(start) {
			return false, nil
		} else if err := checkOneKind(head); err != nil {
			return true, err
		}
		return true, layouts.ScanList(textline.Scan(source), eachListed)
	}
	source := bufio.NewReaderSize(r, 1<<16)
	start, err := source.Peek(source.Size())
	if err != nil && err != io.EOF {
		return err
	}
	if isList, err := readIfList(start, source); isList {
		return err
	}
	data, err := readWhole(source)
	if err != nil {
		return err
	}
	// A board's bytes may happen to look like text, but text is never a well-formed board.
	if layout, err := recording.Board(data); err == nil {
		return each(document.OfLayout(MBF, layout))
	}
	if IsPicture(data) {
		return each.One(screenshot.Document(data, o))
	}
	if !textline.IsText(data) {
		return readBinary(data, each)
	}
	if len(data) > len(start) { // a list may start after a very long comment
		if isList, err := readIfList(data, bytes.NewReader(data)); isList {
			return err
		}
	}
	text, err := textline.ReadPage(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return readText(text, o, limited(each))
}

// limited refuses documents once they total too many cells.
func limited(each document.Sink) document.Sink {
	cells := 0
	return func(d *Document) error {
		if cells += max(d.Position.Size.Cells(), recording.MinCells); cells > recording.MaxCells {
			return recording.ErrTooManyGames
		}
		return each(d)
	}
}

// lookalikes are the files that people most often hand over in place of a game, by a pattern for their first bytes.
var lookalikes = []struct{ start, what string }{
	{"\x1f\x8b\x08", "a gzip archive: unpack it first"},
	{"PK\x03\x04", "a ZIP archive: unpack it first, or save a spreadsheet as CSV"},
	{"GIF8", "a GIF picture" + saveAsPNG},
	{"BM", "a BMP picture" + saveAsPNG},
	{"II*\x00", "a TIFF picture" + saveAsPNG},
	{"MM\x00*", "a TIFF picture" + saveAsPNG},
	{"\xff\x0a", "a JPEG XL picture" + saveAsPNG},
	{"????JXL ", "a JPEG XL picture" + saveAsPNG},
	{"RIFF????WEBP", "a WebP picture" + saveAsPNG},
	{"????ftypavi", "an AVIF picture" + saveAsPNG},
	{"????ftyphe", "a HEIC picture" + saveAsPNG},
	{"????ftypm?f1", "a HEIC or AVIF picture" + saveAsPNG},
	{"????ftyp", aVideo}, {"RIFF", aVideo}, {"\x1a\x45\xdf\xa3", aVideo},
}

const saveAsPNG, aVideo = ": save it as a PNG first", "a video: save a picture of it as a PNG first"

// readBinary reads replays. They have few marks to tell them by, so a file is named as something else only if it is
// no sound replay.
func readBinary(data []byte, each document.Sink) error {
	found := false
	err := recording.ReadBinary(data, func(d *Document) error {
		found = true
		return each(d)
	})
	for _, other := range lookalikes {
		matches := func(want, got byte) bool { return want == '?' || want == got }
		if !found && slices.EqualFunc([]byte(other.start), data[:min(len(data), len(other.start))], matches) {
			return errors.New("it is " + other.what)
		}
	}
	return err
}

// readText tries the formats with the clearest marks first.
func readText(text textline.Page, o options, each document.Sink) error {
	lines := text.Lines
	if len(lines) == 0 {
		return errors.New("it is empty")
	}
	marks, err := textline.MarksOf(lines)
	if err != nil {
		return err
	}
	marked := document.Sink(func(d *Document) error { return each.One(d, marks.Apply(d)) })
	// Any text may follow the rows of a .mine file, so other formats must show themselves above it.
	above := lines
	mineAt, hasRows := positions.FindMine(lines)
	if hasRows {
		above = lines[:mineAt]
	}
	find := func(match func(line) bool) int { return slices.IndexFunc(textline.Top(above), match) }
	if find(positions.MarksMetasweeper) >= 0 {
		return marked.One(positions.ReadMetasweeper(lines))
	}
	if at := find(links.StartsTathamSave); at >= 0 {
		return marked.One(links.ReadTathamSave(lines[at:]))
	}
	if at := find(positions.StartsJSON); at >= 0 {
		return each.One(positions.ReadJSON(lines[at:], marks, o))
	}
	if at := slices.IndexFunc(lines, func(l line) bool { return len(l.Text) > maxLineSize }); at >= 0 {
		return lines[at].Errorf("it is longer than the limit of %d MiB", maxLineSize>>20)
	}
	if recording.IsRAWVF(above) {
		return marked.One(recording.ReadRAWVF(lines))
	}
	if err := checkOneKind(lines); err != nil {
		return err
	}
	switch hasLinks := find(links.Has) >= 0; {
	case hasRows || mineAt >= 0 && !hasLinks && !slices.ContainsFunc(lines, layouts.IsHexBoard):
		return positions.ReadMine(text, mineAt, o, each)
	case hasLinks:
		return links.Read(lines, o, marked)
	case layouts.IsHex(lines):
		return layouts.ReadHex(lines, marked)
	case len(lines) > textline.MaxTitle && find(isRow) < 0:
		return unknownText(lines)
	}
	d, err := positions.ReadGrid(grid.Text{Lines: text.Untrimmed}, marks, o)
	if err == grid.ErrNoGrid {
		return unknownText(lines)
	}
	return each.One(d, err)
}

func isRow(l line) bool {
	_, ok := grid.Row(l.Text)
	return ok
}

// checkOneKind refuses a text that holds games in two formats. The reader of either would take the other's for words.
func checkOneKind(lines []line) error {
	first := func(match func(line) bool) int {
		return slices.IndexFunc(lines, func(l line) bool { return l.Text[0] != '#' && match(l) })
	}
	rows := positions.FindRows(lines)
	if at, hasRows := positions.FindMine(lines); hasRows {
		rows = at
	}
	kinds := map[int]string{
		rows: "rows of cells", first(links.Has): "a link or a game ID",
		first(layouts.IsListLine): "a board of a list", first(layouts.IsHexBoard): "a board in hexadecimal",
	}
	delete(kinds, -1)
	if at := slices.Sorted(maps.Keys(kinds)); len(at) > 1 {
		return lines[at[1]].Errorf("this is %s, but line %d has %s: keep each format in a file of its own",
			kinds[at[1]], lines[at[0]].Number, kinds[at[0]])
	}
	return nil
}

// unknownText says what it can of text that is in no format.
func unknownText(lines []line) error {
	has := func(part string) bool {
		return slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.Text, part) })
	}
	switch {
	case !slices.ContainsFunc(lines, func(l line) bool { return l.Text[0] != '#' }):
		return errors.New("it holds only comments")
	case has("minesweeper.online/"):
		return errors.New("a minesweeper.online link holds only a game's number: export the game as RAWVF or as a b=, m= link")
	case has("board=") && has("seed="):
		return errors.New("the link holds only a seed of another program's generator: export the board itself")
	case len(lines) == 1 && links.IsAddress(lines[0].Text):
		return errors.New("the link spells out no board or position, and links are never fetched")
	}
	return lines[0].Errorf("%.40q starts no known board, position or replay; a position starts with its size, such as 9x9x10, "+
		"and symbols of your own need a reading, such as --read-as E=hidden,B=0", lines[0].Text)
}
