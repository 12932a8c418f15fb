package grid

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// meaning is what a symbol stands for. The values 0 to 8 are open cells with that number.
type meaning int8

const (
	zero   meaning = 0
	hidden meaning = 8 + iota
	flag
	mine        // a mine on show, as on a map of a board or after a loss
	hiddenMine  // a hidden cell that the file knows to be a mine
	flaggedMine // a flag that the file knows to be right
	nothing     // no cell at all: the rows and columns that hold only this symbol are left out
)

// uses is what people use one symbol for.
type uses struct {
	usual []meaning // any of these is taken if the check leaves no other; failing that, the first
	rare  []meaning // one of these is offered to the user, but never taken unasked
	alone bool      // it is not read as meaning the same as another symbol of the grid
}

// blank is the symbol of an empty cell in a spreadsheet.
const blank = ' '

// table lists every symbol but the digits 0 to 8. Single characters stand together, and words apart.
var table = []struct {
	characters, words string
	uses
}{
	{"Hh?IiUu❓❔", "", uses{usual: []meaning{hidden}}},
	{"Ff!🚩⚑⚐⛳🏴🏳", "", uses{usual: []meaning{flag}}},
	{"💣💥@", "", uses{usual: []meaning{mine}}},
	{"m", "", uses{usual: []meaning{hiddenMine}}},
	{"M", "", uses{usual: []meaning{flaggedMine}, rare: []meaning{mine}}},
	{"Oo", "", uses{usual: []meaning{flag}, rare: []meaning{hidden, zero}}},
	{"xX", "", uses{usual: []meaning{hidden}, rare: []meaning{flag, mine}}},
	{"#", "", uses{usual: []meaning{hidden, nothing}, rare: []meaning{mine}}},
	{".", "", uses{usual: []meaning{zero}, rare: []meaning{hidden}}},
	{"*", "", uses{usual: []meaning{flag, mine}, rare: []meaning{hidden}}},
	{"-_", "", uses{usual: []meaning{hidden, zero, nothing}}},
	{"·•–—■□▪▫◼◻◾◽▢☐█▓▒░⬛⬜🔲🔳🟥🟧🟨🟩🟦🟪🟫⏹", "None null nil nan NaN", uses{usual: []meaning{hidden, zero}}},
	{string(blank), "", uses{usual: []meaning{hidden, zero, nothing}, alone: true}},
	{"9", "", uses{usual: []meaning{mine, hidden}, rare: []meaning{flag}, alone: true}},
	{"", "-1", uses{usual: []meaning{hidden, flag, mine}}},
	{"", "-2", uses{usual: []meaning{flag, hidden}}},
	{"", "10", uses{usual: []meaning{hidden}, rare: []meaning{flag, mine}, alone: true}}, // Metasweeper's arrays
	{"", "11", uses{usual: []meaning{flag}, alone: true}},
	{"", "true True TRUE", uses{usual: []meaning{mine}}},
	{"", "false False FALSE", uses{usual: []meaning{zero}}},
}

// A row of cells is a string with one character for each. A symbol that is a word gets a character from Unicode's
// private range: firstWord plus its place in reader.words.
const firstWord = 0x100000

func usualWords() (words []string) {
	for _, entry := range table {
		words = append(words, strings.Fields(entry.words)...)
	}
	return words
}

// usesBySymbol is the table, indexed.
var usesBySymbol = func() map[rune]uses {
	index, word := map[rune]uses{}, rune(firstWord)
	for n := range meaning(9) {
		index['0'+rune(n)] = uses{usual: []meaning{n}}
	}
	for _, entry := range table {
		for _, c := range entry.characters {
			index[c] = entry.uses
		}
		for range strings.FieldsSeq(entry.words) {
			index[word] = entry.uses
			word++
		}
	}
	return index
}()

// usesOf returns what a symbol may mean, which is nothing at all for a character that is no symbol.
func (r *reader) usesOf(symbol rune) uses {
	if len(r.Hint.meanings) > 0 {
		if told, ok := r.Hint.meanings[r.spelling(symbol)]; ok {
			return uses{usual: []meaning{told}}
		}
	}
	return usesBySymbol[symbol]
}

// symbolOf returns the symbol of a text that is one cell: a single character, or a known word.
func (r *reader) symbolOf(text string) (symbol rune, ok bool) {
	if c, _ := utf8.DecodeRuneInString(text); text == string(c) {
		return c, true
	}
	i := slices.Index(r.words, text)
	return firstWord + rune(i), i >= 0
}

// spelling is the inverse of symbolOf.
func (r *reader) spelling(symbol rune) string {
	if i := int(symbol - firstWord); i >= 0 && i < len(r.words) {
		return r.words[i]
	}
	return string(symbol)
}

// names gives a name to each symbol that is awkward in a shell or a sentence.
var names = map[string]struct{ one, many string }{
	" ": {"blank", "blank cells"}, ".": {"dot", "dots"}, "*": {"star", "stars"}, "-": {"dash", "dashes"},
	"_": {"underscore", "underscores"}, "#": {"hash", "hashes"}, "?": {"question", "question marks"},
	"!": {"exclamation", "exclamation marks"},
}

// plural names a symbol in a sentence.
func (r *reader) plural(symbol rune) string {
	if name, ok := names[r.spelling(symbol)]; ok {
		return name.many
	}
	return fmt.Sprintf("cells with %q", r.spelling(symbol))
}

// String returns a meaning as a hint spells it.
func (m meaning) String() string {
	if m <= 8 {
		return strconv.Itoa(int(m))
	}
	return [...]string{"hidden", "flag", "mine", "mine", "flag", "nothing"}[m-hidden]
}

// plural names a meaning in a sentence.
func (m meaning) plural() string {
	switch m {
	case zero:
		return "open zeros"
	case hidden:
		return "hidden cells"
	case nothing:
		return "nothing"
	}
	return m.String() + "s"
}

// quoted shows a symbol in a message about one cell.
func (r *reader) quoted(symbol rune) string {
	switch spelling := r.spelling(symbol); {
	case symbol == blank:
		return "blank"
	case spelling != string(symbol):
		return strconv.Quote(spelling)
	}
	return strconv.QuoteRune(symbol)
}
