package grid

import (
	"slices"
	"strings"
)

// takeRows returns the rows that follow a header, at exactly the header's size. With an error, it still returns the
// lines that looked like rows.
func (r *reader) takeRows(header Line, lines []Line) ([]row, error) {
	size := *r.size
	rows, stop := r.collectRows(header, lines)
	// Only surplus lines and columns can be labels or padding, so a file of the right size is read as it is written.
	if len(rows) > size.Height && r.isColumnLabels(rows[0]) {
		rows = rows[1:]
	}
	if commonWidth(rows) > size.Width {
		warnings := r.warnings
		rows = r.cutRowLabels(rows, true)
		r.warnings = warnings
	}
	rows = slices.DeleteFunc(rows, func(w row) bool { return w.isRule() && w.width != size.Width })
	rows = r.dropSurplusRows(dropSurplusColumns(rows, size.Width))
	if err := r.checkRows(rows, size.Width); err != nil {
		return rows, err
	}
	switch {
	case len(rows) == size.Height:
		return rows, nil
	case stop != nil:
		return rows, stop.Errorf("the rows stop after %d of the %d of board %v, at %.20q", len(rows), size.Height, size, strings.TrimSpace(stop.Text))
	case len(lines) > 0:
		header = lines[len(lines)-1]
	}
	return rows, header.Errorf("the text ends after %d of the %d rows of board %v", len(rows), size.Height, size)
}

// collectRows returns enough lines for the header's size, even if some turn out to be labels or decoration. If words
// cut them short, it returns that line too.
func (r *reader) collectRows(header Line, lines []Line) (rows []row, stop *row) {
	size := *r.size
	sure := 0                // the rows that cannot be labels or decoration
	inUse := map[rune]bool{} // the symbols of those
	for w := range r.splitAll(lines, header.Number) {
		isWhole := r.isWholeRow(w)
		switch {
		case !isWhole && (w.isRule() && !w.delimited || r.isComment(w)):
			continue
		case !isWhole && len(rows) >= size.Height:
			return rows, nil
		case !isWhole && sure > 0 && w.width != size.Width && !mostly(w.cells, r.known):
			return rows, &w
		case sure == 0 && r.isColumnLabels(w):
			rows = nil
			if w.width != size.Width || !r.isPure(w) {
				continue
			}
		case !w.isFiller():
			sure++
			for _, c := range w.cells {
				inUse[c] = true
			}
		case w.isRule() && inUse[rune(w.cells[0])] && !(len(rows) == 1 && isMarkdownRule(w)):
			sure++
		}
		rows = append(rows, w)
		if sure == size.Height || len(rows) > 3*size.Height+maxSurplusRows {
			break
		}
	}
	return rows, nil
}

// isWholeRow reports whether a line holds symbols for the header's width, perhaps after a label.
func (r *reader) isWholeRow(w row) bool {
	if w.isBlank() || r.isPure(w) && (w.width == r.size.Width || w.delimited && w.width > r.size.Width) {
		return true
	}
	rest, label := r.unlabelled(w)
	return label != "" && r.isPure(rest) && rest.width >= r.size.Width
}

func isMarkdownRule(w row) bool {
	return w.isRule() && w.cells[0] == '-' && strings.Contains(w.Text, "|")
}

// maxSurplusRows bounds the blank rows that are kept in hand beyond those between the rows.
const maxSurplusRows = 1000

// isComment reports whether a line is a comment, and not a damaged row that starts with a hidden cell.
func (r *reader) isComment(w row) bool {
	if w.cells[0] != '#' {
		return false
	}
	nearWidth := max(w.width-r.size.Width, r.size.Width-w.width) <= 1
	return !r.known('#') || !nearWidth || !mostly(w.cells, r.known) || strings.Count(w.cells, "#") == 1 && strings.Contains(w.Text, "# ")
}

// dropSurplusColumns takes blank cells off rows that are too wide: first from the right, and then wherever the whole
// column is blank. If the rows still differ, their blank cells are taken to be stray separators.
func dropSurplusColumns(rows []row, width int) []row {
	for i, w := range rows {
		if surplus := min(w.width-width, len(w.cells)-len(strings.TrimRight(w.cells, string(blank)))); surplus > 0 {
			rows[i].setCells(w.cells[:len(w.cells)-surplus])
		}
	}
	if len(rows) == 0 || !slices.ContainsFunc(rows, func(w row) bool { return w.width > width }) {
		return rows
	}
	if wide := commonWidth(rows); !slices.ContainsFunc(rows, func(w row) bool { return w.width != wide && !w.isBlank() }) {
		empty := columnsOf(rows, wide, func(c rune) bool { return c == blank })
		rows = dropColumns(rows, empty[:min(len(empty), max(wide-width, 0))], width)
	}
	return dropStrayBlanks(rows, width)
}

// dropStrayBlanks takes the blank cells out of each row that has the given width without them.
func dropStrayBlanks(rows []row, width int) []row {
	for i, w := range rows {
		if w.width-strings.Count(w.cells, string(blank)) == width {
			rows[i].setCells(strings.ReplaceAll(w.cells, string(blank), ""))
		}
	}
	return rows
}

// columnsOf lists the columns in which every cell passes a test.
func columnsOf(rows []row, width int, test func(rune) bool) (columns []int) {
	failed := make([]bool, width)
	for _, w := range rows {
		x := 0
		for _, c := range w.cells {
			if x < width && !test(c) {
				failed[x] = true
			}
			x++
		}
	}
	for x := range width {
		if !failed[x] {
			columns = append(columns, x)
		}
	}
	return columns
}

// dropColumns returns rows without some columns, which are listed in order. It leaves alone a row that is no wider
// than a limit.
func dropColumns(rows []row, columns []int, limit int) []row {
	rows = slices.Clone(rows)
	for i, w := range rows {
		if w.width <= limit || len(columns) == 0 {
			continue
		}
		x, next := -1, columns
		rows[i].setCells(strings.Map(func(c rune) rune {
			x++
			if len(next) > 0 && next[0] == x {
				next = next[1:]
				return -1
			}
			return c
		}, w.cells))
	}
	return rows
}

// dropSurplusRows takes out blank rows and rules until the rows are no more than the header says.
func (r *reader) dropSurplusRows(rows []row) []row {
	size := *r.size
	rows = slices.DeleteFunc(rows, func(w row) bool { return w.isBlank() && w.width != size.Width })
	filled := slices.DeleteFunc(slices.Clone(rows), row.isFiller)
	if len(filled) >= size.Height {
		return filled[:size.Height]
	}
	if len(rows) > size.Height && isMarkdownRule(rows[1]) {
		rows = slices.Delete(rows, 1, 2)
	}
	if len(rows) > size.Height && rows[0].isBlank() && !rows[len(rows)-1].isFiller() {
		r.warnf("line %d is blank, and is ignored: with it, the grid has too many rows for board %v", rows[0].Number, size)
		rows = rows[1:]
	}
	return rows[:min(len(rows), size.Height)]
}
