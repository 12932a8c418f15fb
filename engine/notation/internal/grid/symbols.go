package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// meaning is what a symbol stands for. The values 0 to 8 are open cells with that number.
type meaning = document.Meaning

const (
	zero    meaning = 0
	hidden          = document.MeansHidden
	flag            = document.MeansFlag
	mine            = document.MeansMine
	nothing         = document.MeansNothing
)

// The meanings that only the table gives.
const (
	hiddenMine  = nothing + 1 + iota // a hidden cell that the file knows to be a mine
	flaggedMine                      // a flag that the file knows to be right
	lossMark                         // a hidden cell, as a program marks it when the game is lost
)

// squareOf returns what a player sees of a cell.
func squareOf(m meaning) engine.Square {
	switch {
	case m <= 8:
		return engine.Square(m)
	case m == flag || m == flaggedMine:
		return engine.Flagged
	}
	return engine.Hidden
}

// uses is what people use one symbol for.
type uses struct {
	usual []meaning
	rare  []meaning // these are offered to the user, but never taken unasked
	alone bool      // meaning the same as another symbol of the grid is as good as rare
}

func (u uses) all() []meaning { return slices.Concat(u.usual, u.rare) }

// blank is the symbol of a cell with nothing in it.
const blank = ' '

// table lists every symbol but the digits 2 to 8. Single characters stand together, and words apart.
var table = []struct {
	characters, words string
	uses
}{
	{"0", "", uses{usual: []meaning{zero}, rare: []meaning{hidden}}},
	{"1", "", uses{usual: []meaning{1}, rare: []meaning{mine}}},
	{"Hh?IiUu❓❔", "", uses{usual: []meaning{hidden}}},
	{"Ff!🚩⚑⚐⛳🏴🏳", "", uses{usual: []meaning{flag}}},
	{"💣💥@", "true True TRUE", uses{usual: []meaning{mine}}},
	{"", "false False FALSE", uses{usual: []meaning{zero}}},
	{"m", "", uses{usual: []meaning{hiddenMine}}},
	{"M", "", uses{usual: []meaning{flaggedMine}, rare: []meaning{mine}}},
	{"Oo", "", uses{usual: []meaning{flag}, rare: []meaning{hidden, zero}}},
	{"xX", "", uses{usual: []meaning{hidden}, rare: []meaning{flag, mine}}},
	{"#", "", uses{usual: []meaning{hidden}, rare: []meaning{mine}}},
	{".", "", uses{usual: []meaning{zero}, rare: []meaning{hidden}}},
	{"*", "", uses{usual: []meaning{flag, mine}, rare: []meaning{hidden}}},
	{"-_·•–—■□▪▫◼◻◾◽▢☐█▓▒░⬛⬜🔲🔳🟥🟧🟨🟩🟦🟪🟫⏹", "None null nil nan NaN", uses{usual: []meaning{hidden, zero}}},
	{string(blank), "", uses{usual: []meaning{hidden, zero}, rare: []meaning{flag}, alone: true}},
	{"9", "", uses{usual: []meaning{mine, hidden}, rare: []meaning{flag}, alone: true}},
	{"", "-1", uses{usual: []meaning{hidden, flag, mine}}},
	{"", "-2", uses{usual: []meaning{flag, hidden}}},
	// Metasweeper's arrays have these.
	{"", "10", uses{usual: []meaning{hidden}, rare: []meaning{flag, mine}, alone: true}},
	{"", "11", uses{usual: []meaning{flag}, alone: true}},
	{"", "14 15 16", uses{usual: []meaning{lossMark}}},
}

// fillers are the symbols with which people also pad a grid or draw a line around it.
const fillers = " -_#"

// usesBySpelling is the table, indexed.
var usesBySpelling = func() map[string]uses {
	index := map[string]uses{}
	for n := range meaning(9) {
		index[n.String()] = uses{usual: []meaning{n}}
	}
	for _, entry := range table {
		for _, spelling := range append(strings.Split(entry.characters, ""), strings.Fields(entry.words)...) {
			index[spelling] = entry.uses
		}
	}
	return index
}()

// names gives a name to each symbol that is awkward in a shell or a sentence.
var names = map[string]struct{ one, many string }{
	" ": {"blank", "blank cells"}, ".": {"dot", "dots"}, "*": {"star", "stars"}, "-": {"dash", "dashes"},
	"_": {"underscore", "underscores"}, "#": {"hash", "hashes"}, "?": {"question", "question marks"},
	"!": {"exclamation", "exclamation marks"},
}

// alphabet is the table as the user's hint changes it. It gives each symbol a rune, so that a row is a slice of
// runes: a character stands for itself, and words[i] is the negative rune ^i.
type alphabet struct {
	told  map[string]meaning // by spelling
	words []string
}

func newAlphabet(hint document.Hint) alphabet {
	a := alphabet{told: map[string]meaning{}}
	for symbol, m := range hint.Meanings {
		for spelling, name := range names {
			if strings.EqualFold(symbol, name.one) {
				symbol = spelling
			}
		}
		a.told[cmp.Or(symbol, string(blank))] = m
	}
	// Only the letters of a .mine file make M a flag. Among the letters of another program, it is just a mine.
	for symbol := range hint.Meanings {
		if _, isTold := a.told["M"]; !isTold && utf8.RuneCountInString(symbol) == 1 && usesBySpelling[symbol].usual == nil {
			a.told["M"] = mine
		}
	}
	return a
}

// usesOf returns what a symbol may mean, which is nothing at all if it is unknown.
func (a *alphabet) usesOf(symbol rune) uses { return a.usesOfText(a.spelling(symbol)) }

func (a *alphabet) usesOfText(spelling string) uses {
	if m, ok := a.told[spelling]; ok {
		return uses{usual: []meaning{m}}
	}
	return usesBySpelling[spelling]
}

func (a *alphabet) isKnown(symbol rune) bool {
	return symbol >= '0' && symbol <= '9' || a.usesOf(symbol).usual != nil
}

func (a *alphabet) isTold(symbol rune) bool {
	_, ok := a.told[a.spelling(symbol)]
	return ok
}

func (a *alphabet) isFiller(symbol rune) bool {
	if symbol != blank && a.isTold(symbol) {
		return a.told[a.spelling(symbol)] == nothing
	}
	return strings.ContainsRune(fillers, symbol)
}

// isOneCell reports whether a word is a single character, or a symbol of several.
func (a *alphabet) isOneCell(word string) bool {
	return utf8.RuneCountInString(word) == 1 || a.usesOfText(word).usual != nil
}

// symbolOf returns the rune for the text of one cell. Past a limit, unknown words all get the same.
func (a *alphabet) symbolOf(text string) rune {
	const maxWords = 200
	if c, size := utf8.DecodeRuneInString(cmp.Or(text, string(blank))); size >= len(text) {
		return c
	} else if i := slices.Index(a.words, text); i >= 0 {
		return ^rune(i)
	} else if len(a.words) >= maxWords && !a.isOneCell(text) {
		return utf8.RuneError
	}
	a.words = append(a.words, text)
	return ^rune(len(a.words) - 1)
}

// spelling is the inverse of symbolOf.
func (a *alphabet) spelling(symbol rune) string {
	if symbol < 0 {
		return a.words[^symbol]
	}
	return string(symbol)
}

func (a *alphabet) nameOf(symbol rune) string {
	return cmp.Or(names[a.spelling(symbol)].one, a.spelling(symbol))
}

// hintFor returns the hint that gives a symbol a meaning.
func (a *alphabet) hintFor(symbol rune, m meaning) document.Reading {
	many := cmp.Or(names[a.spelling(symbol)].many, fmt.Sprintf("cells with %.20q", a.spelling(symbol)))
	if m == flaggedMine {
		m = flag
	}
	plural := cmp.Or(map[meaning]string{zero: "open zeros", hidden: "hidden cells"}[m], m.String()+"s")
	return document.Reading{Value: a.nameOf(symbol) + "=" + m.String(), Words: many + " mean " + plural}
}

// symbolsOf lists the symbols of some rows, in the order in which they first appear. It stops when there are more
// than any grid has.
func symbolsOf(rows []row) (symbols []rune) {
	const most = 100
	for _, w := range rows {
		for _, c := range w.cells {
			if !slices.Contains(symbols, c) {
				if symbols = append(symbols, c); len(symbols) > most {
					return symbols
				}
			}
		}
	}
	return symbols
}
