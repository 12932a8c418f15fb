package grid

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// Hint is what a user says about how to read a grid. The zero Hint says nothing.
type Hint struct {
	meanings map[string]meaning // by the symbol's spelling
	gaps     string             // what a gap between rows is: oneGrid or firstGrid
	spaces   string             // what spaces within a line are: rowPerLine, rowPerWord or cellPerSpace
}

// The hints about a grid's shape.
const (
	oneGrid      = "one-grid"
	firstGrid    = "first-grid"
	rowPerLine   = "row-per-line"
	rowPerWord   = "row-per-word"
	cellPerSpace = "cell-per-space"
)

// maxHints bounds the work of looking words up.
const maxHints = 64

var meaningsByName = map[string]meaning{
	"hidden": hidden, "flag": flag, "flagged": flag, "mine": mine, "nothing": nothing, "zero": zero, "open": zero,
	"safe": zero, "0": 0, "1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8,
}

// ParseHint reads a list with commas between its items. An item is SYMBOL=MEANING, or a hint about the shape.
func ParseHint(text string) (Hint, error) {
	h := Hint{meanings: map[string]meaning{}}
	for item := range strings.SplitSeq(text, ",") {
		switch word := strings.ToLower(strings.TrimSpace(item)); word {
		case "":
		case oneGrid, firstGrid:
			h.gaps = word
		case rowPerLine, rowPerWord, cellPerSpace:
			h.spaces = word
		default:
			if err := h.addMeaning(item); err != nil {
				return Hint{}, err
			}
		}
	}
	return h, nil
}

func (h Hint) addMeaning(item string) error {
	symbol, name, ok := strings.Cut(item, "=")
	if !ok {
		return fmt.Errorf("%.30q is not a reading: write SYMBOL=MEANING, as in dot=hidden, or one of %s, %s, %s, %s and %s",
			item, oneGrid, firstGrid, rowPerLine, rowPerWord, cellPerSpace)
	}
	told, ok := meaningsByName[strings.ToLower(strings.TrimSpace(name))]
	if !ok {
		return fmt.Errorf("%.30q is not a meaning: a symbol is hidden, flag, mine, a number from 0 to 8, or nothing", name)
	}
	symbol = strings.TrimSpace(symbol)
	if symbol == "" {
		symbol = string(blank)
	}
	for spelling, name := range names {
		if strings.EqualFold(symbol, name.one) {
			symbol = spelling
		}
	}
	h.meanings[symbol] = told
	if len(h.meanings) > maxHints {
		return fmt.Errorf("a reading may name at most %d symbols", maxHints)
	}
	return nil
}

// words returns the symbols of a hint that take several characters.
func (h Hint) words() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h.meanings)), func(s string) bool { return utf8.RuneCountInString(s) == 1 })
}

// hintFor spells the hint that gives a symbol a meaning.
func (r *reader) hintFor(symbol rune, m meaning) string {
	spelling := r.spelling(symbol)
	if name, ok := names[spelling]; ok {
		spelling = name.one
	}
	return spelling + "=" + m.String()
}
