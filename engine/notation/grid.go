package notation

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
)

// alphabet says which characters a format's rows of cells may hold.
type alphabet struct {
	hidden, flagged string
	open            string // besides the digits: characters that stand for 0
	hint            string // for messages
}

const digits = "012345678"

func (a alphabet) square(r rune) (engine.Square, bool) {
	switch {
	case r >= '0' && r <= '8':
		return engine.Square(r - '0'), true
	case strings.ContainsRune(a.hidden, r):
		return engine.Hidden, true
	case strings.ContainsRune(a.flagged, r):
		return engine.Flagged, true
	}
	return 0, strings.ContainsRune(a.open, r)
}

// foreign counts the characters of a row that are no cells.
func (a alphabet) foreign(row string) (n int) {
	for _, r := range row {
		if _, ok := a.square(r); !ok {
			n++
		}
	}
	return n
}

func (a alphabet) spells(row string) bool { return row != "" && a.foreign(row) == 0 }

// mostlySpells tells a row with a slip in it from a title.
func (a alphabet) mostlySpells(row string) bool {
	return 2*a.foreign(row) < utf8.RuneCountInString(row)
}

// cellsOf returns a row without whatever stands between its cells: spaces, or the marks of a table.
func cellsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(` ,;|"`, r) {
			return -1
		}
		return r
	}, text)
}

// takeRows reads the rows of a board from the lines that follow head, and returns their cells and the lines left
// over. It passes over comments and a table's rules.
func (a alphabet) takeRows(size engine.Size, head line, lines []line) (cells string, rest []line, err error) {
	var all strings.Builder
	last := head
	for y := 0; y < size.Height; lines = lines[1:] {
		if len(lines) == 0 {
			return "", nil, last.errorf("the text ends after %d of the %d rows of board %v", y, size.Height, size)
		}
		last = lines[0]
		row := cellsOf(last.text)
		if strings.Trim(row, "-+:") == "" || row[0] == '#' && !a.spells(row) {
			continue
		}
		if y > 0 && !a.mostlySpells(row) && utf8.RuneCountInString(row) != size.Width {
			return "", nil, last.errorf("the rows stop after %d of the %d of board %v, at %.20q", y, size.Height, size, last.text)
		}
		if err := a.checkRow(row, y, size.Width); err != nil {
			return "", nil, last.errorf("%w", err)
		}
		all.WriteString(row)
		y++
	}
	return all.String(), lines, nil
}

func (a alphabet) checkRow(row string, y, width int) error {
	x := 0
	for _, r := range row {
		if _, ok := a.square(r); !ok {
			return fmt.Errorf("cell %d,%d would be %q, but a cell is %s", x, y, r, a.hint)
		}
		x++
	}
	if x != width {
		return fmt.Errorf("the row has %d cells, but the board is %d wide", x, width)
	}
	return nil
}

// position reads cells that takeRows has checked.
func (a alphabet) position(size engine.Size, cells string) *engine.Position {
	p := &engine.Position{Size: size, Squares: make([]engine.Square, 0, size.Cells())}
	for _, r := range cells {
		s, _ := a.square(r)
		p.Squares = append(p.Squares, s)
	}
	return p
}

// layoutOf returns the layout whose mines are the cells written as one of marks, and how many those are. The
// layout is sound only if that is its mine total.
func layoutOf(size engine.Size, cells, marks string) (layout *engine.Layout, mines int) {
	layout = &engine.Layout{Size: size, Mined: make([]bool, 0, size.Cells())}
	for _, r := range cells {
		mined := strings.ContainsRune(marks, r)
		if layout.Mined = append(layout.Mined, mined); mined {
			mines++
		}
	}
	return layout, mines
}

// appendRows writes a character for each cell, and a line feed after each row.
func appendRows(text []byte, size engine.Size, char func(engine.Cell) byte) []byte {
	text = slices.Grow(text, size.Cells()+size.Height)
	for c := range size.All() {
		if text = append(text, char(c)); c.X == size.Width-1 {
			text = append(text, '\n')
		}
	}
	return text
}

// symbol returns a square's character from a string that lists those of a flag, a hidden cell and 0 to 8.
func symbol(symbols string, s engine.Square) byte { return symbols[s-engine.Flagged] }
