package notation

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/grid"
	"github.com/sapper/sapper/engine/notation/internal/recording"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

// maxLineSize leaves room for the largest board. JSON and board lists may have longer lines.
const maxLineSize = 5 << 20

// Read reads a file of any format. Of a file that holds several games it returns the first, with a warning.
func Read(r io.Reader, with ...Option) (*Document, error) {
	var first *Document
	errEnough := errors.New("enough")
	err := Scan(r, func(d *Document) error {
		if first != nil {
			first.Warnf("the file holds several games, and this is the first")
			return errEnough
		}
		first = d
		return nil
	}, with...)
	if err != nil && err != errEnough {
		return nil, err
	}
	return first, nil
}

// Scan is Read for every game of a file: a board list of any length, a set of replays, or several links or hex
// boards. It hands each game to a function as it is read. If that returns an error, Scan stops and returns it.
func Scan(r io.Reader, each func(*Document) error, with ...Option) error {
	o := optionsOf(with)
	adjusted := func(d *Document) error { return sink(each).One(d, o.Apply(d)) }
	return scan(r, o, adjusted, func(layout *engine.Layout, start engine.Cell, marks document.Marks) error {
		d := document.OfLayout(BoardList, &engine.Layout{Size: layout.Size, Mined: slices.Clone(layout.Mined)})
		d.Start, d.Rule, d.NoGuess, d.NoGuessKind = &start, marks.Rule, marks.NoGuess, marks.NoGuessKind
		if d.Rule == nil && d.NoGuess && isOpening(layout, start) {
			d.Rule = new(engine.Opening)
		}
		return adjusted(d)
	})
}

// limited refuses documents once they total too many cells.
func limited(each sink) sink {
	cells := 0
	return func(d *Document) error {
		cells += max(d.Position.Size.Cells(), recording.MinCells)
		if cells > recording.MaxCells {
			return recording.ErrTooManyGames
		}
		return each(d)
	}
}

// scan tells a file's format and reads it. The boards of a list go to eachListed, and all else to each. Unless
// it fails, it calls one of them at least once.
func scan(r io.Reader, o options, each sink, eachListed listSink) error {
	source := bufio.NewReaderSize(r, 1<<16)
	head, err := source.Peek(source.Size())
	if err != nil && err != io.EOF {
		return err
	}
	if textline.IsText(head) && startsList(textline.Scan(bytes.NewReader(head))) {
		return scanList(textline.Scan(source), eachListed)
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
		return each.One(pictureDocument(data, o))
	}
	if !textline.IsText(data) {
		return recording.ReadBinary(data, each)
	}
	if startsList(textline.Scan(bytes.NewReader(data))) { // after a very long comment
		return scanList(textline.Scan(bytes.NewReader(data)), eachListed)
	}
	text, err := textline.ReadPage(bytes.NewReader(data))
	if err != nil {
		return err
	}
	marks, err := textline.MarksOf(text.Lines)
	if err != nil {
		return err
	}
	return readText(text, o, limited(func(d *Document) error { return each.One(d, d.Mark(marks)) }))
}

// readWhole reads a file that must fit in memory.
func readWhole(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, textline.MaxFileSize+1))
	if len(data) > textline.MaxFileSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", textline.MaxFileSize>>20)
	}
	return data, err
}

// readText tries the formats with the clearest marks first.
func readText(text textline.Page, o options, each sink) error {
	lines := text.Lines
	find := func(match func(line) bool) int { return slices.IndexFunc(textline.Top(lines), match) }
	if len(lines) == 0 {
		return errors.New("it is empty")
	}
	var mineErr error
	if at, size := findMineHeader(lines); at >= 0 {
		var d *Document
		d, mineErr = readMine(size, text, o)
		if mineErr == nil { // any text may follow its rows
			return each(d)
		}
	}
	if find(marksBoardFile) >= 0 {
		return each.One(readBoardFile(lines))
	}
	if at := find(startsTathamSave); at >= 0 {
		return each.One(readTathamSave(lines[at:]))
	}
	if at := find(startsJSON); at >= 0 {
		return each.One(readJSON(lines[at:], o))
	}
	if at := slices.IndexFunc(lines, func(l line) bool { return len(l.Text) > maxLineSize }); at >= 0 {
		return lines[at].Errorf("it is longer than the limit of %d MiB", maxLineSize>>20)
	}
	if recording.IsRAWVF(lines) {
		return each.One(recording.ReadRAWVF(lines))
	}
	if mineErr != nil {
		return mineErr
	}
	if find(hasLink) >= 0 {
		return readLinks(lines, o, each)
	}
	if isHexText(lines) {
		return readHex(lines, each)
	}
	if len(lines) > textline.MaxTitle && find(isGridLine) < 0 {
		return unknownText(lines)
	}
	d, err := readBareGrid(text.Untrimmed, o)
	if err == grid.ErrNoGrid {
		return unknownText(lines)
	}
	return each.One(d, err)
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
	case len(lines) == 1 && webAddress.MatchString(lines[0].Text):
		return errors.New("the link spells out no board or position, and links are never fetched")
	}
	return lines[0].Errorf("%.40q starts no known board, position or replay; a position starts with its size, such as 9x9x10",
		lines[0].Text)
}
