package grid

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// row is a line split into cells. Until it has been checked, it may as well be a title.
type row struct {
	line
	style
	inner    string // the text within its frame
	cells    []rune
	pure     bool // it holds nothing but known symbols
	labelled bool // a label has been cut off it
}

// style is how the cells of a row are set down.
type style struct {
	framed    bool // bars or brackets show where it starts and ends
	delimited bool // commas, semicolons, bars or tabs part its cells, so a cell can be blank
	packed    bool // some cells have nothing between them
}

// isEmpty reports whether there is nothing to see on a row's line.
func (w row) isEmpty() bool { return !w.delimited && !w.labelled && strings.TrimSpace(w.Text) == "" }

// isBlank reports whether a row has only blank cells, or none.
func (w row) isBlank() bool {
	return !w.labelled && all(w.cells, func(c rune) bool { return c == blank })
}

// isVoid reports whether a row may be no more than padding or a drawn line.
func (r *reader) isVoid(w row) bool { return !w.labelled && all(w.cells, r.isFiller) }

// indent counts the spaces and the blank cells with which a line starts.
func (w row) indent() int {
	return len(w.Text) - len(strings.TrimLeft(strings.TrimPrefix(w.Text, `""`), " \t,;"))
}

// hasBars reports whether a line has bars, and no brackets that would frame its cells instead.
func hasBars(text string) bool {
	return strings.ContainsAny(text, "|│┃║") && !strings.Contains(text, "[")
}

// lacksOuterBar reports whether bars part the cells of a row, and yet do not frame it.
func (w row) lacksOuterBar() bool {
	return w.pure && w.delimited && !w.framed && hasBars(w.inner) && !strings.ContainsAny(w.inner, ",;") && !drawing.MatchString(w.Text)
}

// hasSpaceBeyondBars reports whether a row that seems framed may instead start and end with a blank cell.
func (w row) hasSpaceBeyondBars() bool {
	return w.framed && (w.delimited || len(w.cells) == 1) && hasBars(w.Text) && strings.TrimSpace(w.Text) != w.Text
}

// head returns enough of a row's text to tell a short line by.
func (w row) head() string { return strings.TrimSpace(w.Text[:min(len(w.Text), 200)]) }

const (
	quotes     = "\"'`“”‘’"
	separators = " \t,;|│┃║[]\\" + quotes
)

func isSeparator(c rune) bool {
	return (c < '0' || c > 'Z' || c == ';') && strings.ContainsRune(separators, c)
}

var (
	spoiler   = regexp.MustCompile(`\|\|([^|]+)\|\|`)
	bracketed = regexp.MustCompile(`^[\[({](.*?),? *[\])}][ ,]*$`)
	cellBoxes = strings.NewReplacer("][", "|", "] [", "|", "[", "|", "]", "|")

	// plainText spells bars one way, and the emoji that chat programs copy by name as characters.
	plainText = strings.NewReplacer("│", "|", "┃", "|", "║", "|",
		":zero:", "0", ":one:", "1", ":two:", "2", ":three:", "3", ":four:", "4", ":five:", "5", ":six:", "6",
		":seven:", "7", ":eight:", "8", ":bomb:", "💣", ":boom:", "💥", ":collision:", "💥", ":question:", "❓",
		":grey_question:", "❔", ":triangular_flag_on_post:", "🚩", ":triangular_flag:", "🚩",
		":white_large_square:", "⬜", ":black_large_square:", "⬛", ":blue_square:", "🟦", ":green_square:", "🟩",
		":white_square_button:", "🔳", ":black_square_button:", "🔲", ":stop_button:", "⏹")
)

// unframe takes away what a table, a chat program or a programming language puts around the cells of a line. It
// returns the bracket or bar that opened them, or 0.
func unframe(text string) (inner string, opener byte) {
	text = plainText.Replace(text)
	if strings.Contains(text, "||") {
		// In a Markdown table, two bars are a blank cell. Then some bars are left over.
		if shown := spoiler.ReplaceAllString(text, " $1 "); !strings.Contains(shown, "|") {
			return strings.Join(strings.Fields(shown), " "), 0
		}
	}
	if strings.Contains(text, "][") || strings.Contains(text, "] [") {
		text = cellBoxes.Replace(text)
	}
	switch trimmed := strings.TrimSpace(text); {
	case len(trimmed) < 2:
	case trimmed[0] == '|' && trimmed[len(trimmed)-1] == '|':
		return trimmed[1 : len(trimmed)-1], '|'
	case strings.ContainsAny(trimmed[:1], "[({"):
		if match := bracketed.FindStringSubmatch(trimmed); match != nil {
			return match[1], '['
		}
	}
	return text, 0
}

// split turns a line into cells. Spaces only part them here; see [byColumn] for spaces that are cells. The outer
// bars of the line are taken as bars says, which is [document.BarsFrame] or [document.BarsPart].
func (r *reader) split(l line, bars string) row {
	inner, opener := unframe(l.Text)
	if bars == document.BarsPart && hasBars(l.Text) {
		inner, opener = plainText.Replace(l.Text), 0
	}
	w := row{line: l, inner: inner, style: style{framed: opener != 0}}
	words := r.fieldsOf(inner, opener == '[')
	if w.delimited = words != nil; !w.delimited {
		words = strings.FieldsFunc(inner, isSeparator)
	}
	// Where most words are one cell each, so are the others, and 18 must not pass for a 1 and an 8.
	if w.delimited || (len(words) > 1 || opener == '[') && 2*count(words, r.isOneCell) >= len(words) {
		w.cells = make([]rune, len(words))
		for i, word := range words {
			w.cells[i] = r.symbolOf(word)
		}
	} else {
		w.cells = []rune(strings.Join(words, ""))
		w.packed = len(w.cells) > len(words)
	}
	w.pure = all(w.cells, r.isKnown) || !w.delimited && !w.packed && all([]rune(strings.Join(words, "")), r.isKnown)
	return w
}

// fieldsOf returns the fields of a line of a table, without their quotes, or nil for any other line.
func (r *reader) fieldsOf(text string, isList bool) []string {
	// A tab may only indent, so any other delimiter comes first.
	at := slices.IndexFunc(delimiters, func(delimiter string) bool { return strings.Contains(text, delimiter) })
	if at < 0 {
		return nil
	}
	fields := strings.SplitN(text, delimiters[at], engine.MaxSide+3) // with room for labels, and one too many
	filled, cells, last := 0, 0, ""
	for i, field := range fields {
		if fields[i] = strings.TrimSuffix(strings.Trim(field, " \t\\"+quotes), ".0"); fields[i] != "" {
			filled, last = filled+1, fields[i]
		}
		if r.isOneCell(fields[i]) {
			cells++
		}
	}
	// A whole row may stand in one field, or bars may part it into groups. A lone 10 or 11 is such a row too.
	isOneField := filled == 1 && (cells == 0 || last == "10" || last == "11")
	if !isList && (isOneField || delimiters[at] == "|" && filled > 0 && cells == 0) {
		return nil
	}
	return fields
}

var delimiters = []string{",", ";", "|", "\t"}

// byWord returns each word of some rows as a row of its own, as minesweepr writes them, or nil if they are not so.
func byWord(rows []row) (split []row) {
	for _, w := range rows {
		if !w.isEmpty() && (!w.packed || w.labelled) {
			return nil
		}
		for word := range strings.FieldsSeq(w.inner) {
			if w.cells = []rune(word); len(split) > engine.MaxSide {
				return split
			}
			split = append(split, w)
		}
	}
	return split
}

// pitchesOf lists the distances from cell to cell that leave no character of some rows between two cells, the longest
// first. It also returns the column of one of those characters.
func pitchesOf(rows []row) (pitches []int, column int) {
	pitches, column = []int{4, 3, 2, 1}, -1
	for _, w := range rows {
		for x, c := range []rune(w.inner) {
			if c != blank && column < 0 {
				column = x
			} else if c != blank && len(pitches) > 1 {
				pitches = slices.DeleteFunc(pitches, func(pitch int) bool { return (x-column)%pitch != 0 })
			}
		}
	}
	// Within a frame, the cells stand as far from its right side as from its left.
	if at := slices.IndexFunc(rows, func(w row) bool { return w.framed }); at >= 0 && column >= 0 {
		last := utf8.RuneCountInString(rows[at].inner) - 1
		pitches = slices.DeleteFunc(pitches, func(pitch int) bool { return column%pitch > 1 || (last-2*(column%pitch))%pitch != 0 })
	}
	return pitches, max(column, 0)
}

// byColumn splits rows anew, with a cell every few characters, so that a space can be a cell.
func byColumn(rows []row, first, pitch int) []row {
	rows = slices.Clone(rows)
	for y, w := range rows {
		characters := []rune(w.inner)
		rows[y].cells = make([]rune, 0, len(characters)/pitch+1)
		for x := first; x < len(characters); x += pitch {
			rows[y].cells = append(rows[y].cells, characters[x])
		}
	}
	return rows
}
