package notation

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
)

var (
	minesweeprCells = alphabet{hidden: "xX", flagged: "*", open: ".", hint: "., 0 to 8, x (hidden) or * (a mine)"}
	// bareMineCells leaves out the rare letters of .mine, with which a title could be spelt.
	bareMineCells = alphabet{hidden: "Hhm?", flagged: "FfM", hint: mineCells.hint}
)

// isGridLine reports whether a line holds nothing but cells.
func isGridLine(l line) bool {
	row := cellsOf(l.text)
	return minesweeprCells.spells(row) || bareMineCells.spells(row)
}

// hasClosedCell reports whether a line is a row of cells that could not be hexadecimal.
func hasClosedCell(l line) bool {
	return isGridLine(l) && !isHex(l) && strings.ContainsAny(l.text, "xX*Hhm?M")
}

// readBareGrid reads rows that have no header: minesweepr's, or those of a .mine file.
func readBareGrid(lines []line, o options) (*Document, error) {
	spelling, format := minesweeprCells, Minesweepr
	if slices.ContainsFunc(lines, func(l line) bool { return isGridLine(l) && strings.ContainsAny(l.text, "HhFf") }) {
		spelling, format = bareMineCells, Mine
	}
	// A row with a slip in it must not pass for a title, so that the error can name it.
	mostlyCells := func(l line) bool { return spelling.mostlySpells(cellsOf(l.text)) || isGridLine(l) }
	from, to := slices.IndexFunc(lines, mostlyCells), len(lines)
	for !mostlyCells(lines[to-1]) {
		to--
	}
	rows := splitRows(lines[from:to])
	size, err := newSize(utf8.RuneCountInString(cellsOf(rows[0].text)), len(rows), 0)
	if err != nil {
		return nil, rows[0].errorf("%w", err)
	}
	if o.mines != nil {
		if size, err = newSize(size.Width, size.Height, *o.mines); err != nil {
			return nil, err
		}
	}
	cells, _, err := spelling.takeRows(size, rows[0], rows)
	if err != nil {
		return nil, err
	}
	if o.mines == nil {
		return nil, ErrNoMineTotal
	}
	d := mineDocument(size, spelling, cells)
	d.Format = format
	for _, l := range slices.Concat(lines[max(from-1, 0):from], lines[to:min(to+1, len(lines))]) {
		if row := cellsOf(l.text); 3*(utf8.RuneCountInString(row)-spelling.foreign(row)) >= 2*max(size.Width, 3) {
			d.warnf("line %d is taken for words and ignored, but may be a damaged row", l.number)
		}
	}
	return d, nil
}

// splitRows applies minesweepr's rule that any white space ends a row, except where it parts single cells.
func splitRows(lines []line) (rows []line) {
	for _, l := range lines {
		words := wordsOf(l)
		switch {
		case l.text[0] == '#' || strings.Trim(cellsOf(l.text), "-+:") == "":
		case slices.ContainsFunc(words, func(word line) bool { return len(cellsOf(word.text)) <= 1 }):
			rows = append(rows, l)
		default:
			rows = append(rows, words...)
		}
		if len(rows) > engine.MaxSide {
			break
		}
	}
	if len(rows) == 0 {
		return lines
	}
	return rows
}

// wordsOf splits a line at white space, stopping once there are too many words for any board.
func wordsOf(l line) (words []line) {
	for word := range strings.FieldsSeq(l.text) {
		if words = append(words, line{l.number, word}); len(words) > engine.MaxSide {
			break
		}
	}
	return words
}

// writeMinesweepr writes bare rows, unless they would pass for another format, as the one row 1x2x1 would for a
// size. Then it writes them as a request to minesweepr.
func writeMinesweepr(d *Document) ([]byte, error) {
	size := d.Position.Size
	rows := appendRows(nil, size, func(c engine.Cell) byte { return symbol("*x.12345678", d.Position.At(c)) })
	if again, err := Read(bytes.NewReader(rows), WithMines(size.Mines)); err == nil && again.Format == Minesweepr {
		return rows, nil
	}
	return fmt.Appendf(nil, "{\"board\": %q, \"total_mines\": %d}\n", bytes.TrimSpace(rows), size.Mines), nil
}
