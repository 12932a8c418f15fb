package document

import (
	"fmt"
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
	Shape    []string // some of [ShapeHints]
}

// The hints about the shape of a grid.
const (
	OneGrid      = "one-grid"
	FirstGrid    = "first-grid"
	RowPerLine   = "row-per-line"
	RowPerWord   = "row-per-word"
	CellPerSpace = "cell-per-space"
)

// ShapeHints lists the items of a hint that name no symbol.
var ShapeHints = []string{OneGrid, FirstGrid, RowPerLine, RowPerWord, CellPerSpace}

// maxMeanings bounds the work of looking symbols up.
const maxMeanings = 64

var meaningAliases = map[string]string{"flagged": "flag", "zero": "0", "open": "0", "safe": "0", "empty": "0"}

// ParseHint reads a list with commas between its items. An item is SYMBOL=MEANING, or one of [ShapeHints].
func ParseHint(text string) (Hint, error) {
	h := Hint{Meanings: map[string]Meaning{}}
	for item := range strings.SplitSeq(text, ",") {
		symbol, name, isMeaning := strings.Cut(item, "=")
		word := strings.ToLower(strings.TrimSpace(item))
		name = strings.ToLower(strings.TrimSpace(name))
		if alias, ok := meaningAliases[name]; ok {
			name = alias
		}
		switch {
		case word == "":
		case slices.Contains(ShapeHints, word):
			h.Shape = append(h.Shape, word)
		case !isMeaning:
			return Hint{}, fmt.Errorf("%.30q is not a reading: write SYMBOL=MEANING, as in dot=hidden, or one of %s",
				item, strings.Join(ShapeHints, ", "))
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
