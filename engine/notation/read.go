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
	"github.com/sapper/sapper/engine/notation/internal/grid"
	"github.com/sapper/sapper/engine/notation/internal/recording"
)

// The limits on a file. A board list is read line by line, so its length has none.
const (
	maxFileSize = 64 << 20
	maxLineSize = 5 << 20 // room for the largest board; JSON and board lists may have longer lines
	maxLines    = 2_000_000
	maxTitle    = 1000 // lines, within which a format must show itself
)

// ErrNoMineTotal is the error for a position that does not say how many mines it has, read without [WithMines].
var ErrNoMineTotal = grid.ErrNoMineTotal

// Option adjusts how a file is read.
type Option func(*options)

// options must stay comparable, since the check of the released API sees it through Option.
type options struct {
	mines *int
	hint  *grid.Hint
}

func optionsOf(with []Option) (o options) {
	for _, option := range with {
		option(&o)
	}
	return o
}

// WithMines gives the mine total of a position, flagged mines included. If the file states another, this one
// stands, and the document keeps only its position.
func WithMines(total int) Option { return func(o *options) { o.mines = &total } }

// Read reads a file of any format. Of a file that holds several games it returns the first, with a warning.
func Read(r io.Reader, with ...Option) (*Document, error) {
	var first *Document
	errEnough := errors.New("enough")
	err := Scan(r, func(d *Document) error {
		if first != nil {
			first.warnf("the file holds several games, and this is the first")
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
	adjusted := func(d *Document) error { return sink(each).one(d, o.override(d)) }
	return scan(r, o, adjusted, func(layout *engine.Layout, start engine.Cell, noGuess bool) error {
		d := layoutDocument(BoardList, &engine.Layout{Size: layout.Size, Mined: slices.Clone(layout.Mined)})
		d.Start, d.NoGuess = &start, noGuess
		return adjusted(d)
	})
}

// sink takes the documents of a file, and stops the reader by returning an error.
type sink func(*Document) error

// one passes on the result of a reader whose format holds one game.
func (each sink) one(d *Document, err error) error {
	if err != nil {
		return err
	}
	return each(d)
}

// limited refuses documents once they total too many cells.
func (each sink) limited() sink {
	cells := 0
	return func(d *Document) error {
		cells += max(d.Position.Size.Cells(), recording.MinCells)
		if cells > recording.MaxCells {
			return recording.ErrTooManyGames
		}
		return each(d)
	}
}

func (o options) override(d *Document) (err error) {
	size := d.Position.Size
	if o.mines == nil || *o.mines == size.Mines {
		return nil
	}
	d.warnf("the mine total is taken as %d, though the file says %d", *o.mines, size.Mines)
	d.Layout, d.Game, d.Replay = nil, nil, nil
	d.Position.Size, err = newSize(size.Width, size.Height, *o.mines)
	return err
}

// scan tells a file's format and reads it. The boards of a list go to eachListed, and all else to each. Unless
// it fails, it calls one of them at least once.
func scan(r io.Reader, o options, each sink, eachListed listSink) error {
	source := bufio.NewReaderSize(r, 1<<16)
	head, err := source.Peek(source.Size())
	if err != nil && err != io.EOF {
		return err
	}
	if isText(head) && startsList(scanLines(bytes.NewReader(head))) {
		return scanList(scanLines(source), eachListed)
	}
	data, err := readWhole(source)
	if err != nil {
		return err
	}
	// A board's bytes may happen to look like text, but text is never a well-formed board.
	if layout, err := recording.Board(data); err == nil {
		return each(layoutDocument(MBF, layout))
	}
	if IsPicture(data) {
		return each.one(pictureDocument(data, o))
	}
	if !isText(data) {
		return readBinary(data, each)
	}
	if startsList(scanLines(bytes.NewReader(data))) { // after a very long comment
		return scanList(scanLines(bytes.NewReader(data)), eachListed)
	}
	text, err := readPage(bytes.NewReader(data))
	if err != nil {
		return err
	}
	ignoreFlags := slices.ContainsFunc(text.lines, func(l line) bool { return strings.EqualFold(l.Text, ignoreFlagsLine) })
	return readText(text, o, sink(func(d *Document) error {
		d.IgnoreFlags = d.IgnoreFlags || ignoreFlags
		return each(d)
	}).limited())
}

// readWhole reads a file that must fit in memory.
func readWhole(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxFileSize>>20)
	}
	return data, err
}

func top(lines []line) []line { return lines[:min(len(lines), maxTitle)] }

// readText tries the formats with the clearest marks first.
func readText(text page, o options, each sink) error {
	lines := text.lines
	find := func(match func(line) bool) int { return slices.IndexFunc(top(lines), match) }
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
		return each.one(readBoardFile(lines))
	}
	if at := find(startsTathamSave); at >= 0 {
		return each.one(readTathamSave(lines[at:]))
	}
	if at := find(startsJSON); at >= 0 {
		return each.one(readJSON(lines[at:], o))
	}
	if at := slices.IndexFunc(lines, func(l line) bool { return len(l.Text) > maxLineSize }); at >= 0 {
		return lines[at].Errorf("it is longer than the limit of %d MiB", maxLineSize>>20)
	}
	if isRAWVF(lines) {
		return each.one(readRAWVF(lines))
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
	if len(lines) > maxTitle && find(isGridLine) < 0 {
		return unknownText(lines)
	}
	d, err := readBareGrid(text.untrimmed, o)
	if err == grid.ErrNoGrid {
		return unknownText(lines)
	}
	return each.one(d, err)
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
