package grid

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine/notation/internal/document"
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

// HintOf returns the part of a hint that is about grids.
func HintOf(told document.Hint) Hint {
	h := Hint{meanings: map[string]meaning{}}
	for _, word := range told.Shape {
		if word == oneGrid || word == firstGrid {
			h.gaps = word
		} else {
			h.spaces = word
		}
	}
	for symbol, m := range told.Meanings {
		for spelling, name := range names {
			if strings.EqualFold(symbol, name.one) {
				symbol = spelling
			}
		}
		h.meanings[cmp.Or(symbol, string(blank))] = meaning(m)
		if m == document.MeansNothing {
			h.meanings[cmp.Or(symbol, string(blank))] = nothing
		}
	}
	return h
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
