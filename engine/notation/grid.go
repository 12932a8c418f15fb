package notation

import (
	"errors"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine/notation/internal/grid"
)

// AmbiguousError is the error for a grid of cells that can be read in more than one way, or that is impossible as it
// would usually be read but possible otherwise. [ParseReading] settles it.
type AmbiguousError struct {
	Reason   string
	Readings []Reading // the likeliest first
}

func (e *AmbiguousError) Error() string { return e.Reason }

// Reading is one way to read a grid.
type Reading struct {
	Value string // for [ParseReading], such as "dot=hidden"
	Words string // for people, such as "dots mean hidden cells"
}

// ParseReading returns an option that says how to read a grid of cells. The text is a list with commas between its
// items, such as "dot=hidden,star=flag". An item is one of these:
//
//	SYMBOL=MEANING  the meaning is hidden, flag, mine, a number from 0 to 8, or nothing
//	one-grid        a gap between rows does not end the grid
//	first-grid      a gap ends it
//	row-per-line    spaces within a line mean nothing
//	row-per-word    they part whole rows
//	cell-per-space  they are blank cells
//
// A symbol is a character or a word, or one of the names blank, dot, star, dash, underscore, hash, question and
// exclamation.
func ParseReading(text string) (Option, error) {
	hint, err := grid.ParseHint(text)
	if err != nil {
		return nil, err
	}
	return func(o *options) { o.hint = &hint }, nil
}

func (o options) forGrid() grid.Options {
	if o.hint == nil {
		return grid.Options{Mines: o.mines}
	}
	return grid.Options{Mines: o.mines, Hint: *o.hint}
}

// readBareGrid reads rows that have no header.
func readBareGrid(untrimmed []line, o options) (*Document, error) {
	g, err := grid.Read(untrimmed, o.forGrid())
	if err != nil {
		return nil, publicError(err)
	}
	format := Grid
	if strings.Trim(g.Symbols, digits+".xX*") == "" && !g.IsBoard {
		format = Minesweepr
	} else if strings.Trim(g.Symbols, digits+"HhFfMm?") == "" {
		format = Mine
	}
	return gridDocument(format, g), nil
}

func gridDocument(format Format, g *grid.Grid) *Document {
	return &Document{Format: format, Position: g.Position, Layout: g.Layout, Warnings: g.Warnings}
}

// publicError turns an error of the grid reader into one that users of this package can inspect.
func publicError(err error) error {
	ambiguous, ok := errors.AsType[*grid.AmbiguousError](err)
	if !ok {
		return err
	}
	public := &AmbiguousError{Reason: err.Error()}
	for _, choice := range ambiguous.Choices {
		public.Readings = append(public.Readings, Reading{choice.Hint, choice.Words})
	}
	return public
}

// isGridLine reports whether a line holds nothing but cells.
func isGridLine(l line) bool {
	_, ok := grid.Row(l.Text)
	return ok
}

// hasClosedCell reports whether a line is a row of cells that could not be hexadecimal.
func hasClosedCell(l line) bool {
	cells, ok := grid.Row(l.Text)
	return ok && !isHex(l) && strings.Trim(cells, "0123456789Ff ") != ""
}

// below returns the lines that come after the one with a given number.
func below(lines []line, number int) []line {
	at, _ := slices.BinarySearchFunc(lines, number+1, func(l line, number int) int { return l.Number - number })
	return lines[at:]
}
