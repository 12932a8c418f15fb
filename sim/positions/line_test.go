package positions

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// frozen is a line as it was first released. Later releases must still read all of it.
const frozen = `{"board":"3x3x2","rows":["01H","01H","1HF"],"first_click":"safe","game":7,"played":[2,0],"exact":true,` +
	`"mine_probability":[[null,null,0.5],[null,null,0.5],[null,0.25,1]],"win_probability":[[null,null,0.5],[null,null,0.125],[null,0,0]]}`

func TestFrozenLine(t *testing.T) {
	const h, f = engine.Hidden, engine.Flagged
	want := Line{
		Position: &engine.Position{Size: engine.Size{Width: 3, Height: 3, Mines: 2}, Squares: []engine.Square{0, 1, h, 0, 1, h, 1, h, f}},
		Rule:     engine.Safe, Game: new(uint64(7)), Played: &engine.Cell{X: 2},
		Risk:      []float64{-1, -1, 0.5, -1, -1, 0.5, -1, 0.25, 1},
		WinChance: []float64{-1, -1, 0.5, -1, -1, 0.125, -1, 0, 0},
	}
	var got Line
	if err := json.Unmarshal([]byte(frozen), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, %v", got, err)
	}
	if written, err := json.Marshal(want); err != nil || string(written) != frozen {
		t.Errorf("wrote %s, %v", written, err)
	}
	want = Line{Position: want.Position, Rule: want.Rule}
	for _, text := range []string{frozen, strings.NewReplacer(":", ": ", ",", ", ").Replace(frozen)} {
		if got, err := parseUnlabelled([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("without labels, read %+v, %v", got, err)
		}
	}
}

func TestBadLinesSayWhy(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{frozen, "[1]", "not one whole JSON object"},
		{"]]}", "]]", "not one whole JSON object"},
		{`"rows"`, `"grid"`, `needs "board" and "rows"`},
		{`"3x3x2"`, "9", `"board" cannot hold a JSON number`},
		{"3x3x2", "3x4x2", "needs 4 rows, not 3"},
		{"3x3x2", "3", "not a board size"},
		{"3x3x2", "3x3", "needs a whole board and its mine total"},
		{"1HF", "1H", "row 2 has 2 cells"},
		{"1HF", "1■F", "cell 1,2 is '■'"},
		{"safe", "easy", "not a first-click rule"},
		{",[null,0,0]", "", `"win_probability" needs 3 rows of 3`},
		{"0.125", "12.5", "from 0 to 1 for the hidden cell 2,1"},
		{"0.125", "null", "from 0 to 1 for the hidden cell 2,1"},
	} {
		err := new(Line).UnmarshalJSON([]byte(strings.Replace(frozen, c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s for %s: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}

// FuzzLine checks that a line that is accepted survives writing, and that skipping its labels changes nothing else.
func FuzzLine(f *testing.F) {
	f.Add(frozen)
	f.Add(wire.Example)
	f.Fuzz(func(t *testing.T, text string) {
		quick, quickErr := parseUnlabelled([]byte(text))
		var line, again Line
		if line.UnmarshalJSON([]byte(text)) != nil {
			return
		}
		written, err := line.MarshalJSON()
		if err != nil || again.UnmarshalJSON(written) != nil || !reflect.DeepEqual(again.Position, line.Position) {
			t.Errorf("it is written as %s, %v", written, err)
		}
		if quickErr == nil && !reflect.DeepEqual(quick.Position, line.Position) {
			t.Errorf("without labels it is %v", quick.Position)
		}
	})
}

// parseUnlabelled reads a line in the quick way that "solve analyze --lines" does.
func parseUnlabelled(data []byte) (line Line, err error) {
	read, err := wire.ParsePosition(data)
	if err != nil {
		return line, err
	}
	line.Position, line.Rule, err = read.Decode()
	return line, err
}

func TestLinesOfNoGuessBoardsAreNotExact(t *testing.T) {
	naive, _ := solver.Parse("naive")
	boards := sim.Boards{Size: engine.Size{Width: 8, Height: 8, Mines: 14}, Rule: engine.Opening, Seed: 1, NoGuess: true}
	lines := 0
	err := Collect(t.Context(), sim.Job{Boards: boards, Entrants: []sim.Entrant{sim.Builtin(naive)}, Games: 5}, Selection{}, func(line Line) error {
		var again Line
		written, err := line.MarshalJSON()
		if err != nil || again.UnmarshalJSON(written) != nil || !again.NoGuess || !strings.Contains(string(written), `"exact":false`) {
			t.Errorf("got %s, %v", written, err)
		}
		lines++
		return nil
	})
	if err != nil || lines == 0 {
		t.Errorf("got %d lines, then %v", lines, err)
	}
}
