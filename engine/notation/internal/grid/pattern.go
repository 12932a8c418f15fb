package grid

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// pattern is what the rows of a grid look like. Words can be spelt with symbols, so a line is told from a row by the
// symbols that this grid uses, and not by all that are known.
type pattern struct {
	typical     row // one of the rows that hold most of the cells
	width       int
	indent      int // the least that any row has
	alphabet    []rune
	mayBeSparse bool // no symbol is sure to mean zero, or none to mean hidden, so cells may have been left blank
}

// patternOf looks at the lines that hold nothing but cells. With none, the width is 0.
func (r *reader) patternOf(lines []row) (p pattern) {
	var rows []row
	for _, isTelling := range []func(row) bool{ // the first test that any line passes
		func(w row) bool {
			return w.pure && !r.isVoid(w) && !(w.Text == w.head() && countLine.MatchString(w.Text)) && !r.isColumnLabels(w)
		},
		func(w row) bool { return w.pure && len(w.cells) > 0 },
		func(w row) bool { return r.array.Contains(w.Number) || isSpacedOut(w) },
	} {
		if rows = only(lines, isTelling); len(rows) > 0 {
			break
		}
	}
	cellsByWidth := map[int]int{}
	for _, w := range rows {
		cellsByWidth[len(w.cells)] += len(w.cells)
	}
	if len(rows) > 0 {
		p.typical = slices.MaxFunc(rows, func(a, b row) int { return cellsByWidth[len(a.cells)] - cellsByWidth[len(b.cells)] })
		p.indent = slices.MinFunc(rows, func(a, b row) int { return a.indent() - b.indent() }).indent()
	}
	p.typical.delimited = slices.ContainsFunc(rows, func(w row) bool { return w.delimited })
	p.width = cmp.Or(r.Size.Width, len(p.typical.cells))
	p.alphabet = symbolsOf(only(rows, func(w row) bool { return len(w.cells) == p.width || !isWord(w) && !isRule(w) }))
	hasSymbolFor := func(m meaning) bool {
		return slices.ContainsFunc(p.alphabet, func(c rune) bool {
			// Between spaces, a word such as 10 may be two cells.
			return (c > blank || c < 0 && p.typical.delimited) && slices.Equal(r.usesOf(c).usual, []meaning{m})
		})
	}
	p.mayBeSparse = r.isTold(blank) || !hasSymbolFor(zero) || !hasSymbolFor(hidden)
	return p
}

func (p pattern) uses(c rune) bool {
	return c == blank || c >= '0' && c <= '9' || slices.Contains(p.alphabet, c)
}

// fits reports whether a line has as many cells as a row, and sets them down as a row does.
func (p pattern) fits(w row) bool { return len(w.cells) == p.width && w.style == p.typical.style }

// isFullBlankRow reports whether a line is blank, and yet as long as a row.
func (p pattern) isFullBlankRow(w row) bool {
	if p.typical.delimited {
		return w.isBlank() && len(w.cells) >= p.width
	}
	return w.isBlank() && utf8.RuneCountInString(w.Text) == utf8.RuneCountInString(p.typical.Text)
}

func isWord(w row) bool {
	return strings.ContainsFunc(w.head(), unicode.IsLower) && !strings.ContainsFunc(w.head(), unicode.IsDigit)
}

// isRule reports whether a line may be drawn with one character that is also a symbol.
func isRule(w row) bool {
	return w.packed && strings.ContainsRune(fillers, w.cells[0]) && slices.Min(w.cells) == slices.Max(w.cells)
}

// isSpacedOut reports whether a line is single characters with something between them, as no title is.
func isSpacedOut(w row) bool {
	return !w.packed && count(w.cells, func(c rune) bool { return c > blank }) > 2 && slices.Min(w.cells) >= 0
}

var (
	date    = regexp.MustCompile(`^"?(?:\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4})\b`)
	comment = regexp.MustCompile(`^"?#+ +(?:[A-Za-z]+ +|\d+ )?[A-Za-z]?[a-z]{2}`)
	drawing = regexp.MustCompile("^[-_+:=~`|\\s,;─-╿]*$")
	number  = regexp.MustCompile(`^\s*\d+(?:\.\d+)?\s*$`)
	framed  = regexp.MustCompile(`[|[].*[|\]]`)
	arrow   = regexp.MustCompile(`<-|->|[←→]`)
)

// isAside reports whether a line is sure to be no row, wherever it stands: a drawn line, a comment or the mine total.
func (r *reader) isAside(w row, p pattern) bool {
	text, fits, like := w.head(), len(w.cells) == p.width, p.typical
	switch {
	case r.array.Contains(w.Number) || w.labelled:
		return false
	case isRule(w):
		mayBeRow := like.packed && fits || p.uses(w.cells[0]) && (like.packed || p.mayBeSparse)
		return !mayBeRow || w.framed != like.framed || like.delimited
	case r.isVoid(w):
		return strings.HasPrefix(text, "`") // a fence
	case strings.HasPrefix(text, "#") && !fits && (!w.pure && !p.uses('#') || !p.mayBeSparse && number.MatchString(text[1:])):
		return true
	}
	isComment := comment.MatchString(text) && !(p.uses('#') && r.startsWithRow(w, p))
	return isComment || drawing.MatchString(w.Text) || totalLine.MatchString(text) || date.MatchString(text) && !fits
}

// mayBeRow reports whether a line that is no aside is a row, or may be one with a slip or a note in it. It errs on the
// side of rows: a title that is taken for one costs a question, but a row that is taken for a title is lost.
func (r *reader) mayBeRow(w row, p pattern, touchesGrid bool) bool {
	fits := len(w.cells) == p.width
	switch {
	case r.isVoid(w): // padding may stand anywhere in a text
		return p.mayBeSparse && p.isFullBlankRow(w) || !w.isBlank() && fits && (p.mayBeSparse || p.uses(w.cells[0]))
	case w.labelled || r.array.Contains(w.Number) || r.isColumnLabels(w) || fits && isSpacedOut(w):
		return true
	case hasBars(p.typical.inner) && strings.Count(w.inner, "|") >= max(p.width-1, 1): // no title has a bar for each column
		return true
	case w.pure && (fits || !isWord(w) || all(w.cells, p.uses)):
		return true
	case p.typical.framed && !r.array.IsSet() && !w.framed && framed.MatchString(w.inner) || touchesGrid && arrow.MatchString(w.Text):
		return true
	}
	// A row may stand at either end of the line, or make up most of it.
	tail := w.cells[len(w.cells)-runBack(w.cells, r.mayBeCell(p)):]
	endsWithRow := p.width > 1 && (len(tail) == p.width || len(tail) > p.width && hasMoreThanDigits(tail))
	filled := only(w.cells, func(c rune) bool { return c != blank })
	isMostlyCells := 2*count(filled, func(c rune) bool { return p.uses(c) || !w.packed && r.isKnown(c) }) >= len(filled)
	if r.startsWithRow(w, p) || endsWithRow || isMostlyCells && len(w.cells) >= p.width-2 && len(w.cells) <= p.width+2 {
		return true
	}
	// A row of blank cells may have shrunk to nearly nothing before its note.
	words := strings.FieldsFunc(w.head(), isSeparator)
	startsBlank := w.indent() > p.indent || w.indent() > 0 && p.typical.delimited
	startsWithCells := len(words) > 0 && all([]rune(words[0]), r.mayBeCell(p)) && (words[0] != "I" || p.uses('I'))
	return p.mayBeSparse && touchesGrid && (startsBlank || startsWithCells)
}

// mayBeSurplusRow is mayBeRow for a line below as many rows as the header gives, where real files have words and numbers.
func (r *reader) mayBeSurplusRow(w row, p pattern, touchesGrid bool) bool {
	isPlainRow := w.pure && r.mayBeRow(w, p, false) &&
		(w.delimited || w.framed || isSpacedOut(w) || len(w.cells) > 2 && hasMoreThanDigits(w.cells))
	return !isNumber(w, p) && !r.isVoid(w) && (isPlainRow || touchesGrid && (r.isColumnLabels(w) || r.startsWithRow(w, p)))
}

// isNumber reports whether a line is one number, which cannot be a row.
func isNumber(w row, p pattern) bool {
	return number.MatchString(w.Text) && (strings.Contains(w.Text, ".") || len(w.cells) != p.width)
}

func hasMoreThanDigits(cells []rune) bool { return strings.Trim(string(cells), "0123456789. ") != "" }

// mayBeCell returns the test for a cell in a line of words. Most small letters are no such thing.
func (r *reader) mayBeCell(p pattern) func(rune) bool {
	return func(c rune) bool { return p.uses(c) || r.isKnown(c) && !unicode.IsLower(c) }
}

func (r *reader) startsWithRow(w row, p pattern) bool {
	return runOf(w.cells, r.mayBeCell(p)) >= max(p.width, 2)
}
