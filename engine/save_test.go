package engine_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
)

// Saves of version 1, which every release must restore.
const (
	frozenLost = `{
  "format": "sapper-game",
  "version": 1,
  "board": "4x3x2",
  "first_click": "none",
  "state": "lost",
  "open": 8,
  "flags": 1,
  "mines": [
    "..*.",
    "....",
    "...*"
  ],
  "view": [
    "01FH",
    "012H",
    "001H"
  ],
  "moves": "0,0 3,2"
}
`
	frozenWaiting = `{
  "format": "sapper-game",
  "version": 1,
  "board": "3x3x2",
  "first_click": "opening",
  "state": "playing",
  "open": 0,
  "flags": 1,
  "deal": {
    "seed": "18446744073709551615",
    "game": "7"
  },
  "view": [
    "HHH",
    "HHH",
    "HHF"
  ],
  "moves": ""
}
`
)

func restore(t *testing.T, data []byte) *engine.Game {
	t.Helper()
	g := new(engine.Game)
	if err := g.Restore(data); err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	if again, err := g.Save(); err != nil || !bytes.Equal(again, data) {
		t.Fatalf("%s\nis saved again as\n%s", data, again)
	}
	return g
}

func TestFrozenSaves(t *testing.T) {
	checkSummary(t, restore(t, []byte(frozenLost)), "[01FH 012H 001H] lost open 8 flags 1 moves [0,0 3,2]")

	g := restore(t, []byte(frozenWaiting))
	checkSummary(t, g, "[HHH HHH HHF] playing open 0 flags 1 moves []")
	g.Reveal(cell(0, 0))
	want := deal(t, size(3, 3, 2), engine.Opening, math.MaxUint64, 7, cell(0, 0))
	if !slices.Equal(g.Layout().Mines(), want.Layout().Mines()) {
		t.Errorf("the restored deal has mines %v", g.Layout().Mines())
	}
}

// The game is replaced by its restored self after every move, and must still agree with the oracle.
func TestAGameRestoresWhole(t *testing.T) {
	randomPlay(t, 100, func(g *engine.Game, o *oracle, _ []engine.Opened) {
		data, err := g.Save()
		if err != nil {
			t.Fatal(err)
		}
		restored := restore(t, data)
		if summary(restored) != summary(g) || restored.Rule() != g.Rule() || g.State() != o.state() || g.OpenCount() != len(o.open) {
			t.Fatalf("%s\nrestores as\n%s", summary(g), summary(restored))
		}
		*g = *restored
	})
}

func TestDamagedSavesAreRefused(t *testing.T) {
	for _, test := range []struct{ save, from, to, want string }{
		{frozenLost, `"version": 1`, `"version": 2`, "version 2"},
		{frozenLost, `sapper-game`, `other`, "not a saved game"},
		{frozenLost, `"open": 8,`, `"open": 8`, "line 8: "},
		{frozenLost, `"open": 8`, `"open": "8"`, `"open" cannot be a JSON string`},
		{frozenLost, `"open": 8`, `"open": 7`, "7 open cells"},
		{frozenLost, `"flags": 1`, `"flags": 0`, "0 flags"},
		{frozenLost, `"lost"`, `"won"`, `claims state "won"`},
		{frozenLost, `"board"`, `"bored"`, `needs both "board"`},
		{frozenLost, `"none"`, `"nine"`, "not a first-click rule"},
		{frozenLost, `4x3x2`, `4x3x3`, "does not fit board 4x3x3"},
		{frozenLost, `4x3x2`, `4x4x2`, `"view" has 3 rows`},
		{frozenLost, `4x3x2`, `40000x30000x2`, "too large"},
		{frozenLost, `"..*."`, `"..*"`, `row 0 of "mines" is not 4 characters`},
		{frozenLost, `"..*."`, `".x*."`, `row 0 of "mines"`},
		{frozenLost, `"..*."`, `"...*"`, `row 0 of "view" is not what`},
		{frozenLost, `012H`, `013H`, `row 1 of "view" is not what`},
		{frozenLost, `012H`, `0122`, `row 1 of "view" is not what`},
		{frozenLost, `001H`, `001F`, `row 2 of "view" is not what`},
		{frozenLost, `0,0 3,2`, `0,0`, `claims state "lost"`},
		{frozenLost, `0,0 3,2`, `3,2 0,0`, "move 2, at 0,0, is a repeat or comes after the end"},
		{frozenLost, `0,0 3,2`, `0,0 0,0 3,2`, "move 2, at 0,0, is a repeat"},
		{frozenLost, `0,0 3,2`, `0,0 4,2`, "move 2, at 4,2, is off the board"},
		{frozenLost, `0,0 3,2`, `0,0 3`, `the move "3"`},
		{frozenWaiting, `"moves": ""`, `"moves": "0,0"`, "neither mines nor moves"},
		{frozenWaiting, `HHF`, `H1F`, `row 2 of "view"`},
		{frozenWaiting, `3x3x2`, `3x3x6`, "too many mines"},
		{frozenWaiting, `"deal"`, `"dealt"`, `"mines" has 0 rows`},
		{frozenWaiting, `"seed"`, `"sead"`, `needs both "seed" and "game"`},
	} {
		g := restore(t, []byte(frozenLost))
		before := summary(g)
		checkResult(t, test.to, "no error", g.Restore([]byte(strings.Replace(test.save, test.from, test.to, 1))), test.want)
		checkSummary(t, g, before)
	}
	for length := range len(frozenLost) - 1 {
		if new(engine.Game).Restore([]byte(frozenLost[:length])) == nil {
			t.Errorf("the first %d bytes restore", length)
		}
	}
}

func TestTheZeroGameDoesNotSave(t *testing.T) {
	_, err := new(engine.Game).Save()
	checkResult(t, "the zero game", "no error", err, "no game to save")
}
