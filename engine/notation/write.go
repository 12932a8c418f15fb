package notation

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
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

	hasMarks = hasRule | hasNoGuess | hasEdges | hasTrust | hasIgnore | hasCaveats
)

var contentNames = []string{
	"the mine total", "where the mines are", "the open cells and flags", "the first click", "the moves",
	"the times", "the first-click rule", "the note that the board needs no guess", "the open edges",
	"the note that the flags are trusted", "the note that the flags are ignored", "the warnings",
	"the mouse's path", "the note that the deal was not an even, unseen one",
}

// writers says what each format holds, and what it cannot do without.
var writers = map[Format]struct {
	write        func(*Document) ([]byte, error)
	holds, needs content
}{
	Mine:          {writeMine, hasTotal | hasMines | hasPosition | hasMarks, 0},
	MBF:           {writeMBF, hasTotal | hasMines, hasMines},
	Hex:           {writeHex, hasTotal | hasMines, hasMines},
	BoardLink:     {writeBoardLink, hasTotal | hasMines, hasMines},
	AnalysisLink:  {writeAnalysisLink, hasTotal | hasPosition | hasMarks, 0},
	Minesweepr:    {writeMinesweepr, hasPosition, 0},
	Board:         {writeBoardFile, hasTotal | hasMines | hasPosition, hasTotal},
	Save:          {writeSave, hasTotal | hasMines | hasPosition | hasStart | hasMoves | hasTimes | hasRule | hasNoGuess, 0},
	BoardList:     {writeListLine, hasTotal | hasMines | hasStart | hasRule | hasNoGuess, hasMines | hasStart},
	JSMinesweeper: {writeJSMinesweeper, hasTotal | hasMines | hasPosition, hasMines},
	Tatham:        {writeTatham, hasTotal | hasMines | hasStart, hasMines},
	RAWVF:         {recording.WriteRAWVF, hasTotal | hasMines | hasPosition | hasStart | hasMoves | hasTimes | hasNoGuess | hasPath | hasMode, hasMines},
}

// Write writes a document, and lists in plain words what the format could not hold. If the document lacks
// something that the format needs, it writes nothing.
//
// A document needs only one of its Position, Layout and Game. Of a replay, a format that holds mines but no moves
// gets the untouched board.
func Write(w io.Writer, d *Document, format Format) (lost []string, err error) {
	writer, ok := writers[format]
	if !ok {
		return nil, fmt.Errorf("%.40q is not a format that can be written: choose from %v", format, Writable())
	}
	d, err = completed(d)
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
	if holds&hasMoves == 0 && holds&hasMines != 0 && d.Replay != nil {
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
	if format == JSMinesweeper && hasWrongFlag(d) {
		lost = append(lost, "the flags on safe cells")
	}
	_, err = w.Write(data)
	return lost, err
}

// completed returns a copy with a position, and with a layout if its game has one, whose parts fit each other.
func completed(d *Document) (*Document, error) {
	whole := *d
	if d.Game != nil {
		whole.Position, whole.Layout = d.Game.Position(), d.Game.Layout()
		whole.Start, whole.NoGuess = cmp.Or(d.Game.Start(), d.Start), d.NoGuess || d.Game.NoGuess()
		if rule := d.Game.Rule(); d.Replay == nil && whole.Rule == nil && rule != engine.Safe {
			whole.Rule = &rule
		}
	}
	if whole.Layout != nil {
		if err := new(engine.Game).Load(whole.Layout, engine.None); err != nil {
			return nil, err
		}
		if whole.Position == nil {
			whole.Position = document.Untouched(whole.Layout.Size)
		}
	}
	if whole.Start == nil && whole.Position != nil {
		whole.Start = whole.Position.FirstClick
	}
	switch {
	case whole.Position == nil:
		return nil, errors.New("the document holds no position, layout or game")
	case whole.Layout != nil && whole.Layout.Size != whole.Position.Size:
		return nil, document.CheckAgreement(whole.Layout, whole.Position)
	case whole.Start != nil && !whole.Position.Size.Contains(*whole.Start):
		return nil, fmt.Errorf("the first click, %v, is off board %v", whole.Start, whole.Position.Size)
	}
	return &whole, whole.Position.Check()
}

func contentOf(d *Document) content {
	var played []engine.Action
	if d.Game != nil {
		played = d.Game.Actions()[d.Game.Given():]
	}
	var has content
	for part, present := range map[content]bool{
		hasTotal:    d.Position.TotalKnown(),
		hasMines:    d.Layout != nil,
		hasPosition: document.IsTouched(d.Position) && d.Replay == nil,
		hasStart:    d.Start != nil,
		hasMoves:    len(played) > 0,
		hasTimes:    slices.ContainsFunc(played, func(a engine.Action) bool { return a.Timed }),
		hasPath:     d.Replay != nil && d.Replay.Path != nil,
		hasMode:     d.Replay != nil && !d.Replay.Uniform && !d.NoGuess,
		hasRule:     d.Rule != nil,
		hasNoGuess:  d.NoGuess,
		hasEdges:    d.Position.OpenEdges != 0,
		hasTrust:    d.TrustFlags,
		hasIgnore:   d.IgnoreFlags,
		hasCaveats:  len(d.Caveats) > 0,
	} {
		if present {
			has |= part
		}
	}
	return has
}

// writeListLine leaves out the rule that a reader would take anyway.
func writeListLine(d *Document) ([]byte, error) {
	marks, usual := document.Marks{NoGuess: d.NoGuess, NoGuessKind: d.NoGuessKind}, engine.Safe
	if d.NoGuess {
		usual = engine.Opening
	}
	if d.Rule != nil && *d.Rule != usual {
		marks.Rule = d.Rule
	}
	text := AppendListLine(nil, d.Layout, *d.Start)
	text = text[:len(text)-1]
	for _, comment := range marks.Comments() {
		text = append(text, " # "+comment...)
	}
	return append(text, '\n'), nil
}

// Writable lists the formats that Write takes.
func Writable() []Format {
	return []Format{Mine, MBF, Hex, BoardLink, AnalysisLink, Minesweepr, Board, Save, BoardList, RAWVF, JSMinesweeper, Tatham}
}
