package document

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Meaning is what a symbol of a grid, or a group of cells in a picture, stands for. The values 0 to 8 are open cells
// with that number.
type Meaning int8

// The meanings that are not numbers.
const (
	MeansHidden  Meaning = 9 + iota
	MeansFlag            // a flag, which may be wrong
	MeansMine            // a mine on show, as on a map of a board or after a loss
	MeansNothing         // no cell at all: padding or a frame
)

var meaningNames = []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "hidden", "flag", "mine", "nothing"}

// String returns a meaning as a hint spells it.
func (m Meaning) String() string {
	if int(m) < len(meaningNames) {
		return meaningNames[m]
	}
	return strconv.Itoa(int(m))
}

// Hint is what a user says with --read-as. The zero Hint says nothing.
type Hint struct {
	// Meanings is keyed by a symbol as the user spelt it, such as "dot", "E" or the name of a group in a picture.
	Meanings map[string]Meaning
	// The rest is about the shape of a grid.
	Shape          []string // some of the words below
	Lines, Columns Span     // the lines of the text that are its rows, and the cells of those that are its columns
}

// Span is a range of lines or columns, counted from 1, with both its ends. The zero Span is not set.
type Span struct{ First, Last int }

// IsSet reports whether there is a range.
func (s Span) IsSet() bool { return s.First > 0 }

// Contains reports whether a number is in the range.
func (s Span) Contains(n int) bool { return s.IsSet() && s.First <= n && n <= s.Last }

// String returns a range as a hint spells it.
func (s Span) String() string { return fmt.Sprint(s.First, "-", s.Last) }

// Has reports whether a hint has a word about the shape.
func (h Hint) Has(word string) bool { return slices.Contains(h.Shape, word) }

// The hints about the shape of a grid.
const (
	OneGrid      = "one-grid"
	FirstGrid    = "first-grid"
	GapsAreRows  = "gaps-are-rows"
	RowLabels    = "row-labels"
	NoRowLabels  = "no-row-labels"
	BarsFrame    = "bars-frame"
	BarsPart     = "bars-part"
	RowPerLine   = "row-per-line"
	RowPerWord   = "row-per-word"
	CellPerSpace = "cell-per-space"
)

// shapeWords lists those words by the question that they answer, each with what it says.
var shapeWords = []map[string]string{
	{FirstGrid: "only the first grid is wanted"},
	{OneGrid: "the gaps between rows mean nothing", GapsAreRows: "the gaps are rows"},
	{RowLabels: "the rows have labels", NoRowLabels: "the rows have no labels"},
	{BarsFrame: "the outer bars are a frame", BarsPart: "there are blank cells beyond the outer bars"},
	{RowPerLine: "each line is one row", RowPerWord: "each word is one row", CellPerSpace: "spaces are cells"},
}

// answersLike returns all the answers to the question that a word answers, or nil.
func answersLike(word string) map[string]string {
	for _, answers := range shapeWords {
		if answers[word] != "" {
			return answers
		}
	}
	return nil
}

// Offer returns a word about the shape as a reading.
func Offer(word string) Reading { return Reading{Value: word, Words: answersLike(word)[word]} }

// Contradicts reports whether a hint gives another answer to the question that a word answers.
func (h Hint) Contradicts(word string) bool {
	return !h.Has(word) && slices.ContainsFunc(h.Shape, func(told string) bool { return answersLike(word)[told] != "" })
}

// maxMeanings bounds the work of looking symbols up.
const maxMeanings = 64

var meaningAliases = map[string]string{"flagged": "flag", "zero": "0", "open": "0", "safe": "0", "empty": "0"}

// With returns a hint with more items, which have commas between them. An item is SYMBOL=MEANING, lines=A-B, columns=A-B
// or a word about the shape.
func (h Hint) With(text string) (Hint, error) {
	meanings := map[string]Meaning{}
	maps.Copy(meanings, h.Meanings)
	h.Meanings, h.Shape = meanings, slices.Clip(h.Shape)
	for item := range strings.SplitSeq(text, ",") {
		symbol, name, isMeaning := strings.Cut(item, "=")
		word := strings.ToLower(strings.TrimSpace(item))
		name = strings.ToLower(strings.TrimSpace(name))
		if alias, ok := meaningAliases[name]; ok {
			name = alias
		}
		switch {
		case word == "":
		case answersLike(word) != nil:
			h.Shape = append(h.Shape, word)
		case strings.HasPrefix(word, "lines=") || strings.HasPrefix(word, "columns="):
			span := map[byte]*Span{'l': &h.Lines, 'c': &h.Columns}[word[0]]
			if _, err := fmt.Sscanf(name+"\n", "%d-%d\n", &span.First, &span.Last); err != nil || span.First < 1 || span.Last < span.First {
				return Hint{}, fmt.Errorf("%.30q is not a range: write the first and the last, counted from 1, as in 2-10", name)
			}
		case !isMeaning:
			return Hint{}, fmt.Errorf("%.30q is not a reading: write SYMBOL=MEANING, as in dot=hidden, lines=A-B, columns=A-B, or a word such as %s",
				item, OneGrid)
		case !slices.Contains(meaningNames, name):
			return Hint{}, fmt.Errorf("%.30q is not a meaning: a symbol is hidden, flag, mine, a number from 0 to 8, or nothing", name)
		case len(h.Meanings) == maxMeanings:
			return Hint{}, fmt.Errorf("a reading may name at most %d symbols", maxMeanings)
		default:
			h.Meanings[strings.TrimSpace(symbol)] = Meaning(slices.Index(meaningNames, name))
		}
	}
	return h, nil
}
