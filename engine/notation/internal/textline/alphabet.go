package textline

import (
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
)

// Alphabet lists the cells of a format that programs write, in which each character has one meaning. The digits 0
// to 8 are always open cells.
type Alphabet struct {
	Hidden, Flagged string
	Open            string // characters that stand for 0
	Hint            string // for messages
}

// Digits are the characters of open cells.
const Digits = "012345678"

func (a Alphabet) square(r rune) (engine.Square, bool) {
	switch {
	case r >= '0' && r <= '8':
		return engine.Square(r - '0'), true
	case strings.ContainsRune(a.Hidden, r):
		return engine.Hidden, true
	case strings.ContainsRune(a.Flagged, r):
		return engine.Flagged, true
	}
	return 0, strings.ContainsRune(a.Open, r)
}

// Has reports whether a character is a cell.
func (a Alphabet) Has(r rune) bool {
	_, ok := a.square(r)
	return ok
}

// IsRow reports whether a line is a row of a given width.
func (a Alphabet) IsRow(l Line, width int) bool {
	_, _, err := a.TakeRows(engine.Size{Width: width, Height: 1}, l, []Line{l})
	return err == nil
}

// TakeRows reads the rows of a board from the lines that follow head, and returns their cells and the lines left over.
// It passes over comments, and over what a spreadsheet or a table puts between cells.
func (a Alphabet) TakeRows(size engine.Size, head Line, lines []Line) (cells string, rest []Line, err error) {
	var all strings.Builder
	for y := 0; y < size.Height; lines = lines[1:] {
		if len(lines) == 0 {
			return "", nil, head.Errorf("the text ends after %d of the %d rows of board %v", y, size.Height, size)
		}
		head = lines[0]
		row := []rune(separators.Replace(head.Text))
		x := slices.IndexFunc(row, func(r rune) bool { return !a.Has(r) })
		switch {
		case head.Text[0] == '#' && x >= 0:
			continue
		case x >= 0:
			return "", nil, head.Errorf("cell %d,%d would be %q, but a cell is %s", x, y, row[x], a.Hint)
		case len(row) != size.Width:
			return "", nil, head.Errorf("the row has %d cells, but the board is %d wide", len(row), size.Width)
		}
		all.WriteString(string(row))
		y++
	}
	return all.String(), lines, nil
}

var separators = strings.NewReplacer(" ", "", ",", "", ";", "", "|", "", `"`, "")

// Position reads cells that are all in the alphabet.
func (a Alphabet) Position(size engine.Size, cells string) *engine.Position {
	p := &engine.Position{Size: size, Squares: make([]engine.Square, 0, size.Cells())}
	for _, r := range cells {
		s, _ := a.square(r)
		p.Squares = append(p.Squares, s)
	}
	return p
}

// LayoutOf returns the layout whose mines are the cells written as one of marks, and how many those are. The
// layout is sound only if that is its mine total.
func LayoutOf(size engine.Size, cells, marks string) (layout *engine.Layout, mines int) {
	layout = &engine.Layout{Size: size, Mined: make([]bool, 0, size.Cells())}
	for _, r := range cells {
		mined := strings.ContainsRune(marks, r)
		layout.Mined = append(layout.Mined, mined)
		if mined {
			mines++
		}
	}
	return layout, mines
}

// AppendRows writes a character for each cell, and a line feed after each row.
func AppendRows(text []byte, size engine.Size, char func(engine.Cell) byte) []byte {
	text = slices.Grow(text, size.Cells()+size.Height)
	for c := range size.All() {
		text = append(text, char(c))
		if c.X == size.Width-1 {
			text = append(text, '\n')
		}
	}
	return text
}

// Symbol returns a square's character from a string that lists those of a flag, a hidden cell and 0 to 8.
func Symbol(symbols string, s engine.Square) byte { return symbols[s-engine.Flagged] }
