package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// shape is one rectangle of symbols that the body of a text may stand for, with an account of the rest.
type shape struct {
	body
	symbols []rune
	total   *int          // the body's, or that of a number above the rows
	hints   []string      // the words about the shape that would ask for this one
	columns document.Span // which cells of the body's rows it has

	labels  int      // how many columns have labels, or 0
	sides   [2]int   // the width and height, in either order, of a line above the rows, or zeros
	padding []rune   // the symbols that it leaves out
	cutOff  int      // how many rows and columns it leaves out, even if they are only spaces
	leftOut []string // what it takes for labels or padding, in words

	isFallback bool // it gives way to any sound reading that takes the text more plainly
	isUnseen   bool // it has blank cells that the text gives as spaces, or has lost
}

// shapes lists the rectangles that the hint allows. Each step turns a shape into all that it may stand for, and the
// last keeps those that are well formed. They leave out symbols that could be cells only if r.cutsPadding.
func (r *reader) shapes(bodies []body) (shapes []shape) {
	for _, b := range bodies {
		if s := (shape{body: b, total: b.total}).having(b.bars); b.labelled {
			shapes = append(shapes, s.having(document.RowLabels))
		} else {
			shapes = append(shapes, s.having(document.NoRowLabels))
		}
	}
	for _, step := range []func(shape) []shape{r.cutCount, r.cutLabels, r.resplit, r.closeGaps, r.cutRows, r.cutColumns} {
		var next []shape
		for _, s := range shapes {
			if r.spend(rowWork*len(s.rows)) && len(s.rows) > 0 && !slices.ContainsFunc(s.hints, r.hint.Contradicts) {
				next = append(next, step(s)...)
			}
		}
		shapes = next
	}
	return shapes
}

func (s shape) having(hint string) shape {
	s.hints = append(slices.Clip(s.hints), hint)
	return s
}

func (s *shape) leaveOut(format string, args ...any) {
	s.leftOut = append(slices.Clip(s.leftOut), fmt.Sprintf(format, args...))
}

// without returns a shape less some rows, whose symbols are then padding.
func (s shape) without(isLeftOut func(y int) bool) shape {
	rows := s.rows
	s.rows = nil
	for y, w := range rows {
		if !isLeftOut(y) {
			s.rows = append(s.rows, w)
		} else if s.cutOff++; !w.isEmpty() || s.mayBeSparse && s.isFullBlankRow(w) {
			s.padding = append(slices.Clip(s.padding), append(slices.Clip(w.cells), blank)[0])
		}
	}
	return s
}

// cutCount may take the first line for the mine total or the size.
func (r *reader) cutCount(s shape) []shape {
	at := min(runOf(s.rows, row.isBlank), len(s.rows)-1)
	top, cut := s.rows[at], s.without(func(y int) bool { return y < at })
	match := countLine.FindStringSubmatch(top.head())
	if match == nil || r.hasHeader() || r.hint.Lines.IsSet() || top.labelled || r.hasTens(s.rows[at:]) {
		return []shape{s}
	}
	var n [3]int
	for i, digits := range match[1:] {
		n[i], _ = strconv.Atoi(digits)
	}
	// A line that could also be a row is one, unless the total is to be had nowhere else.
	cut.rows = cut.rows[1:]
	cut.isFallback = match[2] != "" || s.total != nil || r.options.Mines != nil || top.packed && len(top.cells) == s.width
	if match[2] == "" {
		cut.total = &n[0]
	} else if cut.sides = [2]int{n[0], n[1]}; match[3] != "" {
		cut.total = &n[2]
	}
	return []shape{s, cut}
}

// cutLabels may take the first line, the last or both for the labels of the columns. If the rows have labels, each must.
func (r *reader) cutLabels(s shape) []shape {
	shapes := []shape{s}
	cut := func(s shape, labels row, rest []row) {
		words := r.columnLabels(labels)
		if !r.hint.Lines.IsSet() && (len(words) > 2 || len(words) == 2 && (s.labelled || r.hasHeader() || isLetters(words[0]))) {
			s.rows, s.labels = rest, len(words)
			s.leaveOut("line %d is read as the labels of the columns", labels.Number)
			shapes = append(shapes, s)
		}
	}
	top := runOf(s.rows, r.isVoid)
	if r.hasTens(s.rows[top:]) {
		top++
	}
	if top < len(s.rows) {
		cut(s, s.rows[top], s.rows[top+1:])
	}
	for _, s := range shapes {
		if last := len(s.rows) - 1 - runBack(s.rows, r.isVoid); last > 0 {
			cut(s, s.rows[last], s.rows[:last])
		}
	}
	for i := 0; i < len(shapes) && s.labelled; i++ {
		s := shapes[i]
		s = s.without(func(y int) bool { return r.isVoid(s.rows[y]) })
		s.leaveOut("the first column is read as the labels of the rows")
		// Two numbers that count could well be cells, unless the columns have labels too.
		s.isGuess = s.isGuess || len(s.rows) <= 2 && s.labels == 0
		if shapes[i] = s; !all(s.rows, func(w row) bool { return w.labelled }) {
			shapes[i].rows = nil
		}
	}
	return shapes
}

// resplit takes the spaces within a line for nothing, for the ends of rows, or for blank cells.
func (r *reader) resplit(s shape) (shapes []shape) {
	add := func(hint string, rows []row, isFallback bool) {
		with := s.having(hint)
		with.rows, with.isFallback = rows, s.isFallback || isFallback
		shapes = append(shapes, with)
	}
	mayBeCells, lines, words := s.mayBeSparse && !s.typical.delimited, only(s.rows, func(w row) bool { return !w.isEmpty() }), byWord(s.rows)
	// A frame gives the size, spaces and all.
	isFramedSpace := func(w row) bool {
		return w.framed && (strings.Contains(w.inner, "  ") || r.array.IsSet() && strings.Contains(w.inner, " "))
	}
	add(document.RowPerLine, s.rows, len(lines) == 1 && len(words) > 1 || mayBeCells && slices.ContainsFunc(lines, isFramedSpace))
	// Rows that are out of line may have lost the blank cells at their start, as the first line of a message does.
	if mayBeCells && !s.labelled && !s.typical.framed && all(s.alphabet, func(c rune) bool { return c > 0 }) {
		shapes[0].isGuess = s.isGuess || !all(lines, func(w row) bool { return w.indent() == lines[0].indent() })
	}
	if len(words) > len(lines) {
		add(document.RowPerWord, words, false)
	}
	// Where no cell is missing, a shorter pitch would only put a blank column between any two others.
	isFull := s.width > 1 && all(s.rows, func(w row) bool { return len(w.cells) == s.width || w.Text == "" && !w.labelled })
	pitches, column := pitchesOf(s.rows)
	for i := 0; i < len(pitches) && mayBeCells && (i == 0 || !isFull || r.cutsPadding) && r.spend(len(s.rows)*s.width); i++ {
		rows := byColumn(s.rows, column%pitches[i], pitches[i])
		if told := r.hint.Columns; !told.IsSet() {
			add(document.CellPerSpace, rows, i > 0 && isFull)
		} else if len(widestOf(rows).cells) >= told.Last || i == len(pitches)-1 { // the longest pitch that gives those columns
			add(document.CellPerSpace, rows, false)
			break
		}
	}
	return shapes
}

// closeGaps takes the blank lines between the rows for rows, or for nothing. So it does with the second line of a
// Markdown table, which is a rule that may have one dash to a column.
func (r *reader) closeGaps(s shape) []shape {
	from, to := runOf(s.rows, row.isBlank), len(s.rows)-runBack(s.rows, row.isBlank)
	if at := runOf(s.rows, row.isEmpty) + 1; at < len(s.rows) && s.labels == 0 && !r.array.IsSet() {
		if w := s.rows[at]; w.framed && w.delimited && strings.Trim(string(w.cells), "-") == "" {
			s = s.without(func(y int) bool { return s.rows[y].isEmpty() })
			closed := s.having(document.OneGrid)
			closed.rows = slices.Delete(slices.Clone(s.rows), 1, 2)
			return []shape{s.having(document.GapsAreRows), closed}
		}
	}
	closed := s.without(func(y int) bool { return from <= y && y < to && s.rows[y].isBlank() })
	if len(closed.rows) == len(s.rows) {
		return []shape{s}
	}
	return []shape{s.having(document.GapsAreRows), closed.having(document.OneGrid)}
}

// cuts lists how many rows or columns to try leaving out at one edge, where so many are only spaces and so many may be
// padding. With no header to fit, one more or less than a whole run is enough to show that the edge is in doubt.
func (r *reader) cuts(spaces, padding int) (cuts []int) {
	if !r.cutsPadding {
		padding = spaces
	}
	for n := range padding + 1 {
		if r.hasHeader() || n <= 1 || n == spaces-1 || n == spaces || n >= padding-1 {
			cuts = append(cuts, n)
		}
	}
	return cuts
}

// cutRows may leave out the empty lines and the padding above and below the rows.
func (r *reader) cutRows(s shape) (shapes []shape) {
	if r.hint.Lines.IsSet() {
		return []shape{s}
	}
	height, padding := len(s.rows), runBack(s.rows, r.isVoid)
	for _, top := range r.cuts(runOf(s.rows, row.isEmpty), runOf(s.rows, r.isVoid)) {
		bottoms := r.cuts(runBack(s.rows, row.isEmpty), padding)
		if r.hasHeader() {
			bottoms = []int{height - top - r.Size.Height}
		}
		for _, bottom := range bottoms {
			if bottom >= 0 && bottom <= padding && r.spend(rowWork*height) {
				cut := s.without(func(y int) bool { return y < top || y >= height-bottom })
				// A header settles every doubt but this: a blank row too many may as well be one of those in the middle.
				if r.hasHeader() {
					cut.isGuess = top+bottom > 0 && slices.Contains(s.hints, document.GapsAreRows)
				}
				shapes = append(shapes, cut)
			}
		}
	}
	return shapes
}

func widestOf(rows []row) row {
	return slices.MaxFunc(rows, func(a, b row) int { return len(a.cells) - len(b.cells) })
}

// cutColumns may leave out the spaces and the padding to the left and right of the rows.
func (r *reader) cutColumns(s shape) (shapes []shape) {
	if told := r.hint.Columns; told.IsSet() {
		return r.crop(s, told.First-1, told.Last)
	}
	width := len(widestOf(s.rows).cells)
	margins := func(isMargin func(rune) bool) (left, right int) {
		left, right = width, width
		for _, w := range s.rows {
			if n := runOf(w.cells, isMargin); n < len(w.cells) {
				left, right = min(left, n), min(right, width-len(w.cells)+runBack(w.cells, isMargin))
			}
		}
		return left, right
	}
	leftSpaces, rightSpaces := margins(func(c rune) bool { return c == blank && s.hasSpaces() })
	left, right := margins(r.isFiller)
	for _, from := range r.cuts(leftSpaces, left) {
		if known := cmp.Or(r.Size.Width, s.labels); known == 0 {
			for _, n := range r.cuts(rightSpaces, right) {
				shapes = append(shapes, r.crop(s, from, width-n)...)
			}
		} else if to := from + known; to >= width-right && (to <= width || from == 0 || s.labelled) {
			shapes = append(shapes, r.crop(s, from, to)...)
		}
	}
	return shapes
}

// hasSpaces reports whether a shape's blank cells are spaces with no frame around them.
func (s shape) hasSpaces() bool {
	return slices.Contains(s.hints, document.CellPerSpace) && !s.typical.framed
}

// crop returns a shape with only some of its columns, if it is then well formed. Rows that are too short are filled
// with blank cells, since editors strip those from the end of a line.
func (r *reader) crop(s shape, from, to int) []shape {
	width, height, isTold := to-from, len(s.rows), r.hint.Columns.IsSet()
	fitsSides := s.sides == [2]int{} || s.sides == [2]int{width, height} || s.sides == [2]int{height, width}
	fitsHeader := !r.hasHeader() || width == r.Size.Width && height == r.Size.Height
	fitsTotal := s.total == nil || s.total == s.body.total || *s.total <= width*height
	if width <= 0 || !fitsTotal || to > engine.MaxSide+2 || !fitsSides || !fitsHeader || !r.spend(100+(rowWork+to)*height) {
		return nil
	}
	s.cutOff += len(widestOf(s.rows).cells) - width
	s.rows, s.width, s.columns = slices.Clone(s.rows), width, document.Span{First: from + 1, Last: to}
	isFilled := false
	for y, w := range s.rows {
		if mayBeCut := s.mayBeSparse && !s.typical.framed && (s.hasSpaces() || s.typical.delimited && !w.packed); len(w.cells) < to {
			if !mayBeCut && !isTold {
				return nil
			}
			w.cells, isFilled = slices.Concat(w.cells, slices.Repeat([]rune{blank}, to-len(w.cells))), true
		}
		s.rows[y].cells = w.cells[from:to]
		for _, c := range slices.Concat(w.cells[:from], w.cells[to:]) {
			if !isTold && !(c == blank && s.hasSpaces()) && !slices.Contains(s.padding, c) {
				s.padding = append(slices.Clip(s.padding), c)
			}
		}
	}
	if s.symbols = symbolsOf(s.rows); len(s.padding) > 0 {
		s.leaveOut("padding is left out, which leaves %dx%d cells", width, height)
	}
	isPaddingAlsoCells := slices.ContainsFunc(s.padding, func(c rune) bool { return slices.Contains(s.symbols, c) })
	s.isGuess = (s.isGuess || (isFilled || isPaddingAlsoCells) && !r.hasHeader()) && !isTold
	s.isFallback = s.isFallback || len(s.padding) > 0 || isFilled && r.hasHeader()
	s.isUnseen = (isFilled || s.hasSpaces()) && slices.Contains(s.symbols, blank)
	// Where no space is a cell, the shape is one that parts cells by spaces, and that is listed already.
	isRepeat := slices.Contains(s.hints, document.CellPerSpace) && !slices.Contains(s.symbols, blank) && !r.hint.Has(document.CellPerSpace)
	if isRepeat || !all(s.symbols, r.isKnown) {
		return nil
	}
	return []shape{s}
}
