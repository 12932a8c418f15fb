package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
)

// shape is one way to arrange the lines of a grid in a rectangle.
type shape struct {
	Choice
	rows []row
}

// readRows reads the rows of a grid that has no header. Spaces between groups of cells may part whole rows, as
// minesweepr allows, or be open cells, or only help the eye, so it tries each.
func (r *reader) readRows(rows []row) (*reading, error) {
	shapes := r.shapesOf(rows)
	var sound []*reading
	var choices []Choice
	var first *reading
	var firstErr error
	for i, s := range shapes {
		best, err := r.readShape(s)
		if i == 0 {
			first, firstErr = best, err
		}
		if err == nil && best.isSound() && !(s.Value == cellPerSpace && best.has(nothing)) {
			sound, choices = append(sound, best), append(choices, s.Choice)
		}
	}
	switch len(sound) {
	case 0:
		return first, firstErr
	case 1:
		return sound[0], nil
	}
	return nil, rows[0].Errorf("%w", eitherOf(choices))
}

// shapesOf lists the shapes worth trying, the likeliest first. There is at least one.
func (r *reader) shapesOf(rows []row) []shape {
	byLine := shape{Choice{rowPerLine, "each line is one row"}, r.dropDecoration(rows)}
	byWord := shape{Choice{rowPerWord, "each word is one row"}, r.wordsAsRows(rows)}
	bySpace := shape{Choice{cellPerSpace, "spaces are cells"}, r.spacesAsCells(rows)}
	shapes := []shape{byLine, byWord, bySpace}
	switch {
	case byWord.rows != nil && len(rows) == 1 && r.Hint.spaces == "":
		return []shape{byWord}
	case byWord.rows != nil && !isRectangle(byLine.rows):
		shapes = []shape{byWord, byLine, bySpace}
	}
	shapes = slices.DeleteFunc(shapes, func(s shape) bool { return s.rows == nil || r.Hint.spaces != "" && r.Hint.spaces != s.Value })
	if len(shapes) == 0 {
		return []shape{byLine}
	}
	return shapes
}

func isRectangle(rows []row) bool {
	return !slices.ContainsFunc(rows, func(w row) bool { return w.width != rows[0].width })
}

// readShape checks that a shape is one rectangle of symbols, and reads it.
func (r *reader) readShape(s shape) (*reading, error) {
	rows := s.rows
	if s.Value == rowPerLine {
		var err error
		rows, err = r.checkGaps(rows)
		if err != nil {
			return nil, err
		}
	}
	// A word in a row would count as many cells, so the other rows give the width.
	pure := slices.DeleteFunc(slices.Clone(rows), func(w row) bool { return !r.isPure(w) })
	width := cmp.Or(commonWidth(pure), commonWidth(rows))
	if _, err := engine.ParseSize(engine.Size{Width: width, Height: len(rows)}.String()); err != nil {
		return nil, rows[0].Errorf("%w", err)
	}
	if err := r.checkRows(rows, width); err != nil {
		return nil, err
	}
	best, err := r.choose(rows)
	if err != nil {
		return nil, err
	}
	if s.Value == cellPerSpace {
		best.warnings = append(best.warnings, "spaces are read as cells, except for blank lines and columns around the grid")
	}
	if s.Value == rowPerLine && endsInOneBlankColumn(best.rows) {
		best.warnings = append(best.warnings, "the last column is blank, and is read as cells: if the lines only end in a separator, put the size, as WxHxM, above them")
	}
	for _, w := range []row{best.rows[0], best.rows[len(best.rows)-1]} {
		besideWords := slices.Contains(r.wordLines, w.Number-1) || slices.Contains(r.wordLines, w.Number+1)
		if w.delimited && w.isBlank() && besideWords && !r.inArray(w.Line) && s.Value == rowPerLine {
			best.warnings = append(best.warnings, fmt.Sprintf("line %d is blank, and is read as a row of cells: delete it if it only sets the words apart", w.Number))
		}
	}
	if len(best.rows) < len(rows) { // a blank row of a spreadsheet may part two grids, as a blank line may
		if kept, err := r.checkGaps(best.rows); err != nil {
			return nil, err
		} else if len(kept) < len(best.rows) {
			return r.readShape(shape{s.Choice, kept})
		}
	}
	return best, nil
}

func endsInOneBlankColumn(rows []row) bool {
	allEndIn := func(suffix string) bool {
		return !slices.ContainsFunc(rows, func(w row) bool { return !strings.HasSuffix(w.cells, suffix) })
	}
	return allEndIn(string(blank)) && !allEndIn(string(blank)+string(blank))
}

// dropDecoration leaves out the fillers that their width shows to be no rows, and stray separators.
func (r *reader) dropDecoration(rows []row) []row {
	if !slices.ContainsFunc(rows, func(w row) bool { return !w.isBlank() }) {
		return rows
	}
	filled := slices.DeleteFunc(slices.Clone(rows), row.isBlank)
	width := commonWidth(filled)
	if !isRectangle(filled) {
		// A row with no blank cell shows the width, if the others' blanks come from stray separators.
		bare := slices.IndexFunc(filled, func(w row) bool { return !strings.ContainsRune(w.cells, blank) })
		if bare >= 0 {
			tidied := dropStrayBlanks(slices.Clone(filled), filled[bare].width)
			if isRectangle(tidied) {
				return tidied
			}
		}
	}
	isTable := slices.ContainsFunc(filled, func(w row) bool { return w.delimited })
	inRows := joinCells(slices.DeleteFunc(filled, func(w row) bool { return w.isRule() && w.width != width }))
	hasDashes := map[byte]bool{'-': strings.Contains(inRows, "-"), '_': strings.Contains(inRows, "_"), '#': strings.Contains(inRows, "#")}
	var kept []row
	for _, w := range rows {
		switch {
		case w.isBlank() && (!isTable || w.width != width && strings.TrimSpace(w.Text) == ""):
			continue
		case w.isBlank() && width <= engine.MaxSide && len(rows) <= engine.MaxSide:
			w.setCells(strings.Repeat(string(blank), width))
		case !w.isRule() || w.width == width:
		case !hasDashes[w.cells[0]] || strings.Contains(w.Text, "|"):
			continue
		case w.width > width+1 && (len(kept) == 0 || w.Number == rows[len(rows)-1].Number):
			continue // the top or the bottom of a frame
		}
		kept = append(kept, w)
	}
	return kept
}

var firstGridChoice = Choice{firstGrid, "only the first grid is wanted"}

// checkGaps refuses rows that are spaced unevenly, since they may be two grids. Given a hint, it returns the rows
// that are wanted.
func (r *reader) checkGaps(rows []row) ([]row, error) {
	if r.array != nil || r.Hint.gaps == oneGrid || len(rows) < 3 {
		return rows, nil
	}
	step := func(i int) int { return rows[i].Number - rows[i-1].Number }
	usual := step(1)
	for i := 2; i < len(rows); i++ {
		usual = min(usual, step(i))
	}
	for i := 1; i < len(rows); i++ {
		if step(i) == usual || i == 1 && rows[i].underRule {
			continue
		}
		if r.Hint.gaps == firstGrid {
			return rows[:i], nil
		}
		reason := fmt.Sprintf("there is a gap above this row, so the text may be two grids, of %d and %d rows, or one grid of %d",
			i, len(rows)-i, len(rows))
		return nil, rows[i].Errorf("%w", &AmbiguousError{reason, []Choice{firstGridChoice, {oneGrid, "the rows are one grid"}}})
	}
	return rows, nil
}

// wordsAsRows makes a row of every word. It returns nil unless some line has several, and none is a single cell.
func (r *reader) wordsAsRows(rows []row) (words []row) {
	for _, w := range rows {
		if w.delimited || w.width == len(strings.Fields(w.Text)) {
			return nil
		}
		for word := range strings.FieldsSeq(w.Text) {
			part := r.resplit(w, word)
			if part.width <= 1 {
				return nil
			}
			words = append(words, part)
			if len(words) > engine.MaxSide {
				return words // too many for a board, which the caller reports
			}
		}
	}
	if len(words) == len(rows) || len(rows) > 1 && !isRectangle(words) {
		return nil
	}
	return words
}

// spacesAsCells reads rows in which a space is a cell, as many programs print an open zero. Every cell must then
// keep to its column. It returns nil if the spaces are only margins and separators.
func (r *reader) spacesAsCells(rows []row) []row {
	texts := make([][]rune, len(rows))
	left, right, area := maxSpacedCells, 0, 0
	for i, w := range rows {
		text := plainBars.Replace(w.Text)
		if from, to := strings.Index(text, "|"), strings.LastIndex(text, "|"); from < to {
			text = text[from+1 : to]
		}
		text = strings.TrimRight(text, " ")
		area += len(text)
		if area > maxSpacedCells || strings.ContainsFunc(text, func(c rune) bool { return c != ' ' && isSeparator(c) }) {
			return nil
		}
		texts[i] = []rune(text)
		if text != "" {
			left, right = min(left, len(text)-len(strings.TrimLeft(text, " "))), max(right, len(texts[i]))
		}
	}
	pitch := columnPitch(texts, left)
	width := (right-1-left)/pitch + 1
	if r.size != nil && width <= r.size.Width { // the header tells a margin from blank columns
		left, width = left-pitch*min(left/pitch, r.size.Width-width), r.size.Width
	}
	if right == 0 || width > engine.MaxSide || r.size != nil && width != r.size.Width {
		return nil
	}
	spaced := r.fillColumns(rows, texts, left, pitch, width)
	if r.checkRows(spaced, width) != nil {
		return nil
	}
	hasGap := slices.ContainsFunc(spaced, func(w row) bool { return strings.ContainsRune(strings.TrimSpace(w.cells), blank) })
	hasMargin := slices.ContainsFunc(spaced, func(w row) bool { return w.cells[0] == blank && !w.isBlank() })
	switch {
	case hasGap || r.Hint.spaces == cellPerSpace:
	case r.size == nil && isRectangle(rows): // only its indentation is uneven
		return nil
	case !hasMargin && !arePadded(rows): // a row is short
		return nil
	}
	return spaced
}

// maxSpacedCells bounds a grid whose spaces are cells, since a few characters can stand for a long blank row.
const maxSpacedCells = 1 << 20

// arePadded reports whether spaces fill all the lines out to one length.
func arePadded(rows []row) bool {
	return !slices.ContainsFunc(rows, func(w row) bool {
		return utf8.RuneCountInString(w.Text) != utf8.RuneCountInString(rows[0].Text)
	})
}

// columnPitch returns the greatest step from the left edge on which every character stands.
func columnPitch(texts [][]rune, left int) int {
	pitch := 0
	for _, text := range texts {
		for at, c := range text {
			for rest := at - left; c != ' ' && rest != 0; {
				pitch, rest = rest, pitch%rest
			}
		}
	}
	return max(pitch, 1)
}

// fillColumns cuts texts into cells by their columns, and makes a row of each blank line between them. It returns
// nil if they are too many, or too few for the header.
func (r *reader) fillColumns(rows []row, texts [][]rune, left, pitch, width int) (filled []row) {
	height := len(rows)
	for _, w := range rows[1:] {
		height += w.gapAbove
	}
	above, below := 0, 0
	if r.size != nil {
		above = max(min(rows[0].gapAbove, r.size.Height-height), 0)
		below = r.size.Height - height - above
	}
	if below < 0 || (above+height+below)*width > maxSpacedCells {
		return nil
	}
	addBlank := func(count int, beside row) {
		beside.setCells(strings.Repeat(string(blank), width))
		filled = append(filled, slices.Repeat([]row{beside}, count)...)
	}
	for i, w := range rows {
		if i == 0 {
			addBlank(above, w)
		} else {
			addBlank(w.gapAbove, w)
		}
		cells := slices.Repeat([]rune{blank}, width)
		for x := range cells {
			if at := left + x*pitch; at < len(texts[i]) {
				cells[x] = texts[i][at]
			}
		}
		w.setCells(string(cells))
		filled = append(filled, w)
	}
	addBlank(below, rows[len(rows)-1])
	return filled
}
