package notation_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/random"
)

// spelling is an alphabet in which someone might write a position. An empty symbol is a blank cell.
type spelling struct{ hidden, flag, zero string }

var spellings = []spelling{
	{"H", "F", "0"}, {"h", "f", "0"}, {"?", "!", "0"}, {"x", "*", "."}, {"X", "F", "0"}, {"#", "F", "0"}, {"#", "*", "."},
	{"-", "F", "0"}, {"_", "!", "0"}, {"■", "⚑", "0"}, {"■", "F", "□"}, {"?", "*", "-"}, {"#", "!", "_"}, {"U", "F", "0"},
	{"⬜", "🚩", "0️⃣"}, {"🟦", "🚩", "⬜"}, {"Ｈ", "Ｆ", "０"}, {".", "F", "0"}, {"*", "F", "0"},
	{"", "F", "0"}, {"H", "F", ""}, {"-1", "-2", "0"}, {"None", "F", "0"}, {"10", "11", "0"},
}

// arrangement is a way to lay out cells. Only some can hold blank cells, or symbols of several characters.
type arrangement struct {
	name                string
	open, between, shut string // around and between the cells of a row
	top, rowEnd, bottom string
	blanks, words       bool
	labels              bool // whether people put labels on it
}

var arrangements = []arrangement{
	{name: "packed", rowEnd: "\n", labels: true},
	{name: "spaced", between: " ", rowEnd: "\r\n", words: true, labels: true},
	{name: "wide", open: "  ", between: "   ", rowEnd: "\n\n", words: true, labels: true},
	{name: "CSV", between: ",", rowEnd: "\r\n", blanks: true, words: true, labels: true},
	{name: "quoted CSV", open: `"`, between: `";"`, shut: `"`, rowEnd: "\n", blanks: true, words: true, labels: true},
	{name: "TSV", between: "\t", rowEnd: "\n", blanks: true, words: true, labels: true},
	{name: "table", open: "| ", between: " | ", shut: " |", rowEnd: "\n", blanks: true, words: true, labels: true},
	{name: "spoilers", open: "||", between: "||||", shut: "||", rowEnd: "\n", words: true},
	{name: "JSON", top: "[", open: `["`, between: `","`, shut: `"]`, rowEnd: ",", bottom: "]", blanks: true, words: true},
	{name: "Python", top: "grid = [\n", open: "  [", between: ", ", shut: "]", rowEnd: ",\n", bottom: "\n]", words: true},
	{name: "indented JSON", top: "[\n", open: " [\n  ", between: ",\n  ", shut: "\n ]", rowEnd: ",\n", bottom: "\n]", words: true},
	{name: "strings", top: "[", open: "'", shut: "'", rowEnd: ", ", bottom: "]"},
}

func (a arrangement) holds(s spelling) bool {
	hasWords := len(s.hidden) > 1 && s.hidden[0] < 0x80
	return (a.blanks || s.hidden != "" && s.zero != "") && (a.words || !hasWords)
}

func (a arrangement) write(p *engine.Position, s spelling, labelled bool) string {
	var rows []string
	addRow := func(label string, cells []string) {
		if labelled && a.between == "" {
			cells = slices.Insert(cells, 0, fmt.Sprintf("%2s ", label))
		} else if labelled {
			cells = slices.Insert(cells, 0, label)
		}
		rows = append(rows, a.open+strings.Join(cells, a.between)+a.shut)
	}
	if labelled {
		var numbers []string
		for x := range p.Size.Width {
			if a.between == "" {
				x %= 10
			}
			numbers = append(numbers, strconv.Itoa(x))
		}
		addRow("", numbers)
	}
	symbols := append([]string{s.flag, s.hidden, s.zero}, strings.Split("12345678", "")...)
	for y := range p.Size.Height {
		var cells []string
		for x := range p.Size.Width {
			cells = append(cells, symbols[p.At(engine.Cell{X: x, Y: y})-engine.Flagged])
		}
		addRow(strconv.Itoa(y), cells)
	}
	return a.top + strings.Join(rows, a.rowEnd) + a.bottom
}

// gameInPlay returns a position as a careful player would leave it: with an opening, right flags and cells to go.
func gameInPlay(t *testing.T, stream *random.Stream) *engine.Position {
	for {
		size := engine.Size{Width: 4 + stream.Below(10), Height: 4 + stream.Below(10)}
		size.Mines = 2 + stream.Below(size.Cells()/5)
		var g engine.Game
		if err := g.Deal(size, engine.Opening, 1, uint64(stream.Below(1e9))); err != nil {
			t.Fatal(err)
		}
		g.Reveal(size.Cell(stream.Below(size.Cells())))
		layout := g.Layout()
		for range stream.Below(8) {
			if c := size.Cell(stream.Below(size.Cells())); !layout.IsMine(c) {
				g.Reveal(c)
			} else if g.FlagCount() < size.Mines-1 {
				g.Flag(c)
			}
		}
		if g.State() == engine.Playing {
			return g.Position()
		}
	}
}

// readsBack reports whether a text gives a position, either at once or by one of the readings that its error offers.
func readsBack(t *testing.T, text string, p *engine.Position, mines int, reading string) (asked bool, err error) {
	d, err := notation.Read(strings.NewReader(text), readAs(t, mines, reading)...)
	if ambiguous, ok := errors.AsType[*notation.AmbiguousError](err); ok && strings.Count(reading, ",") < 3 {
		for _, other := range ambiguous.Readings {
			if _, err := readsBack(t, text, p, mines, reading+","+other.Value); err == nil {
				return true, nil
			}
		}
	}
	if err == nil && d.Position.String() != p.String() {
		err = fmt.Errorf("it reads as %s", describe(d))
	}
	return false, err
}

func TestEveryAlphabetAndSeparatorRoundTrips(t *testing.T) {
	const rounds = 6
	stream := random.New(1, 0)
	for _, s := range spellings {
		tries, questions := 0, 0
		for _, a := range arrangements {
			for round := 0; round < rounds && a.holds(s); round++ {
				p := gameInPlay(t, &stream)
				text, mines := a.write(p, s, a.labels && round%2 == 1), noTotal
				switch round % 3 {
				case 0:
					mines = p.Size.Mines
				case 1:
					text = fmt.Sprintf("%d mines\n%s", p.Size.Mines, text)
				case 2:
					text = fmt.Sprintf("%v\n%s", p.Size, text)
				}
				asked, err := readsBack(t, text, p, mines, "")
				if err != nil {
					t.Errorf("%v as %s: %v\n%s\nis\n%v", s, a.name, err, text, p)
				}
				if tries++; asked {
					questions++
				}
			}
		}
		// Dots and stars usually mean something else, so those must be asked about. The rest seldom should be.
		if s.hidden != "." && s.hidden != "*" && 10*questions > tries {
			t.Errorf("%v needs a reading in %d of %d grids", s, questions, tries)
		}
	}
}
