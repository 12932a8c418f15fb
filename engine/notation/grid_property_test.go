package notation_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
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
	{"⬜", "🚩", "0️⃣"}, {"🟦", "🚩", "⬜"}, {"Ｈ", "Ｆ", "０"}, {".", "F", "0"}, {"*", "F", "0"}, {"H", "O", "0"}, {"9", "F", "0"},
	{"-1", "-2", "0"}, {"None", "F", "0"}, {"10", "11", "0"},
	{"", "F", "0"}, {"", "F", "0"}, {"", "*", "."}, {"H", "F", ""}, {"H", "F", ""}, {"#", "!", ""},
}

// arrangement is a way to lay out cells. Only some can hold blank cells, or symbols of several characters.
type arrangement struct {
	name                string
	open, between, shut string // around and between the cells of a row
	blank               string // what a blank cell is written as, or "no"
	words               bool
	top, rowEnd, bottom string // of an array
}

var arrangements = []arrangement{
	{name: "packed", blank: " "},
	{name: "spaced", between: " ", blank: " ", words: true},
	{name: "wide", between: "   ", blank: " ", words: true},
	{name: "CSV", between: ",", words: true},
	{name: "quoted CSV", open: `"`, between: `";"`, shut: `"`, words: true},
	{name: "TSV", between: "\t", words: true},
	{name: "table", open: "| ", between: " | ", shut: " |", blank: " ", words: true},
	{name: "inner bars", between: "|", blank: " ", words: true},
	{name: "spaced inner bars", between: " | ", blank: " ", words: true},
	{name: "barred", open: "|", shut: "|", blank: " "},
	{name: "barred and padded", open: "| ", shut: " |", blank: "no"},
	{name: "barred and spaced", open: "│ ", between: " ", shut: " │", blank: " ", words: true},
	{name: "spoilers", open: "||", between: "||||", shut: "||", blank: "no", words: true},
	{name: "JSON", top: "[", open: `["`, between: `","`, shut: `"]`, rowEnd: ",", bottom: "]", words: true},
	{name: "Python", top: "grid = [\n", open: "  [", between: ", ", shut: "]", rowEnd: ",\n", bottom: "\n]", blank: "no", words: true},
	{name: "indented JSON", top: "[\n", open: " [\n  ", between: ",\n  ", shut: "\n ]", rowEnd: ",\n", bottom: "\n]", blank: "no", words: true},
	{name: "strings", top: "[", open: "'", shut: "'", rowEnd: ", ", bottom: "]", blank: " "},
}

// notationOf is one way to write a position down.
type notationOf struct {
	spelling
	arrangement
	head string // a line above the grid with its size or its mine total
}

func (n notationOf) hasBlanks() bool { return n.hidden == "" || n.zero == "" }

func (n notationOf) isSound() bool {
	hasWords := len(n.hidden) > 1 && n.hidden[0] < 0x80
	return (n.blank != "no" || !n.hasBlanks()) && (n.words || !hasWords)
}

func (n notationOf) cells(p *engine.Position) (rows [][]string) {
	symbols := append([]string{n.flag, n.hidden, n.zero}, strings.Split("12345678", "")...)
	for row := range slices.Chunk(p.Squares, p.Size.Width) {
		var cells []string
		for _, square := range row {
			cells = append(cells, symbols[square-engine.Flagged])
		}
		rows = append(rows, cells)
	}
	return rows
}

func (n notationOf) lines(cells [][]string) (lines []string) {
	for _, row := range cells {
		row = slices.Clone(row)
		for x := range row {
			if row[x] == "" {
				row[x] = n.blank
			}
		}
		lines = append(lines, n.open+strings.Join(row, n.between)+n.shut)
	}
	if n.top != "" {
		return strings.Split(n.top+strings.Join(lines, n.rowEnd)+n.bottom, "\n")
	}
	return lines
}

// damage changes the cells of a grid, or its lines. An array is printed by a program, so only its lines suffer.
type damage struct {
	name  string
	cells func(n notationOf, cells [][]string, stream *random.Stream) [][]string
	lines func(n notationOf, lines []string, stream *random.Stream) []string
}

func eachLine(change func(string) string) func(notationOf, []string, *random.Stream) []string {
	return func(_ notationOf, lines []string, _ *random.Stream) (changed []string) {
		for _, l := range lines {
			changed = append(changed, change(l))
		}
		return changed
	}
}

func oneLine(changes ...func(string) string) func(notationOf, []string, *random.Stream) []string {
	return func(_ notationOf, lines []string, stream *random.Stream) []string {
		at := stream.Below(len(lines))
		return slices.Replace(slices.Clone(lines), at, at+1, changes[stream.Below(len(changes))](lines[at]))
	}
}

func trimEnd(l string) string { return strings.TrimRight(l, " \t,") }

func suffixed(with string) func(string) string { return func(l string) string { return l + with } }

func labelled(rows, columns bool) func(notationOf, [][]string, *random.Stream) [][]string {
	return func(n notationOf, cells [][]string, stream *random.Stream) (changed [][]string) {
		from, letters := stream.Below(2), stream.Below(3) == 0
		if columns {
			var labels []string
			for x := range cells[0] {
				if labels = append(labels, strconv.Itoa((x+from)%10)); letters {
					labels[x] = string(rune('A' + x))
				}
			}
			changed = append(changed, labels)
		}
		changed = append(changed, cells...)
		for y := range changed {
			label := strconv.Itoa(y + from - len(changed) + len(cells))
			if columns && y == 0 {
				label = ""
			}
			if n.blank == " " {
				label = fmt.Sprintf("%2s", label)
			}
			if n.between == "" {
				label += " "
			}
			if rows {
				changed[y] = append([]string{label}, changed[y]...)
			}
		}
		return changed
	}
}

var damages = []damage{
	{name: "row labels", cells: labelled(true, false)},
	{name: "column labels", cells: labelled(false, true)},
	{name: "labels", cells: labelled(true, true)},
	{name: "a blank column", cells: func(n notationOf, cells [][]string, stream *random.Stream) (changed [][]string) {
		side := stream.Below(2)
		for _, row := range cells {
			changed = append(changed, slices.Insert(slices.Clone(row), side*len(row), ""))
		}
		return changed
	}},
	{name: "a blank row", cells: func(n notationOf, cells [][]string, stream *random.Stream) [][]string {
		return slices.Insert(slices.Clone(cells), stream.Below(len(cells)+1), make([]string, len(cells[0])))
	}},
	{name: "a frame of hashes", cells: func(n notationOf, cells [][]string, _ *random.Stream) [][]string {
		wall := slices.Repeat([]string{"#"}, len(cells[0])+2)
		changed := [][]string{wall}
		for _, row := range cells {
			changed = append(changed, slices.Concat(wall[:1], row, wall[:1]))
		}
		return append(changed, wall)
	}},
	{name: "trailing blanks lost", lines: eachLine(trimEnd)},
	{name: "trailing blanks lost", lines: eachLine(trimEnd)},
	{name: "one line's trailing blanks lost", lines: oneLine(trimEnd)},
	{name: "blank rows emptied", lines: eachLine(func(l string) string { return l[:len(l)*min(len(trimEnd(l)), 1)] })},
	{name: "the message trimmed", lines: func(n notationOf, lines []string, _ *random.Stream) []string {
		return strings.Split(strings.TrimPrefix(strings.TrimSpace(n.head+strings.Join(lines, "\n")), n.head), "\n")
	}},
	{name: "an empty line", lines: oneLine(suffixed("\n"), func(l string) string { return "\n" + l })},
	{name: "double spacing", lines: eachLine(suffixed("\n"))},
	{name: "indentation", lines: eachLine(func(l string) string { return "    " + l })},
	{name: "quoting", lines: eachLine(func(l string) string { return "> " + l })},
	{name: "a note after a row", lines: oneLine(suffixed(" <- here"), suffixed(" (stuck here)"), suffixed("  // why?"), suffixed(" help"))},
	{name: "a note before a row", lines: oneLine(func(l string) string { return "here -> " + l })},
	{name: "a line of words", lines: oneLine(suffixed("\nWhat now?"), func(l string) string { return "My game from Tuesday\n" + l })},
	{name: "a drawn frame", lines: func(_ notationOf, lines []string, _ *random.Stream) []string {
		rule := []string{"+" + strings.Repeat("-", len(lines[0])) + "+"}
		return slices.Concat(rule, lines, rule)
	}},
	{name: "a fence", lines: func(_ notationOf, lines []string, _ *random.Stream) []string {
		return slices.Concat([]string{"Any ideas?", "```"}, lines, []string{"```"})
	}},
}

// gameInPlay returns a position as a player might leave it. One flag in four is wrong.
func gameInPlay(t *testing.T, stream *random.Stream) *engine.Position {
	for {
		largest := []int{3, 4, 6, 11}[stream.Below(4)]
		size := engine.Size{Width: 3 + stream.Below(largest), Height: 3 + stream.Below(largest)}
		size.Mines = 1 + stream.Below(size.Cells()/4)
		var g engine.Game
		if err := g.Deal(size, engine.Safe, 1, uint64(stream.Below(1e9))); err != nil {
			t.Fatal(err)
		}
		g.Reveal(size.Cell(stream.Below(size.Cells())))
		layout := g.Layout()
		for range stream.Below(8) {
			if c := size.Cell(stream.Below(size.Cells())); !layout.IsMine(c) {
				g.Reveal(c)
			}
		}
		for range stream.Below(8) {
			if c := size.Cell(stream.Below(size.Cells())); layout.IsMine(c) || stream.Below(12) == 0 {
				g.Flag(c)
			}
		}
		if p := g.Position(); g.State() == engine.Playing && slices.Contains(p.Squares, engine.Hidden) {
			return p
		}
	}
}

// trial is a position written down, with its mine total in one of the places where people give it, or nowhere.
type trial struct {
	p *engine.Position
	notationOf
	mines int
}

func newTrial(t *testing.T, stream *random.Stream) trial {
	r := trial{p: gameInPlay(t, stream), mines: noTotal}
	for r.name == "" || !r.isSound() {
		r.spelling, r.arrangement = spellings[stream.Below(len(spellings))], arrangements[stream.Below(len(arrangements))]
	}
	switch stream.Below(6) {
	case 0, 1:
		r.mines = r.p.Size.Mines
	case 2:
		r.head = fmt.Sprintf("%d mines\n", r.p.Size.Mines)
	case 3:
		r.head = fmt.Sprintln(r.p.Size)
	case 4:
		r.head = fmt.Sprintln(r.p.Size.Mines)
	case 5:
		r.p.TotalUnknown = true
	}
	return r
}

func (r trial) text(lines []string) string { return r.head + strings.Join(lines, "\n") + "\n" }

func (r trial) read(t *testing.T, text, reading string) (*notation.Document, error) {
	return notation.Read(strings.NewReader(text), append(readAs(t, r.mines, reading), notation.AllowUnknownTotal())...)
}

// isAnswered reports whether one of the readings that a question offers leads to the position.
func (r trial) isAnswered(t *testing.T, text, reading string, questions int) bool {
	d, err := r.read(t, text, reading)
	if ambiguous, ok := errors.AsType[*notation.AmbiguousError](err); ok && questions > 0 {
		return slices.ContainsFunc(ambiguous.Readings, func(offer notation.Reading) bool {
			return r.isAnswered(t, text, reading+","+offer.Value, questions-1)
		})
	}
	return err == nil && d.Position.String() == r.p.String()
}

func withLineEnds(text string) string { return strings.ReplaceAll(text, "\n", "$\n") }

// trials is how many grids a test writes.
func trials(quick, slow uint64) uint64 {
	if os.Getenv("SAPPER_SLOW") != "" {
		return slow
	}
	return quick
}

// leavesNoTrace reports whether a text is just how some notation, undamaged, writes the position that it was read as,
// so that no reader can tell the two apart. It looks past what any text may have: words and drawn lines around the
// grid, quoting, indentation, spaces at the ends of lines, and empty lines beside blank rows that are written with commas.
func leavesNoTrace(text string, r trial, read *engine.Position) bool {
	if read.Size.Mines == r.p.Size.Mines {
		text = strings.TrimPrefix(text, r.head)
	}
	lines := slices.DeleteFunc(strings.Split(strings.TrimSuffix(text, "\n"), "\n"), surrounding.MatchString)
	for i, l := range lines {
		lines[i] = quoting.ReplaceAllString(l, "")
	}
	isWrittenAs := func(line, row string) bool {
		return slices.ContainsFunc([]string{line, strings.TrimPrefix(line, "    ")}, func(line string) bool {
			return line == row || strings.TrimRight(line, " ") == row
		})
	}
	for _, s := range append([]spelling{r.spelling, {"#", r.flag, r.zero}, {r.hidden, r.flag, ""}, {"H", r.flag, r.hidden}}, spellings...) {
		for _, a := range arrangements {
			n, lines := notationOf{spelling: s, arrangement: a}, lines
			rows := n.lines(n.cells(read))
			if blankRow := n.lines([][]string{make([]string, read.Size.Width)})[0]; strings.TrimSpace(blankRow) != "" && slices.Contains(rows, blankRow) {
				lines = slices.DeleteFunc(slices.Clone(lines), func(l string) bool { return strings.TrimSpace(l) == "" })
			}
			if slices.EqualFunc(lines, rows, isWrittenAs) {
				return true
			}
		}
	}
	return false
}

var (
	surrounding = regexp.MustCompile("[+`]|Any ideas|What now|Tuesday$")
	quoting     = regexp.MustCompile(`^> ?`)
)

// isInDoubt reports whether a notation can write two games alike, or uses a symbol for what it seldom means.
func (r trial) isInDoubt() bool {
	areSpacesCells := r.hasBlanks() && r.blank == " " && r.name != "table" || r.name == "barred and padded"
	isFirstRowANumber := r.mines == noTotal && !strings.ContainsAny(r.head, "xm") && (r.hasBlanks() || !slices.Contains(r.p.Squares, 0))
	return slices.Contains([]string{"□", "⬜"}, r.zero) || slices.Contains([]string{".", "*", "-1", "9"}, r.hidden) ||
		r.hidden == "" && r.zero == "." || areSpacesCells || isFirstRowANumber || r.name == "table" && (r.hidden == "-" || r.zero == "-")
}

func TestUndamagedGridsAreRead(t *testing.T) {
	var asked, grids int
	for index := range trials(1500, 100_000) {
		stream := random.New(1, index)
		r := newTrial(t, &stream)
		text := r.text(r.lines(r.cells(r.p)))
		switch d, err := r.read(t, text, ""); {
		case err == nil && d.Position.String() != r.p.String():
			t.Errorf("trial %d, %s, mines %d:\n%s\nreads as %s", index, r.name, r.mines, withLineEnds(text), describe(d))
		case err != nil && !(r.isInDoubt() && r.isAnswered(t, text, "", 2)):
			t.Errorf("trial %d, %s, mines %d:\n%s\ngets %v", index, r.name, r.mines, withLineEnds(text), err)
		case err != nil && r.hidden != "." && r.hidden != "*": // those must always be asked about
			asked++
		}
		grids++
	}
	if t.Logf("%d of %d grids needed an answer", asked, grids); 25*asked > grids {
		t.Error("that is too many")
	}
}

func TestDamagedGridsAreReadExactlyOrRefused(t *testing.T) {
	var exact, refused, traceless int
	for index := range trials(3000, 100_000) {
		stream := random.New(2, index)
		r := newTrial(t, &stream)
		done := []damage{damages[stream.Below(len(damages))], damages[stream.Below(len(damages))]}[:1+stream.Below(2)]
		cells, names := r.cells(r.p), r.name
		if d := done[0]; d.cells != nil && r.blank != "no" && r.top == "" {
			cells, names = d.cells(r.notationOf, cells, &stream), names+", "+d.name
		}
		lines := r.lines(cells)
		stages := []string{r.text(r.lines(r.cells(r.p))), r.text(lines)} // damage that left no trace is not undone by more
		for _, d := range done {
			if d.lines != nil {
				lines, names = d.lines(r.notationOf, lines, &stream), names+", "+d.name
				stages = append(stages, r.text(lines))
			}
		}
		text := r.text(lines)
		switch d, err := r.read(t, text, ""); {
		case err != nil:
			refused++
		case d.Position.String() == r.p.String():
			exact++
		case slices.ContainsFunc(stages, func(text string) bool { return leavesNoTrace(text, r, d.Position) }):
			traceless++
		default:
			t.Errorf("trial %d, %s, mines %d:\n%s\nis %s but reads as %s", index, names, r.mines, withLineEnds(text), strings.Fields(r.p.String()), describe(d))
		}
	}
	t.Logf("%d read exactly, %d refused, and %d changed without a trace", exact, refused, traceless)
	if exact < refused {
		t.Errorf("only %d are read, and %d are refused", exact, refused)
	}
}
