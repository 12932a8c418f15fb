package notation_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// readAs returns the options for a mine total, unless it is negative, and a reading.
func readAs(t testing.TB, mines int, reading string) []notation.Option {
	t.Helper()
	option, err := notation.ParseReading(reading)
	if err != nil {
		t.Fatal(err)
	}
	if mines < 0 {
		return []notation.Option{option}
	}
	return []notation.Option{option, notation.WithMines(mines)}
}

// gridOf describes a document's position and mines.
func gridOf(d *notation.Document) string {
	text := strings.Join(strings.Fields(d.Position.String()), " ")
	if d.Layout != nil {
		text += fmt.Sprint(" ", d.Layout.Mines())
	}
	return text
}

const (
	noTotal     = -1
	opening     = "5x4x4 001HH 001HH 112HH HHHHH"
	flagged     = "4x3x2 01FH 012H 001H"
	wholeBoard  = "4x3x2 HHHH HHHH HHHH [2,0 3,2]"
	openingRows = "001HH\n001HH\n112HH\nHHHHH\n"
)

func TestGridsAsPeopleWriteThem(t *testing.T) {
	for _, test := range []struct {
		text    string
		mines   int
		want    string
		warning string
	}{
		// The mine total.
		{"4\n" + openingRows, noTotal, opening, ""},
		{"4\n\n0 0 1 x x\n0 0 1 x x\n1 1 2 x x\nx x x x x", noTotal, opening, ""},
		{"4 mines\n" + openingRows, noTotal, opening, ""},
		{"Puzzle 12\nMines: 4\n" + openingRows, noTotal, opening, ""},
		{openingRows + "total mines = 4", noTotal, opening, ""},
		{"4 5 4\n" + openingRows, noTotal, opening, ""},
		{"4 5\n" + openingRows, 4, opening, ""},
		{"4,,,,\n0,0,1,,\n0,0,1,,\n1,1,2,,\n,,,,", noTotal, opening, ""},
		{"2,,,\n0,1,F,H\n0,1,2,H\n0,0,1,H", noTotal, flagged, ""},
		{"mines,2,,\n0,1,F,H\n0,1,2,H\n0,0,1,H", noTotal, flagged, ""},
		{"10\nHHH\nHHH\nHHH\nHHH", noTotal, "3x4x10 HHH HHH HHH HHH", ""},
		{"1,,\n,,\n,,", 2, "3x3x2 1HH HHH HHH", ""},
		{"5\n" + openingRows, 4, opening, "taken as 4, though the file says 5"},

		// Titles spelt with symbols, comments and rules.
		{"Hi\n" + openingRows + "Hmm?", 4, opening, ""},
		{"2026-01-05\n# 1\n" + openingRows, 4, opening, ""},
		{"# Puzzle 1\n001##\n001##\n112##\n#####\n# by me", 4, opening, ""},
		{"h,h,h\nf,h,h\nMSG: hello", 2, "3x2x2 HHH FHH", ""},
		{"F,H,H,\nH,H,H,", 2, "3x2x2 FHH HHH", "which leaves 3x2"},
		{"0, 1, F, H, ", 2, "4x1x2 01FH", "which leaves 4x1"},
		{"Title\n-----------\n" + openingRows, 4, opening, ""},
		{"+-----+\n|001--|\n|001--|\n|112--|\n|-----|\n+-----+", 4, opening, ""},
		{"┌─┬─┬─┬─┐\n│0│1│⚑│■│\n├─┼─┼─┼─┤\n│0│1│2│■│\n├─┼─┼─┼─┤\n│0│0│1│■│\n└─┴─┴─┴─┘", 2, flagged, ""},
		{"|0|1|F|H|\n|---|---|---|---|\n|0|1|2|H|\n|0|0|1|H|", 2, flagged, ""},
		{"|0|1|F|H|\n|-|-|-|-|\n|0|1|2|H|\n|0|0|1|H|", 2, flagged, ""},
		{"5x4x4\n001##\n# a note\n001##\n112##\n#####\n1.000000", noTotal, opening, ""},
		{"5x4x4\n001--\n001--\n112--\n-----\n12345", noTotal, opening, ""},

		// Blank cells.
		{",,,,\n,,,,\n1,1,1,1,1\nH,H,H,H,H\nH,H,H,H,H", 4, "5x5x4 00000 00000 11111 HHHHH HHHHH", ""},
		{"\t\t1\tH\tH\n\t\t1\tH\tH\n\t\t1\tH\tH", 2, "5x3x2 001HH 001HH 001HH", ""},
		{"0,1,F,H,\n0,1,2,H,\n0,0,1,H,", 2, flagged, "which leaves 4x3"},
		{",,,\n,H,H,H\n,H,1,H\n,H,H,H", 1, "3x3x1 HHH H1H HHH", "which leaves 3x3"},
		{",,,,\n4x3x2,,,,\n,0,1,F,H\n,0,1,2,H\n,0,0,1,H", noTotal, flagged, ""},
		{"5x4x4\n0,0,1,,\n0,0,1,,\n1,1,2,,\n,,,,\n,,,,", noTotal, opening, ""},
		{"  1##\n  1##\n112##\n#####", 4, opening, ""},
		{"    1 # #\n    1 # #\n1 1 2 # #\n# # # # #", 4, opening, ""},
		{"5x3x2\n  1HH\n  1HH\n  1HH", noTotal, "5x3x2 001HH 001HH 001HH", ""},
		{"[ ][1][F][#]\n[ ][1][2][#]\n[ ][ ][1][#]", 2, flagged, ""},
		{" |2| \n |F| \n1|1|1\n0|0|0", 2, "3x4x2 H2H HFH 111 000", ""},
		{"5x3x3\n | |2| | \n2| | | | \n | | | | ", noTotal, "5x3x3 HH2HH 2HHHH HHHHH", ""},
		{"1||2||1\n1|1|||\n||||", 3, "5x3x3 1H2H1 11HHH HHHHH", ""},

		// Labels.
		{"0,1,2,3\n0,1,F,H\n0,1,2,H\n0,0,1,H", 2, flagged, "line 1 is read as the labels"},
		{"  ABCD\n1 01FH\n2 012H\n3 001H", 2, flagged, "labels of the rows"},
		{"y\\x 0 1 2 3\n  +--------\n0 | 0 1 F H\n1 | 0 1 2 H\n2 | 0 0 1 H", 2, flagged, "labels"},
		{"3 0 1 F H 3\n2 0 1 2 H 2\n1 0 0 1 H 1\n  a b c d", 2, flagged, "labels"},
		{"          1\n01234567890\nHHHH1HHHHHH\nHHHHHHHHHHH", 2, "11x2x2 HHHH1HHHHHH HHHHHHHHHHH", "line 2 is read as the labels"},
		{"A: 01FH\nB: 012H\nC: 001H", 2, flagged, "labels of the rows"},
		{"4x3x2\n  1234\n1 01FH\n2 012H\n3 001H", noTotal, flagged, ""},
		{",1,2,3,\n,,,,\n,,,,", 5, "5x3x5 H123H HHHHH HHHHH", ""},
		{"0,1,2,3,\n0,1,F,H,\n0,1,2,H,\n0,0,1,H,", 2, flagged, "labels of the columns"},
		{"1,2,3,4,5,\n0,0,1,-,-,\n0,0,1,-,-,\n1,1,2,-,-,\n-,-,-,-,-,", 4, opening, "labels of the columns"},
		{"Puzzle,,\n,,\n1,,\n,,", 2, "3x3x2 HHH 1HH HHH", ""},
		{"3x2x1\n012\nHHH", noTotal, "3x2x1 012 HHH", ""},

		// Programs' output.
		{"board = [\n  [0, 1, 'F', None],\n  [0, 1, 2, None],\n  [0, 0, 1, None],\n]", 2, flagged, ""},
		{"array([[ 0.,  1., -2., -1.],\n       [ 0.,  1.,  2., -1.],\n       [ 0.,  0.,  1., -1.]])", 2, flagged, ""},
		{"[[0, 1, 11, 10],\n [0, 1, 2, 10],\n [0, 0, 1, 10]]", 2, flagged, ""},
		{"10,10,10,10\n10,10,10,10", 2, "4x2x2 HHHH HHHH", ""},
		{"int g[3][4] = {{0,1,-2,-1},{0,1,2,-1},{0,0,1,-1}};", 2, flagged, ""},
		{"['0', '1', 'F', '?']\n['0', '1', '2', '?']\n['0', '0', '1', '?']", 2, flagged, ""},
		{"([0, 1, -2, -1], [0, 1, 2, -1], [0, 0, 1, -1])", 2, flagged, ""},
		{`["01FH", "012H", "001H"]`, 2, flagged, ""},
		{`{"board": "4x3x2", "rows": ["01FH", "012H", "001H"], "start": [0, 0], "game": 3}`, noTotal, flagged, ""},
		{`{"mines": 2, "grid": [[0,1,"F",null],[0,1,2,null],[0,0,1,null]]}`, noTotal, flagged, ""},
		{"0\x1b[1;34m1\x1b[0mFH\n012H\n001\x1b[7mH\x1b[m", 2, flagged, ""},
		{"-1*?\n-12?\n--1?", 2, flagged, ""}, // what Tatham's Mines copies
		{"⬜1️⃣🚩🟦\n⬜1️⃣2️⃣🟦\n⬜⬜1️⃣🟦", 2, flagged, ""},
		{"0 0 1 ? #\n0 0 1 - _\n1 1 2 ■ ⬜\nH H H H H", 4, opening, ""},
		{"[[1, 15, 10, 16], [1, 1, 2, 14]]", 2, "4x2x2 1HHH 112H", ""}, // Metasweeper's marks of a loss
		{"14,15,10,16\n1,1,2,14", 2, "4x2x2 HHHH 112H", ""},

		// A wrong flag rules no reading out.
		{"-1*?\n-1??\n-122\n----", 3, "4x4x3 01FH 01HH 0122 0000", ""},
		{".1*x\n.1*x\n.1xx", 2, "4x3x2 01FH 01FH 01HH", ""},
		{"[[0,1,-2,-1],[0,1,-2,-1],[-2,1,-1,-1]]", 2, "4x3x2 01FH 01FH F1HH", ""},

		// What only looks like labels, a total or hexadecimal.
		{"0 1 # #\n1 2 # #\n2 # # #\n# # # #", 4, "4x4x4 01HH 12HH 2HHH HHHH", ""},
		{"  10\n1110\n0000", 1, "4x3x1 HH10 1110 0000", ""},
		{"+----+\n|01  |\n|12  |\n|    |\n+----+", 3, "4x3x3 01HH 12HH HHHH", ""},
		{"+----+\n|  * |\n|    |\n|   *|\n+----+", noTotal, wholeBoard, ""},

		// Whole boards.
		{"..*.\n....\n...*", noTotal, wholeBoard, ""},
		{"3 4\n--*-\n----\n---*", 2, wholeBoard, ""},
		{"4x3x2\n00*0\n0000\n000*", noTotal, wholeBoard, ""},
		{"01*1\n0122\n001*", noTotal, wholeBoard, ""},
		{"[[0,1,-1,1],[0,1,2,2],[0,0,1,-1]]", noTotal, wholeBoard, ""},
		{"0 1 9 1\n0 1 2 2\n0 0 1 9", 2, wholeBoard, ""},
		{"||0️⃣||||1️⃣||||💣||||1️⃣||\n||0️⃣||||1️⃣||||2️⃣||||2️⃣||\n||0️⃣||||0️⃣||||1️⃣||||💣||", noTotal, wholeBoard, ""},
		{":zero: ||:one:|| ||:bomb:|| ||:one:||\n:zero: ||:one:|| ||:two:|| ||:two:||\n:zero: :zero: ||:one:|| ||:boom:||", noTotal, wholeBoard, ""},
		{"01💣1\n0123\n001💣", noTotal, wholeBoard, "cell 3,1 shows 3, but the mines around it number 2"},
		{"⬜⬜💣⬜\n⬜⬜⬜⬜\n⬜⬜⬜💣", noTotal, wholeBoard, ""},
		{"01🚩⬛\n012⬛\n001💥", 2, flagged + " [2,0 3,2]", ""},

		// JSMinesweeper's dialect, and minesweepr's links.
		{"4x3x2\n01FH\n012H\n001?", noTotal, flagged + " [2,0 3,2]", ""},
		{"4x3x2\nHHMH\nHHHH\nHHHM", noTotal, wholeBoard, ""},
		{"4x3x2\n01F1\n0122\n001F", noTotal, "4x3x2 01F1 0122 001F [2,0 3,2]", ""},
		{"4x3x2\n01F?\n012H\n001H", noTotal, flagged, ""},
		{"4x3x2\n01FH\n012H\n001F", noTotal, "4x3x2 01FH 012H 001F", ""},
		{"https://example.org/analyzer/?w=5&h=4&mines=4&board=..1xx..1xx112xxxxxxx", noTotal, opening, ""},
		{"See ?board=.1fx:.12x:..1o&mines=2&h=3&w=4", noTotal, flagged + " [2,0 3,2]", ""},
		{"?w=4&h=3&mines=2&board=.1f%21%3A.12x%3A..1m", noTotal, "4x3x2 01FF 012H 001H [2,0 3,2]", ""},
	} {
		d, err := notation.Read(strings.NewReader(test.text), readAs(t, test.mines, "")...)
		if err != nil {
			t.Errorf("%q: %v", test.text, err)
			continue
		}
		warnings := strings.Join(d.Warnings, "; ")
		if got := gridOf(d); got != test.want || !strings.Contains(warnings, test.warning) || test.warning == "" && warnings != "" {
			t.Errorf("%q reads as %s, with warnings %q\nwant %s, and %q", test.text, got, warnings, test.want, test.warning)
		}
	}
}

// Each of these must be refused with the readings given, and the first of them must then lead to the position.
func TestAmbiguousGrids(t *testing.T) {
	for _, test := range []struct {
		text                   string
		mines                  int
		reason, readings, want string
	}{
		{"001..\n001..\n112..\n.....", 4, "dots seem to mean hidden cells", "dot=hidden dot=0", opening},
		{"5x4x4\n001..\n001..\n112..\n.....", noTotal, "line 2: dots seem", "dot=hidden dot=0", opening},
		{"001**\n001**\n112**\n*****", 4, "either stars mean hidden cells", "star=hidden star=flag", opening},
		{"0 1 x ?\n0 1 2 ?\n0 0 1 ?", 2, "either", "x=hidden x=flag", "4x3x2 01HH 012H 001H"},
		{"-1_\n-1_", 1, "either dashes mean hidden cells and underscores mean open zeros, or", "dash=hidden,underscore=0 dash=0,underscore=hidden", "3x2x1 H10 H10"},
		{"..x.\n....\n...x", 2, `cells with "x" seem to mean mines`, "x=mine x=hidden", wholeBoard},
		{"0010\n0000\n0001", 2, `cells with "1" seem to mean mines`, "1=mine 0=hidden 0=0,1=1", wholeBoard},
		{"0,1,F,H\n0,1,2,\n0,0,1,H", 2, `line 2: cell 3,1 would be "blank"`, "blank=hidden", flagged},
		{"H,H,H\nH,1,\nH,H,H", 1, "either blank cells mean open zeros, or", "blank=0 blank=hidden", "3x3x1 HHH H10 HHH"},
		{"HHH\nH1H\n\nHHH\nH2H", 2, "line 4: there is a gap above this row, so the text may be two grids", "first-grid one-grid", "3x2x2 HHH H1H"},
		{"H,H,H\nH,1,H\n,,\nH,H,H\nH,2,H", 2, "two grids", "first-grid one-grid", "3x2x2 HHH H1H"},
		{"HHH\nH1H\n# the next\nHHH\nH2H", 2, "two grids", "first-grid one-grid", "3x2x2 HHH H1H"},
		{"HHH\nH1H\nAnd then:\nHHH\nH2H", 2, `line 3: "And then:" is no row of this grid`, "lines=1-2 lines=4-5", "3x2x2 HHH H1H"},
		{"#1 1#\n#1 1#\n#1 1#", 2, "either", "row-per-line row-per-word cell-per-space,lines=1-3,columns=1-5", "4x3x2 H11H H11H H11H"},
		{"0 0 0\n0 2 0\n1 0 0", 2, `cells with "0" seem to mean hidden`, "0=hidden 0=0", "3x3x2 HHH H2H 1HH"},
		{"OO1H\nOO1H\nOO1H", 1, "either", "O=flag O=0", "4x3x1 FF1H FF1H FF1H"},
		{"[[0,1,-1,-2],[0,1,2,-2],[0,0,1,-2]]", 2, "either", "-1=hidden,-2=flag -1=flag,-2=hidden", "4x3x2 01HF 012F 001F"},
		{" 1H\n 1H", 1, "either", "row-per-line cell-per-space,lines=1-2,columns=1-3", "2x2x1 1H 1H"},
		{"\n,,1,1\n,,1,H", 1, "either", "lines=2-3,columns=1-4 lines=1-3,columns=1-4", "4x2x1 0011 001H"},
		{"H\t1\nH\t1\nH\t1\t", 1, "either", "lines=1-3,columns=1-2 lines=1-3,columns=1-3", "2x3x1 H1 H1 H1"},
		{"01HH\n01HH\n01HH <- here", 2, `line 3: "01HH <- here" seems to be a row with a note`, "columns=1-4 lines=1-2", "4x3x2 01HH 01HH 01HH"},
		{"n 1 0\n1 1 0", 1, `line 1: cell 0,0 would be "n"`, "n=hidden n=0 n=flag", "3x2x1 H10 110"},
		{"2 3\n.*.\n...\n3 2\n*.\n..\n..\n0 0", 1, `line 4: "3 2" is no row of this grid`, "lines=2-3 lines=5-7", "3x2x1 HHH HHH [1,0]"},
		{"3x2x1\n01H\n01H\n01H", noTotal, `line 4: "01H" looks like a row`, "lines=2-3", "3x2x1 01H 01H"},
		{"n n . .\nn n F .\nn n . *", 2, `cell 0,0 would be "n"`, "n=0,F=mine,star=mine", "4x3x2 HHHH HHHH HHHH [2,1 3,2]"},
		{"x1x xxx\nxxx xxx", 2, "each word is one row", "row-per-line row-per-word", "6x2x2 H1HHHH HHHHHH"},
	} {
		_, err := notation.Read(strings.NewReader(test.text), readAs(t, test.mines, "")...)
		ambiguous, ok := errors.AsType[*notation.AmbiguousError](err)
		if !ok {
			t.Errorf("%q: got error %v", test.text, err)
			continue
		}
		var values []string
		for _, reading := range ambiguous.Readings {
			values = append(values, reading.Value)
			if _, err := notation.Read(strings.NewReader(test.text), readAs(t, test.mines, reading.Value)...); err != nil {
				t.Errorf("%q read as %s: %v", test.text, reading.Value, err)
			}
		}
		if !strings.Contains(err.Error(), test.reason) || strings.Join(values, " ") != test.readings {
			t.Errorf("%q: got %v, with readings %q", test.text, err, values)
		} else if got := gridOf(read(t, test.text, readAs(t, test.mines, values[0])...)); got != test.want {
			t.Errorf("%q read as %s is %s", test.text, values[0], got)
		}
	}
}

func TestReadingsForSymbolsOfOnesOwn(t *testing.T) {
	for text, reading := range map[string]string{
		"B1PE\nB12E\nBB1E":                      "E=hidden, B=0,P=Flag",
		"0,1,mark,shut\n0,1,2,shut\n0,0,1,shut": "shut=hidden,mark=flag",
		"[[0,1,12,99],[0,1,2,99],[0,0,1,99]]":   "99=hidden,12=flag",
		"4x3x2\n01#.\n012.\n001.":               "hash=flag,.=hidden",
	} {
		if got := gridOf(read(t, text, readAs(t, 2, reading)...)); got != flagged {
			t.Errorf("%q read as %s is %s", text, reading, got)
		}
	}
	if got := gridOf(read(t, "B1ME\nB12E\nBB1M", readAs(t, 2, "E=hidden,B=0")...)); got != "4x3x2 01HH 012H 001H [2,0 3,2]" {
		t.Errorf("M among other letters is read as %s", got)
	}
	for reading, want := range map[string]string{"hidden": "write SYMBOL=MEANING", "dot=closed": "is not a meaning"} {
		if _, err := notation.ParseReading(reading); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got error %v", reading, err)
		}
	}
}

func TestDotsAndBlanksThatFitBothWaysAreAQuestion(t *testing.T) {
	checkRefused(t, ".;1;;\n.;1;;\n.;1;;", "more than one reading", notation.WithMines(1))
}

func TestBarsWithSpaceBeyondThemAreAQuestion(t *testing.T) {
	const text = " |1|H|1| \n |1|1|1| "
	checkRefused(t, text, "blank cells beyond the outer bars", notation.WithMines(1))
	checkRefused(t, " |#|1| \n |#|1| \n |1|1| \n | | | ", "more than one reading", notation.WithMines(1))
	checkRefused(t, "0 | 2 |   |\n1 |   | 3 |\n2 |   |   |", "more than one reading", notation.WithMines(3))
	for reading, want := range map[string]string{"bars-frame": "3x2x1 1H1 111", "bars-part,blank=0": "5x2x1 01H10 01110"} {
		if got := gridOf(read(t, text, readAs(t, 1, reading)...)); got != want {
			t.Errorf("read as %s, it is %s", reading, got)
		}
	}
}

// The blank row brings the rows up to the header's height, which must not hide the row that has the note.
func TestABlankRowDoesNotStandInForARowWithANote(t *testing.T) {
	for _, text := range []string{
		"4x3x1\n\tF\t1\t0\n1\t1\t1\t0\n\t\t\t\nhere -> 0\t0\t0\t0",
		"3x3x2\n,1,0\n,2,1\n,,\n1,F, <- here",
		"3x4x3\n F1 help\n 1 \n   \n   \n   ",
		"here ->  | | | \n\n | | | \n\n | |1| ",
	} {
		checkRefused(t, text, "line ", notation.AllowUnknownTotal())
	}
}

func TestTheLineUnderAHeadingIsNoGrid(t *testing.T) {
	checkRefused(t, "Notes on my games\n=================\n\nLost on Monday\n--------------\n\nIt was bad luck.", "starts no known", notation.AllowUnknownTotal())
}

func TestOpenEdgesCountInTheChoiceOfAReading(t *testing.T) {
	const fragment = "1,1,\n2,,\n4,,"
	checkRefused(t, fragment, "no game could show", notation.AllowUnknownTotal())
	for _, d := range []*notation.Document{read(t, fragment+"\n# open edges bottom"), read(t, fragment, notation.WithOpenEdges(engine.Bottom))} {
		if got := gridOf(d); got != "3x3 11H 2HH 4HH" {
			t.Errorf("got %s", got)
		}
	}
	// On a whole board this column could only be labels.
	const counting = "1 H H\n2 H H\n3 H H"
	if got := gridOf(read(t, counting, twoMines)); got != "2x3x2 HH HH HH" {
		t.Errorf("got %s", got)
	}
	checkRefused(t, counting, "the rows have no labels", notation.WithOpenEdges(engine.AllEdges))
}

func TestDamagedGrids(t *testing.T) {
	for text, want := range map[string]string{
		"001--\n001--\n112--\n----":            "line 4: the row has 4 cells",
		"001#\n001##\n112##\n#####":            "line 1: the row has 4 cells",
		"001##\n001##\n112##\n###y#":           `line 4: cell 3,3 would be "y"`,
		"1121\nHHHHH\nHHHHH":                   "line 1: the row has 4 cells",
		"0,0,1,,\n0,0,1,\n1,1,2,,":             "line 2: the row has 4 cells",
		"0,n/a,1,,\n0,0,1,,\n1,1,2,,":          `line 1: cell 1,0 would be "n/a"`,
		"0;1;H\n0;1;H\n#DIV/0!;1;H":            `line 3: cell 0,2 would be "#DIV/0!"`,
		"[[Infinity,1,-1],[0,1,-1],[0,1,-1]]":  `cell 0,0 would be "Infinity"`,
		"[[0,1,-1],[0,1]]":                     "line 1: the row has 2 cells",
		"[[0,1,-1],\n[0,1,-1]":                 "line 2: the array is cut short",
		"[[1,-1],[-1,-1]] [[2,-1],[-1,-1]]":    "a second array",
		"[[ 0  1 ... -1]\n [ 0  1 ... -1]]":    "print it in full",
		"[[0,1,18],[0,1,10]]":                  `cell 2,0 would be "18"`,
		"n/a,0,1,,\n0,0,1,,\n1,1,2,,":          `line 1: cell 0,0 would be "n/a"`,
		"0 1\n1 2":                             "no game could show the grid",
		"0 1 9\n0 2 1":                         "cell 1,1 shows 2, but the mines around it number 1",
		"3 mines\n" + openingRows + "Mines: 4": "given twice",
		"?w=4&h=3&mines=2&board=.1fx":          "has 4 cells, but board 4x3x2 has 12",
		"?w=2&h=1&mines=1&board=1x&topo=torus": "only flat boards",
	} {
		checkRefused(t, text, want, twoMines)
	}
	checkRefused(t, "?w=2&h=1&mines=0.2&board=1x", "a chance of a mine")
	checkRefused(t, "Mines left: 3\n"+openingRows, notation.ErrNoMineTotal.Error())
}
