package notation

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/layouts"
	"github.com/sapper/sapper/engine/notation/internal/links"
	"github.com/sapper/sapper/engine/notation/internal/positions"
	"github.com/sapper/sapper/engine/notation/internal/recording"
)

// ErrNoStart is the error for writing a board list from a document that has no first click.
var ErrNoStart = errors.New("it gives no first click")

// content is a set of the things that a document may say.
type content uint16

const (
	hasTotal content = 1 << iota
	hasMines
	hasPosition
	hasStart
	hasMoves
	hasTimes
	hasRule
	hasNoGuess
	hasEdges
	hasTrust
	hasIgnore
	hasCaveats
	hasPath
	hasMode
	hasMinesInView

	hasMarks = hasRule | hasNoGuess | hasEdges | hasTrust | hasIgnore | hasCaveats
)

var contentNames = []string{
	"the mine total", "where the mines are", "the open cells and flags", "the first click", "the moves",
	"the times", "the first-click rule", "the note that the board needs no guess", "the open edges",
	"the note that the flags are trusted", "the note that the flags are ignored", "the warnings",
	"the mouse's path", "the note that the deal was not an even, unseen one", "the note that the player could see the mines",
}

// writers says what each format holds, and what it cannot do without.
var writers = map[Format]struct {
	write        func(*Document) ([]byte, error)
	holds, needs content
}{
	Mine:          {positions.WriteMine, hasTotal | hasMines | hasPosition | hasMarks, 0},
	MBF:           {layouts.WriteMBF, hasTotal | hasMines, hasMines},
	Hex:           {layouts.WriteHex, hasTotal | hasMines, hasMines},
	BoardLink:     {links.WriteBoard, hasTotal | hasMines, hasMines},
	AnalysisLink:  {links.WriteAnalysis, hasTotal | hasPosition | hasMarks, 0},
	Minesweepr:    {writeMinesweepr, hasPosition, 0},
	Board:         {positions.WriteMetasweeper, hasTotal | hasMines | hasPosition, hasTotal},
	Save:          {positions.WriteSave, hasTotal | hasMines | hasPosition | hasStart | hasMoves | hasTimes | hasRule | hasNoGuess | hasMinesInView, 0},
	BoardList:     {layouts.WriteListLine, hasTotal | hasMines | hasStart | hasRule | hasNoGuess, hasMines | hasStart},
	JSMinesweeper: {positions.WriteJSMinesweeper, hasTotal | hasMines | hasPosition, hasMines},
	Tatham:        {links.WriteTatham, hasTotal | hasMines | hasStart, hasMines},
	RAWVF: {
		recording.WriteRAWVF, hasTotal | hasMines | hasPosition | hasStart | hasMoves | hasTimes | hasNoGuess | hasPath | hasMode, hasMines,
	},
}

// Write writes a document, and lists in plain words what the format could not hold. If the document lacks
// something that the format needs, it writes nothing.
//
// A document needs only one of its Position, Layout and Game. Of a replay or a game ID, a format that holds mines but no moves
// gets the untouched board.
func Write(w io.Writer, d *Document, format Format) (lost []string, err error) {
	writer, ok := writers[format]
	if !ok {
		return nil, fmt.Errorf("%.40q is not a format that can be written: choose from %v", format, Writable())
	}
	d, err = completed(d, writer.holds&hasPosition != 0)
	if err != nil {
		return nil, err
	}
	has, holds := contentOf(d), writer.holds
	switch missing := writer.needs &^ has; {
	case missing&hasMines != 0 && d.Game != nil:
		return nil, errNotDealt
	case missing&hasMines != 0:
		return nil, ErrNoLayout
	case missing&hasStart != 0:
		return nil, ErrNoStart
	case missing&hasTotal != 0:
		return nil, ErrNoMineTotal
	}
	if size := d.Position.Size; holds&hasMoves != 0 && size.Mines == size.Cells() {
		holds &^= hasPosition // the game is won before a flag can be placed
	}
	if holds&hasMarks == hasMarks && d.Position.FirstClick != nil {
		holds |= hasStart
	}
	if holds&hasMoves == 0 && holds&hasMines != 0 && document.StartsAfresh(d) {
		d.Position = document.Untouched(d.Position.Size)
	}
	data, err := writer.write(d)
	if err != nil {
		return nil, err
	}
	for i, name := range contentNames {
		if has&^holds&(1<<i) != 0 {
			lost = append(lost, name)
		}
	}
	if format == JSMinesweeper && positions.HasWrongFlag(d) {
		lost = append(lost, "the flags on safe cells")
	}
	_, err = w.Write(data)
	return lost, err
}

// completed returns a copy with a position, and with a layout if its game has one, whose parts fit each other.
// The position of a bare layout gets its squares only if they are wanted, since boards are written by the million.
func completed(d *Document, wantsSquares bool) (*Document, error) {
	whole, isBare := *d, false
	if d.Game != nil {
		whole.Position, whole.Layout = d.Game.Position(), d.Game.Layout()
		whole.Start, whole.NoGuess = cmp.Or(d.Game.Start(), d.Start), d.NoGuess || d.Game.NoGuess()
		if rule := d.Game.Rule(); d.Replay == nil && d.Format != TathamSave && whole.Rule == nil && rule != engine.Safe { // the others name none
			whole.Rule = &rule
		}
	}
	if whole.Layout != nil {
		if err := whole.Layout.Check(); err != nil {
			return nil, err
		}
		if isBare = whole.Position == nil; isBare && wantsSquares {
			whole.Position = document.Untouched(whole.Layout.Size)
		} else if isBare {
			whole.Position = &engine.Position{Size: whole.Layout.Size}
		}
	}
	if whole.Start == nil && whole.Position != nil {
		whole.Start = whole.Position.FirstClick
	}
	switch {
	case whole.Position == nil:
		return nil, errors.New("the document holds no position, layout or game")
	case whole.Layout != nil && whole.Layout.Size != whole.Position.Size:
		return nil, whole.Layout.CheckShows(whole.Position)
	case whole.Start != nil && !whole.Position.Size.Contains(*whole.Start):
		return nil, fmt.Errorf("the first click, %v, is off board %v", whole.Start, whole.Position.Size)
	case isBare:
		return &whole, nil
	}
	return &whole, whole.Position.Check()
}

func contentOf(d *Document) content {
	var played []engine.Action
	if d.Game != nil {
		played = d.Game.Actions()[d.Game.Given():]
	}
	var has content
	note := func(part content, present bool) {
		if present {
			has |= part
		}
	}
	note(hasTotal, d.Position.TotalKnown())
	note(hasMines, d.Layout != nil)
	note(hasPosition, document.IsTouched(d.Position) && !document.StartsAfresh(d))
	note(hasStart, d.Start != nil)
	note(hasMoves, len(played) > 0)
	note(hasTimes, slices.ContainsFunc(played, func(a engine.Action) bool { return a.Timed }))
	note(hasRule, d.Rule != nil)
	note(hasNoGuess, d.NoGuess)
	note(hasEdges, d.Position.OpenEdges != 0)
	note(hasTrust, d.TrustFlags)
	note(hasIgnore, d.IgnoreFlags)
	note(hasCaveats, len(d.Caveats) > 0)
	note(hasPath, d.Replay != nil && d.Replay.Path != nil)
	note(hasMode, d.Replay != nil && !d.Replay.Uniform && !d.NoGuess)
	note(hasMinesInView, d.Game != nil && d.Game.MinesInView())
	return has
}

// writeMinesweepr writes bare rows, unless they would be read as something else, as the one row 1x2x1 would be as a
// size. Then it writes them as a request to minesweepr.
func writeMinesweepr(d *Document) ([]byte, error) {
	p, rows := d.Position, positions.MinesweeprRows(d.Position)
	total := AllowUnknownTotal()
	if p.TotalKnown() {
		total = WithMines(p.Size.Mines)
	}
	if again, err := Read(bytes.NewReader(rows), total); err == nil && again.Format == Minesweepr && again.Position.String() == p.String() {
		return rows, nil
	}
	return positions.MinesweeprRequest(p), nil
}

// Writable lists the formats that Write takes.
func Writable() []Format {
	return []Format{Mine, MBF, Hex, BoardLink, AnalysisLink, Minesweepr, Board, Save, BoardList, RAWVF, JSMinesweeper, Tatham}
}
