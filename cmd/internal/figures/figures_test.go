package figures_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/cmd/internal/figures"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// play makes actions, written as KIND:X,Y@SECONDS or without a time, on a board with one opening and one island:
//
//	1 1 2 1 1 0
//	1 * 2 * 1 0
func play(t *testing.T, actions string) *engine.Game {
	t.Helper()
	layout, err := engine.NewLayout(6, 2, []engine.Cell{{X: 1, Y: 1}, {X: 3, Y: 1}})
	game := new(engine.Game)
	if err != nil || game.Load(layout, engine.Safe) != nil {
		t.Fatal(err)
	}
	for word := range strings.FieldsSeq(actions) {
		var a engine.Action
		word, at, timed := strings.Cut(word, "@")
		kind, cell, _ := strings.Cut(word, ":")
		if a.Cell, err = engine.ParseCell(cell); err != nil || a.Kind.UnmarshalText([]byte(kind)) != nil {
			t.Fatalf("%q is no action", word)
		}
		if timed {
			seconds, _ := time.ParseDuration(at + "s")
			a = a.At(seconds)
		}
		game.Do(a)
	}
	return game
}

func TestAWonGame(t *testing.T) {
	game := play(t, "open:0,0@0 open:0,0@0.5 flag:1,1@1 unflag:1,1@1.1 flag:1,1@1.2 chord:0,0@4 flag:2,0@4.1 unflag:2,0@4.2 "+
		"chord:1,0@4.3 flag:3,1@6 open:3,0@7 open:5,0@8")
	f := figures.Of(game)
	f.AddFewest(game.Layout())
	got, _ := json.Marshal(f)
	want := `{"seconds":8,"bbbv_per_second":0.875,"bbbv":7,"solved_bbbv":7,"openings":1,"islands":1,` +
		`"clicks":12,"left_clicks":4,"right_clicks":6,"chords":2,"effective_clicks":7,"wasted_clicks":5,` +
		`"ioe":0.5833333333333334,"throughput":1,"correctness":0.5833333333333334,"zini":5,"fewest_clicks":5,"fewest_exact":true,` +
		`"waste":[{"action":1,"why":"it changed nothing"},{"action":3,"why":"it took a flag off"},` +
		`{"action":4,"why":"it flagged a mine a second time"},{"action":6,"why":"it flagged a safe cell"},` +
		`{"action":7,"why":"it took a flag off"}],"unused_flags":[9],` +
		`"pauses":[{"action":5,"seconds":2.8},{"action":9,"seconds":1.7},{"action":10,"seconds":1}]}`
	if string(got) != want || game.State() != engine.Won {
		t.Errorf("the game is %v\n got %s\nwant %s", game.State(), got, want)
	}
}

func TestWhatCounts(t *testing.T) {
	for _, test := range []struct{ name, actions, want string }{
		{"the mine is not effective", "open:0,0@0 open:1,1@2", "solved 1, 2 clicks, 1 effective, timed true"},
		{"a fatal chord opens all its safe cells", "open:1,0 flag:0,0 chord:1,0", "solved 4, 3 clicks, 2 effective, timed false"},
		{"an opening counts only when it is whole", "flag:5,1 open:5,0", "solved 0, 2 clicks, 1 effective, timed false"},
		{"a blank board counts nothing", "chord:0,0 flag:0,0 unflag:0,0 flag:1,1 open:0,0@0", "solved 1, 2 clicks, 2 effective, timed true"},
		{"a game played partly off the clock has no time", "open:0,0 open:1,0@3", "solved 2, 2 clicks, 2 effective, timed false"},
		{"an untouched game", "", "solved 0, 0 clicks, 0 effective, timed false"},
	} {
		f := figures.Of(play(t, test.actions))
		got := fmt.Sprintf("solved %d, %d clicks, %d effective, timed %v", f.SolvedBBBV, f.Clicks, f.Effective, f.Seconds != nil)
		if _, err := json.Marshal(f); got != test.want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", test.name, got, err, test.want)
		}
	}
}

func TestAGivenPositionIsNotThePlayersWork(t *testing.T) {
	game := play(t, "")
	if err := game.Reach(play(t, "open:5,0 open:0,0 flag:1,1").Position()); err != nil {
		t.Fatal(err)
	}
	game.Chord(engine.Cell{})
	if f := figures.Of(game); f.SolvedBBBV != 2 || f.Clicks != 1 || f.IOE != 2 {
		t.Errorf("got %+v", f)
	}
}

func TestTheBBBVIsTheEngines(t *testing.T) {
	var game engine.Game
	for index := range uint64(100) {
		if err := game.Deal(engine.Intermediate, engine.Safe, 1, index); err != nil {
			t.Fatal(err)
		}
		game.Reveal(engine.Cell{})
		if got, want := figures.Of(&game).BBBV, game.Layout().BBBV(); got != want {
			t.Fatalf("game %d has a 3BV of %d, not %d", index, want, got)
		}
	}
}

// Of the public replays, only this one's header counts its clicks. The others state a time and a 3BV, against which
// package notation is tested.
func TestAPublicReplayAgreesWithItsHeader(t *testing.T) {
	file, err := os.Open("../../../shared/data/replays/expert-0.97.mvf")
	if err != nil {
		t.Skipf("the public test files are not beside the checkout: %v", err)
	}
	defer file.Close()
	d, err := notation.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	if f := figures.Of(d.Game); fmt.Sprint(*f.Seconds, f.BBBV, f.SolvedBBBV, f.Left, f.Chords, f.Right) != "36.79 125 125 93 66 23" {
		t.Errorf("got %+v", f)
	}
}
