package notation_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// generatedID was printed by Tatham's own program, for a 9x9 board with 10 mines.
const generatedID = "9x9:0,1,m49998cc38828532721618"

func TestTathamIDs(t *testing.T) {
	d := read(t, generatedID)
	if d.Layout.Size != engine.Beginner || *d.Start != (engine.Cell{Y: 1}) || d.Layout.Number(*d.Start) != 0 {
		t.Fatalf("got %s", describe(d))
	}
	if got := write(t, d, notation.Tatham); got != generatedID+"\n" {
		t.Errorf("it is written as %s", got)
	}
	for _, text := range []string{
		"9x9n10:0,1,m49998cc38828532721618", "9:0,1,m49998cc38828532721618", "9n10a:0,1,m49998cc38828532721618",
		"Is " + generatedID + " fair?", `"` + generatedID + `"`,
		"https://example.org/puzzles/js/mines.html#9x9%3A0%2C1%2Cm49998cc38828532721618",
		"9x9n10a:0,1,m49998CC38828\n532721618",
	} {
		if got := describe(read(t, text)); got != describe(d) {
			t.Errorf("%q reads as %s", text, got)
		}
	}
	const clicked = " [4x3x2 01HH 012H 001H]"
	for text, want := range map[string]string{
		"3n1:u008":         "tatham [3x3x1 HHH HHH HHH] mines [2,2]",
		"4x3n2.5aX1Y1:a01": "tatham [4x3x3 HHHH HHHH HHHH] mines [0,0 2,0 3,2]",
		"4x3:0,0,u201":     "tatham" + clicked + withMines + " start 0,0",
		"4x3:0,0,201":      "tatham" + clicked + withMines + " start 0,0",
		"4x3:u201":         "tatham" + unseen + withMines,
	} {
		if got := describe(read(t, text)); got != want {
			t.Errorf("%q reads as %s", text, got)
		}
	}
	if d := read(t, strings.Replace(generatedID, "m4", "m5", 1)); !strings.Contains(fmt.Sprint(d.Warnings), "mistyped") {
		t.Errorf("a wrong digit gives %s", describe(d))
	}
}

// tathamSave returns a save of the sample board with some steps, of which the last few may have been undone.
func tathamSave(private bool, undone int, steps ...string) string {
	fields := []string{"SAVEFILE Simon Tatham's Portable Puzzle Collection", "VERSION 1", "GAME Mines", "PARAMS 4x3n2", "DESC 0,0,u201"}
	if private {
		fields = append(fields, "PRIVDESC u201")
	}
	fields = append(fields, fmt.Sprint("NSTATES ", len(steps)+1), fmt.Sprint("STATEPOS ", len(steps)+1-undone))
	text := ""
	for _, field := range append(fields, steps...) {
		key, value, _ := strings.Cut(field, " ")
		text += fmt.Sprintf("%-8s:%d:%s\n", key, len(value), value)
	}
	return text
}

func TestTathamSaves(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{tathamSave(false, 0, "MOVE F2,0"), flagged + " playing"},
		{tathamSave(true, 0, "MOVE O0,0", "MOVE F2,0"), flagged + " playing"},
		{tathamSave(true, 1, "MOVE O0,0"), "4x3x2 HHHH HHHH HHHH playing"},
		{tathamSave(false, 1, "MOVE F2,0", "MOVE O3,2"), flagged + " playing"},
		{tathamSave(false, 0, "MOVE F2,0", "MOVE O3,2"), flagged + " lost"},
		{tathamSave(false, 0, "MOVE F2,0;F3,2", "MOVE C2,1"), "4x3x2 01F1 0122 001F won"},
		{tathamSave(true, 0, "MOVE O0,0", "MOVE O3,2", "RESTART 0,0,u201", "MOVE F2,0"), flagged + " playing"},
		{tathamSave(false, 0, "MOVE F2,0", "SOLVE S"), flagged + " playing"},
	} {
		d := convert(t, read(t, test.text), notation.Save)
		if got := strings.Replace(gridOf(d), "[2,0 3,2]", d.Game.State().String(), 1); got != test.want {
			t.Errorf("%s reads as %s", test.text, got)
		}
	}
}

// Tatham's program wrote this save in play, after a flag, a chord, two more flags and an undo.
func TestASaveFromTathamsProgram(t *testing.T) {
	save, err := os.ReadFile("testdata/tatham.sav")
	if err != nil {
		t.Fatal(err)
	}
	const untouched = "HHHHHHHHHHHH\n"
	const shown = "12x10x24\nFHHHHHHHHHHH\n" + untouched + untouched +
		"HHHH1111HHHH\nHHHH1002HHHH\nHHHH2102HHHH\nHHHHF101HHHH\nHHHH1111HHHH\n" + untouched + untouched
	if d := read(t, string(save)); d.Position.String() != shown || *d.Start != (engine.Cell{X: 5, Y: 4}) {
		t.Errorf("got %s", describe(d))
	}
}

func TestTathamRefusals(t *testing.T) {
	save := tathamSave(false, 0, "MOVE F2,0", "MOVE O3,1")
	for text, want := range map[string]string{
		"9x9n10#123": "holds no board", "9n10#123": "holds no board", "1:made": "starts no known board", "9x9n10:r10,u,5f3a": "holds no board",
		"https://example.org/mines.html#9x9n10%23123": "holds no board",
		"4x3:0,0,u20":       "has 2 hexadecimal digits, but a 4x3 board takes 3",
		"4x3:0,0,u2g1":      `holds "g"`,
		"4x3:4,0,u201":      "the first click, 4,0, is off board",
		"9999x9999:0,0,u0":  "too large",
		save[:len(save)-3]:  "line 9: the save is damaged",
		save[:len(save)-16]: "it has 1 of its 2 moves",
		save[:64]:           "no line for GAME",
		strings.Replace(save, "Mines", "Loopy", 1):           `puzzle "Loopy"`,
		strings.Replace(save, "O3,1", "O9,1", 1):             `line 9: "O9,1" is not a move`,
		strings.Replace(save, "8:0,0,u201", "8:r2,u,abc", 1): "holds no board",
	} {
		checkRefused(t, text, want)
	}
}
