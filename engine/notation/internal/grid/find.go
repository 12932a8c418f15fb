package grid

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// splitAll yields the lines that have anything in them but spaces and a table's frame.
func (r *reader) splitAll(lines []Line, above int) iter.Seq[row] {
	return func(yield func(row) bool) {
		ruled := false
		for _, l := range lines {
			if isDrawing(l.Text) {
				above, ruled = l.Number, true
				continue
			}
			w := r.split(l)
			if w.width == 0 {
				continue
			}
			w.gapAbove = max(l.Number-above-1, 0)
			w.underRule = ruled && w.gapAbove == 0
			above, ruled = l.Number, w.isRule()
			if !yield(w) {
				return
			}
		}
	}
}

// commonWidth returns the width of the rows that hold most of the cells. Fillers count only if there is nothing else.
func commonWidth(rows []row) (width int) {
	if slices.ContainsFunc(rows, func(w row) bool { return !w.isFiller() }) {
		rows = slices.DeleteFunc(slices.Clone(rows), row.isFiller)
	}
	cells := map[int]int{}
	for _, w := range rows {
		cells[w.width] += w.width
		if cells[w.width] > cells[width] {
			width = w.width
		}
	}
	return width
}

// pattern is what the rows of a grid look like. Words can be spelt with symbols, so a line is told from a row by the
// symbols that this grid uses, and not by all that are known.
type pattern struct {
	width   int
	symbols map[rune]bool
}

func (p pattern) uses(c rune) bool { return c == blank || c >= '0' && c <= '9' || p.symbols[c] }

// isFullRow reports whether a row shows that the lines around it are a grid.
func (p pattern) isFullRow(w row) bool {
	return w.width == p.width && !w.isBlank() && (!w.isRule() || p.symbols[rune(w.cells[0])])
}

// patternOf looks at the lines that hold nothing but cells and perhaps a label. With none, the width is 0.
func (r *reader) patternOf(all []row) pattern {
	var pure, labelled []row
	for _, w := range all {
		if r.isPure(w) && !w.isBlank() {
			pure = append(pure, w)
		} else if rest, label := r.unlabelled(w); label != "" && r.isPure(rest) && !rest.isBlank() {
			w.cells = rest.cells
			labelled = append(labelled, w)
		}
	}
	if len(labelled) > 1 { // one alone is more likely two words
		pure = append(pure, labelled...)
	}
	p := pattern{commonWidth(pure), map[rune]bool{}}
	for _, w := range pure {
		if w.width == p.width || !mayBeTitle(w) {
			for _, c := range w.cells {
				p.symbols[c] = true
			}
		}
	}
	return p
}

// mayBeTitle reports whether a line of symbols could be something else: a word, a date, a comment or a rule.
func mayBeTitle(w row) bool {
	isWord := strings.ContainsFunc(w.cells, unicode.IsLower) && !strings.ContainsFunc(w.cells, unicode.IsDigit)
	isComment := w.cells[0] == '#' && strings.Count(w.cells, "#") == 1
	return isWord || isComment || w.isRule() || date.MatchString(w.head())
}

var date = regexp.MustCompile(`^\s*(?:\d{4}-\d\d-\d\d|\d\d[.-]\d\d[.-]\d{4})[\s,;]*$`)

// fits reports whether a line is one of the grid's rows. A row with a slip in it must not pass for a title, so that
// the error can name it.
func (r *reader) fits(w row, p pattern) bool {
	if r.inArray(w.Line) {
		return true
	}
	if columns, _, cells := r.strayWords(w, p.width); columns != nil && cells > len(columns) {
		return true
	}
	if strings.HasPrefix(w.cells, "#") && !p.symbols['#'] {
		return false
	}
	test := func(cells string) bool {
		nearWidth := max(w.width-p.width, p.width-w.width) <= 2
		return w.width == p.width && mostly(cells, r.known) || nearWidth && mostly(cells, p.uses) ||
			!strings.ContainsFunc(cells, func(c rune) bool { return !p.uses(c) })
	}
	if test(w.cells) {
		return true
	}
	rest, label := r.unlabelled(w)
	return label != "" && rest.width > 0 && mostly(rest.cells, p.uses) && test(rest.cells)
}

// findRows returns the rows of a grid that has no header, with its labels. It notes the mine total, if a line gives it.
func (r *reader) findRows(lines []Line) ([]row, error) {
	all := slices.Collect(r.splitAll(lines, 0))
	p := r.patternOf(all)
	if p.width == 0 {
		return nil, ErrNoGrid
	}
	var rows, run []row // the grid, and the rows since the last line of words
	var words []row
	for _, w := range append(all, row{}) { // the extra row ends the last run
		switch {
		case w.width > 0 && !totalLine.MatchString(w.head()) && (w.isFiller() || r.fits(w, p) || r.isColumnLabels(w)):
			run = append(run, w)
			continue
		case strings.HasPrefix(w.cells, "#"):
			words = append(words, w)
			continue
		}
		isGrid := slices.ContainsFunc(run, p.isFullRow)
		switch {
		case isGrid && rows == nil:
			rows = run
		case isGrid && r.Hint.gaps != firstGrid:
			between := words[slices.IndexFunc(words, func(w row) bool { return w.Number >= rows[len(rows)-1].Number })]
			reason := fmt.Sprintf("%.30q stands between rows: it may be a damaged row, or the title of a second grid", strings.TrimSpace(between.Text))
			return nil, between.Errorf("%w", &AmbiguousError{reason, []Choice{firstGridChoice}})
		}
		words, run = append(words, w), nil
	}
	if rows == nil {
		return nil, ErrNoGrid
	}
	words = slices.DeleteFunc(words, func(w row) bool { return w.width == 0 })
	if err := r.readWords(words, rows, p); err != nil {
		return nil, err
	}
	return r.cutCountLine(rows), nil
}

// head returns enough of a row's text to tell a short line by.
func (w row) head() string { return w.Text[:min(len(w.Text), 200)] }

// totalLine matches a line such as "10 mines" or "Mines: 10". One that says how many are left does not match.
var totalLine = regexp.MustCompile(`(?i)^[\s"*(]*(?:(\d{1,7}) *(?:mines?|bombs?)(?: total| in total| in all)?|` +
	`(?:total[ _]|num[ _]?|number of )?(?:mines|bombs|mine[ _]?(?:count|total))[\s:=,;"]+(\d{1,7}))[\s:.,;"*)]*$`)

// readWords takes the mine total from the lines around a grid, and warns of one that is much like a row.
func (r *reader) readWords(words, rows []row, p pattern) error {
	for _, w := range words {
		r.wordLines = append(r.wordLines, w.Number)
		if match := totalLine.FindStringSubmatch(w.head()); match != nil {
			total, _ := strconv.Atoi(match[1] + match[2])
			if r.total != nil && *r.total != total && r.Hint.gaps != firstGrid {
				return w.Errorf("the mine total is given twice, as %d and as %d", *r.total, total)
			}
			if r.total == nil {
				r.total = &total
			}
			continue
		}
		if w.Number != rows[0].Number-1 && w.Number != rows[len(rows)-1].Number+1 {
			continue
		}
		cells := 0
		for _, c := range w.cells {
			if c != blank && (p.uses(c) || r.known(c) && !unicode.IsLower(c)) {
				cells++
			}
		}
		columns, _, _ := r.strayWords(w, p.width) // a title stands in the first column
		if 3*cells >= 2*max(p.width, 3) && 3*cells >= w.width || columns != nil && columns[0] > 0 {
			r.warnf("line %d is taken for words and ignored, but may be a damaged row", w.Number)
		}
	}
	return nil
}

// countLine matches a mine total, or a grid's two sides and perhaps the total, as programming puzzles give them.
var countLine = regexp.MustCompile(`^[\s"]*(0|[1-9]\d{0,6})(?:[ ,;\t]+([1-9]\d{0,4})(?:[ ,;\t]+(\d{1,7}))?)?[\s,;"]*$`)

// cutCountLine takes off a first line that holds the mine total or the size, and could not be a row.
func (r *reader) cutCountLine(rows []row) []row {
	first := slices.IndexFunc(rows, func(w row) bool { return !w.isFiller() })
	if first < 0 || first == len(rows)-1 {
		return rows
	}
	top, rest := rows[first], rows[first+1:]
	match := countLine.FindStringSubmatch(top.head())
	if match == nil {
		return rows
	}
	var n [3]int
	for i, digits := range match[1:] {
		n[i], _ = strconv.Atoi(digits)
	}
	width, height := commonWidth(rest), len(rest)
	if match[2] == "" {
		if couldBeRow(top, rest, width) || n[0] > width*height {
			return rows
		}
		r.total = &n[0]
		return rest
	}
	givesSides := n[0] == width && n[1] == height || n[0] == height && n[1] == width
	if !givesSides || top.width == width && max(n[0], n[1], n[2]) <= 8 && !isPacked(rest[0]) {
		return rows
	}
	if match[3] != "" {
		r.total = &n[2]
	}
	return rest
}

// couldBeRow reports whether a line that holds one number may belong with the rows below it.
func couldBeRow(top row, rest []row, width int) bool {
	if top.delimited && top.width == width {
		// The rest of the line is blank. That is a row only if others have blanks too, and if the number fits a corner.
		hasBlanks := strings.ContainsRune(joinCells(rest), blank)
		return hasBlanks && (top.cells[0] <= '3' || !unicode.IsDigit(rune(top.cells[0])))
	}
	lacksACell := top.width == width-1 && width > 3
	return width == 1 || isPacked(rest[0]) && (top.width == width || lacksACell)
}

// isPacked reports whether a row has nothing between its cells.
func isPacked(w row) bool { return !strings.ContainsFunc(strings.TrimSpace(w.Text), isSeparator) }
