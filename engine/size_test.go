package engine_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
)

// checkResult takes either a value's text or a part of an error's.
func checkResult(t *testing.T, input, value any, err error, want string) {
	t.Helper()
	if err == nil && fmt.Sprint(value) != want || err != nil && (want == "ok" || !strings.Contains(err.Error(), want)) {
		t.Errorf("%v: got %v and error %v, want %s", input, value, err, want)
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]string{
		"30x16x99": "30x16x99", " 30 X 16 × 099 ": "30x16x99", "1x1x1": "1x1x1", "2048x2048x0": "2048x2048x0",
		"": "not a board size", "9x9": "not a board size", "9x9x1x1": "not a board size", "9x9x1.5": "not a board size",
		"0x9x0": "too small", "-3x-3x1": "too small", "9x9x-1": "negative", "3x3x10": "more mines than its 9 cells",
		"2049x2048x1": "too large", "10001x1x1": "too large", "4294967296x4294967296x1": "too large",
		"99999999999999999999x3x1": "too large",
	} {
		got, err := engine.ParseSize(text)
		checkResult(t, text, got, err, want)
	}
}

func TestParseCell(t *testing.T) {
	for text, want := range map[string]string{
		"3,4": "3,4", " ( 3 , 04 ) ": "3,4", "[-1,0]": "-1,0", "3": "not a cell", "3,4,5": "not a cell", "a,b": "not a cell",
	} {
		got, err := engine.ParseCell(text)
		checkResult(t, text, got, err, want)
	}
}

func TestParseRule(t *testing.T) {
	for text, want := range map[string]string{"safe": "safe", " Opening": "opening", "XP": "xp", "none": "none", "": "choose from"} {
		got, err := engine.ParseRule(text)
		checkResult(t, text, got, err, want)
	}
}

func TestLimitsOnDealing(t *testing.T) {
	for _, test := range []struct {
		size  engine.Size
		rule  engine.Rule
		start engine.Cell
		want  string
	}{
		{size(3, 3, 8), engine.Safe, cell(1, 1), "ok"},
		{size(3, 3, 9), engine.Safe, cell(1, 1), "at most 8 fit"},
		{size(3, 3, 9), engine.None, cell(1, 1), "at most 8 fit"},
		{size(3, 3, 5), engine.Opening, cell(2, 2), "ok"},
		{size(3, 3, 6), engine.Opening, cell(0, 0), "at most 5 fit"},
		{size(3, 3, 4), engine.Opening, cell(1, 0), "at most 3 fit around an opening at 1,0"},
		{size(3, 3, 1), engine.Opening, cell(1, 1), "at most 0 fit"},
		{size(2, 9, 1), engine.Safe, cell(0, 0), "each side must be at least 3"},
		{size(9, 9, 1), engine.Safe, cell(9, 0), "start 9,0 is off the board"},
		{size(9, 9, 1), engine.Safe, cell(0, -1), "off the board"},
		{size(9, 9, 1), engine.Rule(4), cell(0, 0), "not a first-click rule"},
	} {
		checkResult(t, test, "ok", test.size.CheckStart(test.rule, test.start), test.want)
		if err := new(engine.Game).Deal(test.size, test.rule, 1, 0); (err == nil) != (test.size.Check(test.rule) == nil) {
			t.Errorf("%v: Deal and Check disagree", test)
		}
	}
}

func TestMalformedLayoutsAndPositions(t *testing.T) {
	_, offBoard := engine.NewLayout(3, 3, []engine.Cell{cell(3, 0)})
	_, twice := engine.NewLayout(3, 3, []engine.Cell{cell(1, 0), cell(1, 0)})
	_, huge := engine.NewPosition(size(1<<30, 1<<30, 0))
	var g engine.Game
	for want, err := range map[string]error{
		"is off the 3x3 board":   offBoard,
		"is listed twice":        twice,
		"too large":              huge,
		"1 cells and 0 mines":    g.Load(&engine.Layout{Size: size(2, 1, 0), Mined: []bool{false}}, engine.Safe),
		"2 cells and 1 mines":    g.Load(&engine.Layout{Size: size(2, 1, 0), Mined: []bool{false, true}}, engine.Safe),
		"not a first-click rule": g.Load(drawn(t, "."), engine.Rule(9)),
		"0 squares":              (&engine.Position{Size: size(1, 1, 0)}).Check(),
		"cell 1,0 shows 9":       (&engine.Position{Size: size(2, 1, 0), Squares: []engine.Square{8, 9}}).Check(),
	} {
		checkResult(t, want, "no error", err, want)
	}
}

func TestJSONForms(t *testing.T) {
	const text = `{"Size":"9x9x10","Rule":"xp","Cell":[3,4]}`
	var value struct {
		Size engine.Size
		Rule engine.Rule
		Cell engine.Cell
	}
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(value)
	checkResult(t, value, string(data), err, text)
	checkResult(t, "[1]", nil, json.Unmarshal([]byte("[1]"), &value.Cell), "not a cell")
}
