package grid

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// body is the lines of a text from the first that may be a row to the last, less drawn lines and comments. It takes
// in the empty lines around them, since those may be rows of blank cells.
type body struct {
	rows     []row
	stated   *int // the mine total of the header or of a line of words
	labelled bool // labels have been cut off its rows
	pattern
}

// bodies returns the body of a text as it is written, and another if its rows seem to have labels.
func (r *reader) bodies(lines []line) (all []body, err error) {
	rows := make([]row, len(lines))
	for i, l := range lines {
		rows[i] = r.split(l)
	}
	for i, rows := range [][]row{rows, r.withoutRowLabels(rows)} {
		b := r.bodyOf(rows)
		if b.labelled = i > 0; len(b.rows) == 0 {
			continue
		}
		height := count(b.rows, func(w row) bool { return !w.isBlank() })
		if height > 2*engine.MaxSide || b.width > engine.MaxSide+2 { // the exact limits are checked on the result
			_, err := document.NewSize(b.width, height, 0)
			return nil, err
		}
		if b.stated, err = r.statedTotal(rows, b.rows[0].Number); err != nil {
			return nil, err
		}
		all = append(all, b)
	}
	if all == nil {
		return nil, ErrNoGrid
	}
	return all, nil
}

// pattern is what the rows of a grid look like. Words can be spelt with symbols, so a line is told from a row by the
// symbols that this grid uses, and not by all that are known.
type pattern struct {
	width  int
	length int // in characters
	style
	symbols     []rune
	indent      int  // the least that any row has
	mayBeSparse bool // no symbol is sure to mean zero, or none hidden, so cells may be left blank
}

func (p pattern) uses(c rune) bool {
	return c == blank || c >= '0' && c <= '9' || slices.Contains(p.symbols, c)
}

// isWrittenOut reports whether a blank row is as long as the others.
func (p pattern) isWrittenOut(w row) bool {
	return w.delimited && len(w.cells) >= p.width || !p.delimited && utf8.RuneCountInString(w.Text) == p.length
}

// patternOf looks at the lines that hold nothing but cells. The width is that of those which hold most of them.
func (r *reader) patternOf(rows []row) (p pattern) {
	var typical []row
	for _, isTypical := range []func(row) bool{
		func(w row) bool {
			return w.pure && !r.isVoid(w) && !totalLine.MatchString(w.head()) && !countLine.MatchString(w.head())
		},
		func(w row) bool { return w.pure && len(w.cells) > 0 },
		func(w row) bool { return r.array.Contains(w.Number) || isSpacedOut(w) },
	} {
		if typical = slices.DeleteFunc(slices.Clone(rows), func(w row) bool { return !isTypical(w) }); len(typical) > 0 {
			break
		}
	}
	cells := map[int]int{}
	for _, w := range typical {
		if cells[len(w.cells)] += len(w.cells); cells[len(w.cells)] >= cells[p.width] {
			p.width, p.length, p.style = len(w.cells), utf8.RuneCountInString(w.Text), w.style
		}
	}
	if r.hasHeader() {
		p.width = r.Size.Width
	}
	typical = slices.DeleteFunc(typical, func(w row) bool { return len(w.cells) != p.width && mayBeTitle(w) })
	p.symbols, p.indent = symbolsOf(typical), engine.MaxSide
	for _, w := range typical {
		p.indent, p.delimited = min(p.indent, indentOf(w)), p.delimited || w.delimited
	}
	has := func(m meaning) bool {
		return slices.ContainsFunc(symbolsOf(slices.DeleteFunc(slices.Clone(typical), r.isColumnLabels)), func(c rune) bool {
			return (c > blank || c < 0 && p.delimited) && slices.Equal(r.usesOf(c).usual, []meaning{m})
		})
	}
	_, isTold := r.told[string(blank)]
	p.mayBeSparse = isTold || !has(zero) || !has(hidden)
	return p
}

func indentOf(w row) int { return len(w.Text) - len(strings.TrimLeft(w.Text, " \t,;")) }

// isSpacedOut reports whether a line is single characters with something between them, as no title is.
func isSpacedOut(w row) bool {
	return !w.packed && count(w.cells, func(c rune) bool { return c > blank }) > 2 && slices.Min(w.cells) >= 0
}

var (
	date    = regexp.MustCompile(`^"?(?:\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4})\b`)
	arrow   = regexp.MustCompile(`<-|->|[←→]`)
	comment = regexp.MustCompile(`^"?#+ +(?:[A-Za-z]+ +)?[A-Za-z]?[a-z]{2}|^# \d+ mines`)
	drawing = regexp.MustCompile("^[-_+:=~`|\\s,;─-╿]*$")
	undrawn = regexp.MustCompile(`^[-_|│┃║\s,;]*$`)
)

// mayBeTitle reports whether a line of symbols could be something else: a word or a rule.
func mayBeTitle(w row) bool {
	text := strings.TrimRight(w.head(), " ,;")
	isWord := strings.ContainsFunc(text, unicode.IsLower) && !strings.ContainsFunc(text, unicode.IsDigit)
	return isWord || isRule(w)
}

// isRule reports whether a line is drawn with one character that is also a symbol.
func isRule(w row) bool {
	return w.packed && strings.ContainsRune(fillers, w.cells[0]) && slices.Min(w.cells) == slices.Max(w.cells)
}

// isAside reports whether a line is sure to be no row, wherever it stands: a drawn line, a comment or the mine total.
func (r *reader) isAside(w row, p pattern) bool {
	text, fits := w.head(), len(w.cells) == p.width
	switch {
	case r.array.Contains(w.Number) || w.labelled:
		return false
	case isRule(w):
		isOwn := p.uses(w.cells[0])
		return w.framed != p.framed || p.delimited || !isOwn && !(fits && p.packed) || !p.packed && !p.mayBeSparse
	case drawing.MatchString(text) && drawing.MatchString(w.Text):
		return !undrawn.MatchString(w.Text) || !w.pure
	case strings.HasPrefix(text, "#") && !fits && !r.isVoid(w) && (!w.pure && !p.uses('#') || p.packed && !w.packed && !p.mayBeSparse):
		return true
	}
	return comment.MatchString(text) || totalLine.MatchString(text) || date.MatchString(text) && !(w.pure && fits)
}

// isRow reports whether a line is sure to belong to the grid.
func (r *reader) isRow(w row, p pattern) bool {
	isStrange := len(w.cells) != p.width && mayBeTitle(w) && runOf(w.cells, p.uses) < len(w.cells)
	if r.isVoid(w) { // padding may stand anywhere in a text
		return w.isBlank() && p.mayBeSparse && p.isWrittenOut(w) || !w.isBlank() && len(w.cells) == p.width && p.uses(w.cells[0])
	}
	return w.pure && !isStrange || w.labelled || r.array.Contains(w.Number) || r.isColumnLabels(w)
}

// mayBeCell reports whether a character in a line of words may be a cell. Most small letters are no such thing.
func (r *reader) mayBeCell(c rune, p pattern) bool {
	return p.uses(c) || r.isKnown(c) && !unicode.IsLower(c)
}

// startsWithRow reports whether a line may be a row with a note after it.
func (r *reader) startsWithRow(w row, p pattern) bool {
	return runOf(w.cells, func(c rune) bool { return r.mayBeCell(c, p) }) >= max(p.width, 2)
}

// mayBeRow reports whether a line of words may be a row with a slip or a note in it.
func (r *reader) mayBeRow(w row, p pattern, touchesGrid bool) bool {
	if r.isVoid(w) {
		return false
	}
	filled := count(w.cells, func(c rune) bool { return c != blank })
	own := count(w.cells, func(c rune) bool { return c != blank && (p.uses(c) || !w.packed && r.isKnown(c)) })
	tail := w.cells[len(w.cells)-runBack(w.cells, func(c rune) bool { return r.mayBeCell(c, p) }):]
	endsWithRow := len(tail) == p.width || len(tail) > p.width && strings.Trim(string(tail), "0123456789 ") != ""
	// A row of blank cells may have shrunk to nearly nothing before its note.
	firstWord := strings.FieldsFunc(w.head(), isSeparator)
	startsLikeRow := indentOf(w) > p.indent || len(firstWord) > 0 && runOf([]rune(firstWord[0]), p.uses) == len([]rune(firstWord[0]))
	isFramed := p.framed && !w.framed && strings.Count(w.inner, "|") > 1
	return isFramed || touchesGrid && arrow.MatchString(w.Text) || r.startsWithRow(w, p) || endsWithRow && p.width > 1 || len(w.cells) == p.width && isSpacedOut(w) ||
		max(len(w.cells)-p.width, p.width-len(w.cells)) <= 2 && 2*own >= filled || p.mayBeSparse && touchesGrid && startsLikeRow
}

// mayBeSurplus is mayBeRow for a line below as many rows as the header gives. Real files have numbers and words there.
func (r *reader) mayBeSurplus(w row, p pattern, touchesGrid bool) bool {
	if number := strings.Trim(w.head(), "0123456789."); number == "" && (strings.Contains(w.Text, ".") || len(w.cells) != p.width) {
		return false
	}
	isMore := strings.Trim(string(w.cells), "0123456789. ") != "" && len(w.cells) > 2 // than a number
	isGridLike := r.isRow(w, p) && !r.isVoid(w) && (w.delimited && len(w.cells) == p.width || isMore)
	return isGridLike || touchesGrid && (r.isColumnLabels(w) || !r.isVoid(w) && r.startsWithRow(w, p))
}

// bodyOf finds the body among the lines of a text.
func (r *reader) bodyOf(rows []row) (b body) {
	if told := r.hint.Lines; told.IsSet() {
		rows = slices.DeleteFunc(slices.Clone(rows), func(w row) bool { return !told.Contains(w.Number) })
	}
	if b.pattern = r.patternOf(rows); b.width == 0 {
		return b
	}
	first, last, seen := len(rows), -1, 0
	isRow := func(i int) bool {
		return i >= 0 && i < len(rows) && rows[i].pure && rows[i].Text != "" && !r.isAside(rows[i], b.pattern)
	}
	for i, w := range rows {
		belongs := false
		switch {
		case r.isAside(w, b.pattern):
		case r.hasHeader() && seen >= r.Size.Height && !w.labelled:
			belongs = r.mayBeSurplus(w, b.pattern, last == i-1)
		default:
			belongs = r.isRow(w, b.pattern) || r.mayBeRow(w, b.pattern, isRow(i-1) || isRow(i+1))
		}
		if belongs {
			first, last = min(first, i), i
		}
		if belongs && (seen > 0 || !r.isColumnLabels(w)) {
			seen++
		}
	}
	if last < 0 {
		return b
	}
	isPadding := func(w row) bool { return r.isVoid(w) && !r.isAside(w, b.pattern) }
	rows = rows[first-runBack(rows[:first], isPadding) : last+1+runOf(rows[last+1:], isPadding)]
	b.rows = slices.DeleteFunc(slices.Clone(rows), func(w row) bool { return r.isAside(w, b.pattern) })
	for i, w := range b.rows {
		if !b.delimited && strings.TrimSpace(w.Text) == "" && w.delimited { // these tabs part no cells
			b.rows[i] = row{line: line{Number: w.Number}, pure: true, labelled: w.labelled}
		}
	}
	// A text that writes a row of blank cells out in full has not turned another into an empty line.
	if slices.ContainsFunc(b.rows, func(w row) bool { return w.isBlank() && b.isWrittenOut(w) }) {
		b.rows = slices.DeleteFunc(b.rows, func(w row) bool { return w.Text == "" && !w.labelled })
	}
	if r.hint.Has(document.FirstGrid) {
		solid := slices.DeleteFunc(slices.Clone(b.rows), func(w row) bool { return w.isBlank() || !w.pure })
		if at := gapIn(solid); at > 0 {
			b.rows = slices.DeleteFunc(b.rows, func(w row) bool { return w.Number > solid[at-1].Number })
		}
	}
	return b
}

// gapIn returns the first row that may start a second grid, or 0. Rows that all stand equally far apart have no gap,
// and a grid has at least two rows.
func gapIn(rows []row) int {
	least := math.MaxInt
	for i := 1; i < len(rows); i++ {
		least = min(least, max(rows[i].Number-rows[i-1].Number, 1))
	}
	for i := 2; i+2 <= len(rows); i++ {
		if rows[i].Number-rows[i-1].Number > least {
			return i
		}
	}
	return 0
}

var (
	// totalLine matches a line such as "10 mines" or "Mines: 10". One that says how many are left does not match.
	totalLine = regexp.MustCompile(`(?i)^[\s,;"*(]*(?:(\d{1,7}) *(?:mines?|bombs?)(?: total| in total| in all)?|` +
		`(?:total[ _]|num[ _]?|number of )?(?:mines|bombs|mine[ _]?(?:count|total))[\s:=,;"]+(\d{1,7}))[\s:.,;"*)]*$`)
	// countLine matches a mine total, or a grid's two sides and perhaps the total, as programming puzzles give them.
	countLine = regexp.MustCompile(`^"?(0|[1-9]\d{0,6})(?:[ ,;\t]+([1-9]\d{0,4})(?:[ ,;\t]+(\d{1,7}))?)?[\s,;"]*$`)
)

// statedTotal returns the mine total of the header or of a line of words, or nil. Where the user has chosen one grid
// of several, it is the last total above that grid's first line.
func (r *reader) statedTotal(rows []row, top int) (total *int, err error) {
	if r.Mines != nil {
		return r.Mines, nil
	}
	for _, w := range rows {
		match := totalLine.FindStringSubmatch(w.head())
		if count := countLine.FindStringSubmatch(w.head()); w.Number < r.hint.Lines.First && count != nil && count[2] == "" {
			match = count
		}
		if match == nil {
			continue
		}
		n, _ := strconv.Atoi(match[1] + match[2])
		if total != nil && *total != n && !r.hint.Lines.IsSet() && !r.hint.Has(document.FirstGrid) {
			return nil, w.Errorf("the mine total is given twice, as %d and as %d", *total, n)
		} else if total == nil || w.Number < top {
			total = &n
		}
	}
	return total, nil
}
