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
	symbols []rune // those of its cells, which may be fewer than the body's
	total   *int   // the mine total that the text gives

	// These say how it was arrived at, as a hint would.
	spaces, gaps string
	columns      document.Span

	labels     int    // how many columns have labels, or 0
	sides      [2]int // the width and height, in either order, of a line above the rows, or zeros
	needs      string // the part of a hint without which it is only offered, since it makes up cells or leaves some out
	isFallback bool   // it gives way to any sound reading that takes the text more plainly
	isUnseen   bool   // it has blank cells that the text gives as spaces or has lost
	cutOff     int    // how many blank rows and columns it leaves out
	padding    []row  // the rows that it leaves out, other than empty lines
	leftOut    []string
}

// leaveOut notes what a shape takes for something other than cells.
func (s *shape) leaveOut(format string, args ...any) {
	s.leftOut = append(slices.Clip(s.leftOut), fmt.Sprintf(format, args...))
}

// shapes lists the rectangles that the hint allows. Only if padded do they leave out symbols that could be cells.
func (r *reader) shapes(bodies []body, padded bool) (all []shape) {
	for _, b := range bodies {
		if !r.hint.Has(labelsHint(!b.labelled)) {
			all = append(all, shape{body: b, total: b.stated})
		}
	}
	for _, step := range []func(shape, bool) []shape{r.cutCount, r.cutLabels, r.resplit, r.closeGaps, r.cutRows, r.cutColumns} {
		var next []shape
		for _, s := range all {
			if r.work += len(s.rows); r.work <= maxWork && len(s.rows) > 0 {
				next = append(next, step(s, padded)...)
			}
		}
		all = next
	}
	return all
}

func labelsHint(labelled bool) string {
	if labelled {
		return document.RowLabels
	}
	return document.NoRowLabels
}

// cutCount may take the first line for the mine total or the size.
func (r *reader) cutCount(s shape, _ bool) []shape {
	at := runOf(s.rows, row.isBlank)
	if at >= len(s.rows)-1 || r.hasHeader() || r.hint.Lines.IsSet() || s.rows[at].labelled || s.rows[at].framed {
		return []shape{s}
	}
	match := countLine.FindStringSubmatch(s.rows[at].head())
	if match == nil {
		return []shape{s}
	}
	var n [3]int
	for i, digits := range match[1:] {
		n[i], _ = strconv.Atoi(digits)
	}
	cut := s
	cut.rows = s.rows[at+1:]
	// A line that could also be a row is one, unless the total is to be had nowhere else.
	cut.isFallback = match[2] != "" || at > runOf(s.rows, row.isEmpty) || s.total != nil || r.options.Mines != nil || s.rows[at].packed && len(s.rows[at].cells) == s.width
	if match[2] == "" {
		cut.total = &n[0]
	} else if cut.sides = [2]int{n[0], n[1]}; match[3] != "" {
		cut.total = &n[2]
	}
	return []shape{s, cut}
}

// cutLabels may take the first line, the last or both for the labels of the columns.
func (r *reader) cutLabels(s shape, _ bool) []shape {
	all := []shape{s}
	cut := func(s shape, labels row, rest []row) {
		words := r.columnLabels(labels)
		if len(words) > 2 || len(words) == 2 && (s.labelled || r.hasHeader() || isLetters(words[0])) {
			s.rows, s.labels = rest, len(words)
			s.leaveOut("line %d is read as the labels of the columns", labels.Number)
			all = append(all, s)
		}
	}
	if r.hint.Lines.IsSet() {
		return all
	}
	top := runOf(s.rows, r.isVoid)
	if top+1 < len(s.rows) {
		cut(s, s.rows[top], s.rows[top+1:])
	}
	if top+2 < len(s.rows) && isTens(s.rows[top]) && len(r.columnLabels(s.rows[top+1])) >= 10 {
		cut(s, s.rows[top+1], s.rows[top+2:])
	}
	for _, s := range all {
		if last := len(s.rows) - 1 - runBack(s.rows, r.isVoid); last > 0 {
			cut(s, s.rows[last], s.rows[:last])
		}
	}
	if !s.labelled {
		return all
	}
	// Every row must have a label. Two that are numbers could well be cells, unless the columns have labels too.
	var labelled []shape
	for _, s := range all {
		s.isFallback = s.isFallback || slices.ContainsFunc(s.rows, func(w row) bool { return r.isVoid(w) && !w.isEmpty() })
		s.rows = slices.DeleteFunc(slices.Clone(s.rows), func(w row) bool { return w.isBlank() || r.isVoid(w) && !s.uses(w.cells[0]) })
		if s.leaveOut("the first column is read as the labels of the rows"); len(s.rows) <= 2 && s.labels == 0 && !r.hasHeader() {
			s.needs = document.RowLabels
		}
		if runOf(s.rows, func(w row) bool { return w.labelled }) == len(s.rows) {
			labelled = append(labelled, s)
		}
	}
	return labelled
}

// resplit takes the spaces within a line for nothing, for the ends of rows, or for blank cells.
func (r *reader) resplit(s shape, padded bool) (all []shape) {
	add := func(s shape, spaces string, rows []row, isFallback bool) {
		if told := r.hint.OneOf(document.RowPerLine, document.RowPerWord, document.CellPerSpace); told == "" || told == spaces {
			s.spaces, s.rows, s.isFallback = spaces, rows, s.isFallback || isFallback
			all = append(all, s)
		}
	}
	words, lines := byWord(s.rows), count(s.rows, func(w row) bool { return !w.isEmpty() })
	mayBeCells := s.mayBeSparse && !slices.ContainsFunc(s.rows, func(w row) bool { return w.delimited })
	framesSpaces := slices.ContainsFunc(s.rows, func(w row) bool {
		return w.framed && (strings.Contains(w.inner, "  ") || r.array.IsSet() && strings.Contains(w.inner, " "))
	})
	byLine := s
	isOutOfLine := func(w row) bool {
		return !w.isEmpty() && !w.labelled && indentOf(w) != indentOf(s.rows[runOf(s.rows, row.isEmpty)])
	}
	if mayBeCells && !r.hasHeader() && !r.array.IsSet() && len(s.pattern.symbols) > 0 && slices.Min(s.pattern.symbols) > 0 && slices.ContainsFunc(s.rows, isOutOfLine) {
		byLine.needs = document.RowPerLine // chat programs strip the first line's spaces
	}
	add(byLine, document.RowPerLine, s.rows, len(words) > lines && lines == 1 || mayBeCells && framesSpaces)
	if len(words) > lines {
		add(s, document.RowPerWord, words, false)
	}
	if !mayBeCells {
		return all
	}
	// Where no cell is missing, a shorter pitch would only put a blank column between any two others.
	isFull := !slices.ContainsFunc(s.rows, func(w row) bool { return len(w.cells) != s.width && (w.Text != "" || w.labelled) })
	pitches, column := pitchesOf(s.rows)
	for i, pitch := range pitches {
		isFallback := i > 0 && isFull && s.width > 1
		if r.work += len(s.rows) * s.width; isFallback && !padded {
			break
		}
		rows := byColumn(s.rows, column%pitch, pitch)
		if told := r.hint.Columns; !told.IsSet() {
			add(s, document.CellPerSpace, rows, isFallback)
		} else if len(widestOf(rows).cells) >= told.Last || i == len(pitches)-1 { // the longest pitch that gives those columns
			add(s, document.CellPerSpace, rows, false)
			break
		}
	}
	return all
}

// closeGaps takes the blank lines between the rows for nothing, or for rows.
func (r *reader) closeGaps(s shape, padded bool) (all []shape) {
	from, to := runOf(s.rows, row.isBlank), len(s.rows)-runBack(s.rows, row.isBlank)
	if from >= to {
		return []shape{s}
	}
	inner := s.rows[from:to]
	// The second line of a Markdown table is a rule, which may have one dash to a column.
	isTableRule := func(w row) bool {
		return w.framed && w.delimited && !r.array.IsSet() && w.Number == inner[0].Number+1 && s.labels == 0 && strings.Trim(string(w.cells), "-") == ""
	}
	isGap := func(w row) bool { return w.isBlank() || isTableRule(w) }
	gaps, empty := count(inner, isGap), count(inner, row.isEmpty)
	add := func(hint string, leftOut func(row) bool, isPadding bool) {
		if told := r.hint.OneOf(document.OneGrid, document.GapsAreRows); told == "" || told == hint {
			with := s
			with.rows = slices.Concat(s.rows[:from], slices.DeleteFunc(slices.Clone(inner), leftOut), s.rows[to:])
			if with.gaps, with.cutOff = hint, len(s.rows)-len(with.rows); isPadding {
				with.padding = slices.DeleteFunc(slices.Clone(inner), func(w row) bool { return !leftOut(w) })
			}
			all = append(all, with)
		}
	}
	switch {
	case gaps == 0:
		return []shape{s}
	case gaps == empty:
		add(document.GapsAreRows, func(row) bool { return false }, false)
		add(document.OneGrid, isGap, false)
	default:
		hasRule := slices.ContainsFunc(inner, isTableRule)
		add(document.GapsAreRows, row.isEmpty, false)
		if hasRule {
			add(document.OneGrid, func(w row) bool { return w.isEmpty() || isTableRule(w) }, false)
		} else if padded {
			add(document.OneGrid, isGap, true)
		}
	}
	return all
}

// cuts lists how many rows or columns to try leaving out at one edge. The runs are those that may go, from the
// surest to the least sure. One more or less than a whole run is enough to show that the edge is in doubt, unless
// the size is known and every cut can be tried.
func cuts(runs [3]int, tryAll bool) (all []int) {
	for n := range runs[2] + 1 {
		if tryAll || n <= 1 || slices.Contains(runs[:], n) || slices.Contains(runs[:], n+1) {
			all = append(all, n)
		}
	}
	return all
}

// cutRows may leave out the empty lines and padding above and below the rows.
func (r *reader) cutRows(s shape, padded bool) (all []shape) {
	if r.hint.Lines.IsSet() {
		return []shape{s}
	}
	var above, below [3]int
	for i, test := range []func(row) bool{row.isEmpty, row.isBlank, r.isVoid} {
		if !padded || runOf(s.rows, test) == len(s.rows) && !r.hasHeader() {
			test = row.isEmpty
		}
		above[i], below[i] = runOf(s.rows, test), runBack(s.rows, test)
	}
	for _, top := range cuts(above, r.hasHeader()) {
		for _, bottom := range cuts(below, r.hasHeader()) {
			height := len(s.rows) - top - bottom
			if r.work++; height <= 0 || r.hasHeader() && height != r.Size.Height || r.work > maxWork {
				continue
			}
			cut := s
			cut.rows = s.rows[top : top+height]
			cut.padding = slices.DeleteFunc(slices.Concat(s.padding, s.rows[:top], s.rows[top+height:]), row.isEmpty)
			cut.cutOff, r.work = s.cutOff+top+bottom, r.work+len(s.rows)
			all = append(all, cut)
		}
	}
	return all
}

func widestOf(rows []row) row {
	return slices.MaxFunc(rows, func(a, b row) int { return len(a.cells) - len(b.cells) })
}

// cutColumns may leave out the padding to the left and right of the rows.
func (r *reader) cutColumns(s shape, padded bool) (all []shape) {
	widest := widestOf(s.rows)
	width := len(widest.cells)
	add := func(from, to int) {
		if cut, ok := r.cropped(s, from, to, widest.style); ok {
			cut.cutOff += from + width - to
			all = append(all, cut)
		}
	}
	if told := r.hint.Columns; told.IsSet() {
		add(told.First-1, told.Last)
		return all
	}
	areSpaces := s.spaces == document.CellPerSpace && !widest.framed
	left, right := [3]int{}, [3]int{}
	for i, test := range []func(rune) bool{isBlank, r.isFiller} {
		if !padded && (i > 0 || !areSpaces) {
			left[i+1], right[i+1] = left[i], right[i]
			continue
		}
		left[i+1], right[i+1] = width, width
		for _, w := range s.rows {
			if n := runOf(w.cells, test); n < len(w.cells) {
				left[i+1], right[i+1] = min(left[i+1], n), min(right[i+1], width-len(w.cells)+runBack(w.cells, test))
			}
		}
		if r.work += len(s.rows) * width; left[i+1] == width && !r.hasHeader() {
			left[i+1], right[i+1] = left[i], right[i]
		}
	}
	known := cmp.Or(r.Size.Width, s.labels)
	for _, from := range cuts(left, known > 0) {
		if to := from + known; known > 0 && to >= width-right[2] && (to <= width || from == 0 || s.labelled) {
			add(from, to)
		}
		// The corner above the rows' labels may count on with the columns' own.
		for _, n := range cuts(right, false) {
			if known == 0 || !r.hasHeader() && s.labelled && width-n-from == known-1 {
				add(from, width-n)
			}
		}
	}
	return all
}

// cropped returns a shape with only some of its columns, and reports whether it is well formed. Rows that are too
// short are filled with blank cells, since editors strip those from the end of a line.
func (r *reader) cropped(s shape, from, to int, widest style) (shape, bool) {
	width, height := to-from, len(s.rows)
	fitsSides := s.sides == [2]int{} || s.sides == [2]int{width, height} || s.sides == [2]int{height, width}
	if width <= 0 || !fitsSides || r.work > maxWork || r.hasHeader() && (width != r.Size.Width || height != r.Size.Height) {
		return s, false
	}
	byColumn, isTold := s.spaces == document.CellPerSpace, r.hint.Columns.IsSet()
	padding, isFilled := symbolsOf(s.padding), false
	rows := slices.Clone(s.rows)
	for y, w := range rows {
		if len(w.cells) < to {
			mayBeCut := byColumn || widest.delimited && !w.packed
			if !isTold && (!s.mayBeSparse || !mayBeCut || widest.framed) || width > engine.MaxSide || width*height > engine.MaxCells {
				return s, false
			}
			w.cells, isFilled = append(slices.Clip(w.cells), slices.Repeat([]rune{blank}, to-len(w.cells))...), true
		}
		rows[y].cells = w.cells[from:to]
		for _, c := range slices.Concat(w.cells[:from], w.cells[to:]) {
			if isSpace := c == blank && byColumn && !w.framed; !isSpace && !isTold && !slices.Contains(padding, c) {
				padding = append(padding, c)
			}
		}
	}
	r.work += width*height + 100
	s.rows, s.width, s.columns, s.symbols = rows, width, document.Span{First: from + 1, Last: to}, symbolsOf(rows)
	s.isUnseen = isFilled || byColumn && !widest.framed
	if hasPadding := len(s.padding) > 0 || len(padding) > 0; hasPadding || isFilled && r.hasHeader() {
		s.isFallback = true
		s.leaveOut("padding is left out, which leaves %dx%d cells", width, height)
	}
	isPaddingAlsoCells := slices.ContainsFunc(padding, func(c rune) bool { return slices.Contains(s.symbols, c) })
	if (isFilled || isPaddingAlsoCells) && !r.hasHeader() && !isTold {
		s.needs = "columns"
	}
	if r.hint.Has(s.needs) {
		s.needs = ""
	}
	// With no blank cell, spaces only parted the cells, and another shape has that.
	isNew := !byColumn || slices.Contains(s.symbols, blank) || r.hint.Has(document.CellPerSpace)
	return s, isNew && runOf(s.symbols, r.isKnown) == len(s.symbols) && (s.total == nil || *s.total <= width*height || s.total == s.stated)
}
