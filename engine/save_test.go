package engine_test

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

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

// A save of version 2, which every release must restore.
const frozenTimed = `{
  "format": "sapper-game",
  "version": 2,
  "board": "4x3x2",
  "first_click": "opening",
  "no_guess": true,
  "start": [
    0,
    0
  ],
  "state": "playing",
  "open": 9,
  "flags": 1,
  "mines": [
    "..*.",
    "....",
    "...*"
  ],
  "view": [
    "01FH",
    "0122",
    "001H"
  ],
  "moves": "0,0 3,1",
  "given": 1,
  "actions": [
    {"kind":"open","x":0,"y":0},
    {"kind":"flag","x":2,"y":0,"time":-0.25},
    {"kind":"chord","x":2,"y":1,"time":0},
    {"kind":"unflag","x":-1,"y":-1,"time":1.5},
    {"kind":"open","x":3,"y":1,"time":3.796}
  ]
}
`

// restore also checks that the game is saved again as it was, if it is of today's version.
func restore(t *testing.T, data []byte) *engine.Game {
	t.Helper()
	g := new(engine.Game)
	if err := g.Restore(data); err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	if again, err := g.Save(); err != nil || bytes.Contains(data, []byte(`"version": 2`)) && !bytes.Equal(again, data) {
		t.Fatalf("%s\nis saved again as\n%s", data, again)
	}
	return g
}

func TestFrozenSaves(t *testing.T) {
	checkSummary(t, restore(t, []byte(frozenLost)), "[01FH 012H 001H] lost open 8 flags 1 moves [0,0 3,2]")

	g := restore(t, []byte(frozenTimed))
	checkSummary(t, g, "[01FH 0122 001H] playing open 9 flags 1 moves [0,0 3,1]")
	last := engine.Action{Kind: engine.Open, Cell: cell(3, 1)}.At(3796 * time.Millisecond)
	if actions := g.Actions(); !g.NoGuess() || g.Given() != 1 || g.Clicks() != 4 || actions[0].Timed || !actions[2].Timed || actions[4] != last {
		t.Errorf("no guess %v, %d given, %d clicks, actions %+v", g.NoGuess(), g.Given(), g.Clicks(), actions)
	}

	g = restore(t, []byte(frozenWaiting))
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
		if !reflect.DeepEqual(restored.Actions(), g.Actions()) {
			t.Fatalf("the log %v restores as %v", g.Actions(), restored.Actions())
		}
		*g = *restored
	})
}

// Version 1 and a game without a log both have only their moves and their last position, from which a log is made.
func TestMovesAloneRestoreTheGame(t *testing.T) {
	randomPlay(t, 100, func(g *engine.Game, _ *oracle, _ []engine.Opened) {
		data, _ := g.Save()
		moves, _, _ := bytes.Cut(data, []byte(",\n  \"actions\""))
		old := restore(t, append(bytes.Replace(moves, []byte(`"version": 2`), []byte(`"version": 1`), 1), '}'))
		unlogged := g.Clone()
		unlogged.SkipLog()
		data, _ = unlogged.Save()
		for _, got := range []*engine.Game{old, old.Rewound(len(old.Actions())), restore(t, data)} {
			if summary(got) != summary(g) {
				t.Fatalf("%s\nrestores as\n%s", summary(g), summary(got))
			}
		}
	})
}

func TestDamagedSavesAreRefused(t *testing.T) {
	for _, test := range []struct{ save, from, to, want string }{
		{frozenLost, `"version": 1`, `"version": 3`, "version 3"},
		{frozenTimed, `"given": 1`, `"given": 6`, `"given" is 6`},
		{frozenTimed, `"chord"`, `"cord"`, "not a kind of action"},
		{frozenTimed, `"x":3,`, ``, `needs "kind", "x" and "y"`},
		{frozenTimed, `"x":3,"y":1`, `"x":3,"y":0`, `"moves" are not those`},
		{frozenTimed, `3.796`, `1e300`, "not a time in a game"},
		{frozenTimed, `"open","x":0`, `"open","x":2`, "action 2, flag 2,0, comes after the end"},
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
