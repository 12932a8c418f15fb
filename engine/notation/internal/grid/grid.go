// Package grid reads rows of cells, as people copy them from puzzle sites, spreadsheets, chat and programs.
//
// Every grid goes through the same three steps:
//
//  1. The text is split into cells. Titles, labels, rules and a line with the mine total are set aside.
//  2. Each symbol is looked up in one table, which lists what people use it for.
//  3. Where that leaves several readings, each is checked against the rules of the game. If one remains, it is the
//     answer. Otherwise the error names the readings, and a [Hint] chooses among them.
package grid

import (
	"errors"
	"fmt"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// Line is a line of text, with its number from 1. Those of a grid must not be empty.
type Line struct {
	Number int
	Text   string
}

// Errorf returns an error that names the line.
func (l Line) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", l.Number, fmt.Errorf(format, args...))
}

// Options is what is known of a grid from outside its text.
type Options struct {
	Mines *int // the mine total according to the user, which outranks the text's own
	Hint  Hint
}

// Grid is what a text was found to hold.
type Grid struct {
	Position *engine.Position // with the text's own mine total, or failing that the user's
	Layout   *engine.Layout   // if the text gives every mine
	IsBoard  bool             // the text shows a whole board, so the position is untouched
	Symbols  string           // those that its cells use, each once
	LastLine int              // the number of the line on which it ends
	Warnings []string
}

// ErrNoGrid is the error for text that has no row of cells.
var ErrNoGrid = errors.New("it holds no rows of cells")

type (
	AmbiguousError = document.AmbiguousError
	Choice         = document.Reading
)

// reader holds what the steps share.
type reader struct {
	Options
	known    func(rune) bool // whether a character is a cell
	alphabet string          // the cells, for messages
	words    []string        // the symbols that take several characters; see reader.symbolOf

	size        *engine.Size // from a header, if there is one
	total       *int         // the mine total that the text states
	array       []Line       // the rows of the array that the text holds, if any
	wordLines   []int        // the numbers of the lines around the grid that were set aside
	marksHidden bool         // the grid has a symbol for its hidden cells, so a blank is something else
	warnings    []string
}

func newReader(o Options) *reader {
	r := &reader{Options: o, alphabet: "0 to 8, H (hidden), F (flagged) or another of the usual symbols"}
	r.words = append(usualWords(), o.Hint.words()...)
	r.known = func(c rune) bool { return len(r.usesOf(c).usual) > 0 }
	return r
}

func (r *reader) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// Read finds a grid of unknown size in a text.
func Read(lines []Line, o Options) (*Grid, error) {
	r := newReader(o)
	lines, err := r.unfoldArray(lines)
	if err != nil {
		return nil, err
	}
	rows, err := r.findRows(lines)
	if err != nil {
		return nil, err
	}
	return r.finish(r.readRows(r.cutLabels(rows)))
}

// ReadBelow reads a grid of a known size from the lines that follow its header. Any text may follow it.
func ReadBelow(header Line, size engine.Size, hasTotal bool, lines []Line, o Options) (*Grid, error) {
	r := newReader(o)
	r.size = &size
	if hasTotal {
		r.total = &size.Mines
	}
	if startsArray(lines) {
		var err error
		lines, err = r.unfoldArray(lines)
		if err != nil {
			return nil, err
		}
	}
	rows, err := r.takeRows(header, lines)
	if err == nil {
		return r.finish(r.choose(rows))
	}
	if spaced := r.spacesAsCells(rows); spaced != nil {
		if best, err := r.choose(spaced); err == nil && best.isSound() {
			return r.finish(best, nil)
		}
	}
	return nil, err
}

// Cells is the first step of [ReadBelow] alone, for a format that has an alphabet of its own. It returns the cells
// row by row, and the number of the last line that they take. The alphabet is described for messages.
func Cells(header Line, size engine.Size, lines []Line, known func(rune) bool, alphabet string) (string, int, error) {
	r := &reader{size: &size, known: known, alphabet: alphabet}
	rows, err := r.takeRows(header, lines)
	if err != nil {
		return "", 0, err
	}
	return joinCells(rows), rows[len(rows)-1].Number, nil
}

// Row returns the cells of a line, one character each, if it holds nothing else.
func Row(text string) (cells string, ok bool) {
	row := plainReader.split(Line{Text: text})
	return row.cells, row.width > 0 && plainReader.isPure(row)
}

// plainReader splits lines with no hint. Splitting changes nothing in a reader.
var plainReader = newReader(Options{})

// finish turns the chosen reading into the result.
func (r *reader) finish(best *reading, err error) (*Grid, error) {
	if err != nil {
		return nil, err
	}
	g := &Grid{
		Position: best.position, IsBoard: best.isBoard, Symbols: string(symbolsOf(best.rows)), LastLine: best.rows[len(best.rows)-1].Number,
		Warnings: append(r.warnings, best.warnings...),
	}
	if best.isBoard {
		g.Layout = best.layoutOf(mine)
		if r.total != nil && *r.total != g.Layout.Size.Mines {
			return nil, best.rows[0].Errorf("the grid has %d mines, but its text says %d", g.Layout.Size.Mines, *r.total)
		}
		g.Position, err = engine.NewPosition(g.Layout.Size)
		return g, err
	}
	size := g.Position.Size
	if r.total != nil {
		size.Mines = *r.total
	} else if r.Mines != nil {
		size.Mines = *r.Mines
	} else {
		g.Position.TotalUnknown = true
		return g, nil
	}
	g.Position.Size, err = engine.ParseSize(size.String())
	if err != nil {
		return nil, err
	}
	g.Layout = best.knownMines()
	return g, nil
}

// mines returns the mine total against which to check a reading, or nil.
func (r *reader) mines() *int {
	if r.Mines != nil {
		return r.Mines
	}
	return r.total
}
