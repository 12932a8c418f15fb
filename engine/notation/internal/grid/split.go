package grid

import (
	"cmp"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"
)

// row is a line split into cells. Until it has been checked, it may as well be a title.
type row struct {
	Line
	cells     string // a character for each
	width     int    // how many those are
	delimited bool   // commas, semicolons, bars or tabs part its cells, so a cell can be blank
	underRule bool   // the line above it is drawn, as under the first row of a Markdown table
	gapAbove  int    // how many blank lines stand directly above it
}

func (w *row) setCells(cells string) { w.cells, w.width = cells, utf8.RuneCountInString(cells) }

// isBlank reports whether a row has only blank cells.
func (w row) isBlank() bool { return strings.Trim(w.cells, string(blank)) == "" }

// isRule reports whether a row may be a line drawn with characters that are also cells.
func (w row) isRule() bool {
	return w.cells != "" && strings.Contains("-_#", w.cells[:1]) && strings.Trim(w.cells, w.cells[:1]) == ""
}

// isFiller reports whether a row may be no more than decoration.
func (w row) isFiller() bool { return w.isBlank() || w.isRule() }

func joinCells(rows []row) string {
	var all strings.Builder
	for _, w := range rows {
		all.WriteString(w.cells)
	}
	return all.String()
}

// isDrawing reports whether a line is part of a table's frame, and could not be cells.
func isDrawing(text string) bool {
	drawn := false
	for _, c := range text {
		switch {
		case strings.ContainsRune("+:=~", c) || isBoxDrawing(c) && !strings.ContainsRune(verticalBars, c):
			drawn = true
		case c != '-' && c != '_' && !isSeparator(c):
			return false
		}
	}
	return drawn
}

func isBoxDrawing(c rune) bool { return c >= '─' && c <= '╿' }

const (
	verticalBars = "│┃║"
	quotes       = "\"'`“”‘’"
)

// isSeparator reports whether a character may stand between cells.
func isSeparator(c rune) bool {
	switch c {
	case ' ', '\t', ',', ';', '|', '[', ']', '\\', '"', '\'', '`':
		return true
	}
	return c >= utf8.RuneSelf && strings.ContainsRune(verticalBars+quotes, c)
}

// split turns a line into cells.
func (r *reader) split(l Line) row {
	w := row{Line: l}
	if !strings.ContainsFunc(l.Text, func(c rune) bool { return c == ':' || isSeparator(c) }) {
		w.setCells(l.Text)
		return w
	}
	text := unframe(l.Text)
	cells, ok := r.splitFields(text)
	w.delimited = ok
	if !ok {
		cells = r.splitWords(text, strings.Contains(l.Text, "["))
	}
	w.setCells(cells)
	return w
}

var (
	spoiler   = regexp.MustCompile(`\|\|([^|]+)\|\|`)
	bracketed = regexp.MustCompile(`^[ \t]*[\[({](.*?),? *[\])}][ ,]*$`)
	cellBoxes = strings.NewReplacer("][", "|", "] [", "|", "[", "|", "]", "|")
	plainBars = strings.NewReplacer("│", "|", "┃", "|", "║", "|")

	// shortcodes spells the emoji that chat programs copy by name.
	shortcodes = strings.NewReplacer(
		":zero:", "0", ":one:", "1", ":two:", "2", ":three:", "3", ":four:", "4", ":five:", "5", ":six:", "6",
		":seven:", "7", ":eight:", "8", ":bomb:", "💣", ":boom:", "💥", ":collision:", "💥", ":question:", "❓",
		":grey_question:", "❔", ":triangular_flag_on_post:", "🚩", ":triangular_flag:", "🚩",
		":white_large_square:", "⬜", ":black_large_square:", "⬛", ":blue_square:", "🟦", ":green_square:", "🟩",
		":white_square_button:", "🔳", ":black_square_button:", "🔲", ":stop_button:", "⏹")
)

// unframe takes away what a chat program or a programming language puts around cells.
func unframe(text string) string {
	text = plainBars.Replace(text)
	if strings.Contains(text, ":") {
		text = shortcodes.Replace(text)
	}
	if strings.Contains(text, "||") {
		// In a Markdown table, two bars are a blank cell. Then some bars are left over.
		if shown := spoiler.ReplaceAllString(text, " $1 "); !strings.Contains(shown, "|") {
			return shown
		}
	}
	if strings.Contains(text, "][") || strings.Contains(text, "] [") {
		return cellBoxes.Replace(text)
	}
	if strings.ContainsAny(text, "[({") {
		if inner := bracketed.FindStringSubmatch(text); inner != nil {
			return inner[1]
		}
	}
	return text
}

// fieldsOf yields the fields of a line of a table, without their quotes. Other lines have none.
func fieldsOf(text string) iter.Seq[string] {
	delimiter := ""
	for _, candidate := range []string{"\t", "|", ";", ","} { // the last wins: a tab may only indent
		if strings.Contains(text, candidate) {
			delimiter = candidate
		}
	}
	if delimiter == "|" {
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	return func(yield func(string) bool) {
		for field := range strings.SplitSeq(text, delimiter) {
			if delimiter == "" || !yield(strings.Trim(field, " \t\\"+quotes)) {
				return
			}
		}
	}
}

// symbolOfField returns the symbol of a field that is one cell or is empty.
func (r *reader) symbolOfField(field string) (symbol rune, ok bool) {
	if field == "" {
		return blank, true
	}
	symbol, ok = r.symbolOf(strings.TrimSuffix(field, ".0"))
	return symbol, ok && !isSeparator(symbol)
}

// splitFields splits a line of a table, in which every field is one cell or is empty.
func (r *reader) splitFields(text string) (cells string, ok bool) {
	var all strings.Builder
	fields, filled, last := 0, 0, ""
	for field := range fieldsOf(text) {
		symbol, ok := r.symbolOfField(field)
		if !ok {
			return "", false
		}
		all.WriteRune(symbol)
		fields++
		if field != "" {
			filled, last = filled+1, field
		}
	}
	// A lone 10 or 11 is more likely two cells with a stray delimiter beside them.
	isLone := filled == 1 && fields <= 2
	return all.String(), fields > 0 && (!isLone || last != "10" && last != "11")
}

// strayWords looks at a line that has a field for each column of a table. It lists the columns that hold a word such
// as "n/a" in place of a cell, and returns the first such word, and how many fields hold cells that are not blank.
func (r *reader) strayWords(w row, width int) (columns []int, first string, cells int) {
	x := 0
	for field := range fieldsOf(unframe(w.Text)) {
		if _, ok := r.symbolOfField(field); !ok {
			columns, first = append(columns, x), cmp.Or(first, field)
		} else if field != "" {
			cells++
		}
		x++
		if x > width {
			break
		}
	}
	if x != width {
		return nil, "", 0
	}
	return columns, first, cells
}

// splitWords splits a line at its separators. If that leaves several words that are each a symbol, those are the
// cells. Otherwise every character is one. In an array, even a single word is a cell.
func (r *reader) splitWords(text string, inArray bool) string {
	var words, characters strings.Builder
	count, allSymbols := 0, true
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		characters.WriteString(word)
		count++
		if allSymbols {
			var symbol rune
			symbol, allSymbols = r.symbolOf(word)
			words.WriteRune(symbol)
		}
	}
	if allSymbols && (count > 1 || inArray) {
		return words.String()
	}
	return characters.String()
}

// isPure reports whether every cell of a row is a known symbol.
func (r *reader) isPure(w row) bool {
	return !strings.ContainsFunc(w.cells, func(c rune) bool { return !r.known(c) })
}

// mostly reports whether more than half of the cells that are not blank pass a test. With none, it is true.
func mostly(cells string, test func(rune) bool) bool {
	passed, filled := 0, 0
	for _, c := range cells {
		if c == blank {
			continue
		}
		filled++
		if test(c) {
			passed++
		}
	}
	return filled == 0 || 2*passed > filled
}

// checkRows reports the first cell that is no symbol, or the first row of the wrong width.
func (r *reader) checkRows(rows []row, width int) error {
	for y, w := range rows {
		if w.width != width || !r.isPure(w) {
			if columns, word, _ := r.strayWords(w, width); columns != nil {
				return w.Errorf("cell %d,%d would be %.20q, but a cell is %s", columns[0], y, word, r.alphabet)
			}
		}
		x := 0
		for _, c := range w.cells {
			if !r.known(c) {
				return w.Errorf("cell %d,%d would be %s, but a cell is %s", x, y, r.quoted(c), r.alphabet)
			}
			x++
		}
		if w.width != width {
			return w.Errorf("the row has %d cells, but the board is %d wide", w.width, width)
		}
	}
	return nil
}
