package session

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/sapper/sapper/solver"
)

func TestVerdictNamesOnlyFlagsThatMisled(t *testing.T) {
	for moves, want := range map[string]string{
		"flag 1,2; chord 0,1":          "You chorded on the 1 at 0,1, but the flag at 1,2 was wrong. This is a 50/50",
		"flag 1,2; open 0,2":           "The 1 at 0,1 looked finished, but the flag at 1,2 was wrong. This is a 50/50",
		"flag 4,3; open 0,2":           "This is a 50/50",
		"flag 1,2; flag 2,2; open 3,2": "The 1 at 3,1 looked finished, but the flag at 2,2 was wrong. This is a 50/50",
	} {
		c := start(t, smallBoard(t))
		c.do("open 0,0")
		last := c.do(strings.Split(moves, "; ")...).Last
		if !strings.HasPrefix(last.Reason, want) || (len(last.WrongFlags) == 1) != strings.Contains(want, "flag") {
			t.Errorf("%s: the verdict is %+v, want %q", moves, last, want)
		}
	}
}

func TestLoadedLossGetsTheSameVerdict(t *testing.T) {
	c := start(t, smallBoard(t))
	want := c.do("open 0,0", "flag 1,2", "open 0,2").Last
	got := decode[loaded](t, start(t, smallBoard(t)).must("POST", "/api/load", c.save())).Game.Last
	if !reflect.DeepEqual(got, want) {
		t.Errorf("after loading, the verdict is %+v, want %+v", got, want)
	}
}

// A hint searches further than the solver does in a run, and a player who takes it must not be blamed for that.
// In this position the hint's move, 0,2, is the one best move, and a mine.
func TestLosingByTheHintIsTheSolversOwnMove(t *testing.T) {
	config := smallBoard(t)
	config.Solver = spec(t, "best")
	c := start(t, config)
	game := decode[loaded](t, c.must("POST", "/api/load", "7x6x10\n1mhhhm1\nhhhhhhh\nmhMmhmh\n134mh2h\n01M22hm\n01111mh\n")).Game
	hint := c.analyze(*game, "").Best
	lost := c.do("open " + hint.Cell().String())
	if lost.State != "lost" || lost.Last.Kind != solver.Guessed || lost.Last.Reason != hint.Reason {
		t.Errorf("the hint said %q, but the verdict is %+v", hint.Reason, lost.Last)
	}
}

// Rollouts may have favoured the very cell that lost, so the verdict must not speak as if the player had ignored advice.
func TestVerdictUsesTheHintThatWasShown(t *testing.T) {
	const guessAhead = "4x4x3\n1mhh\nhhhm\nhhhh\nmhhh\n"
	const safeAhead = "5x4x2\n00000\n11111\nm1hmh\nhhhhh\n"
	for name, test := range map[string]struct{ position, click, hint, want string }{
		"followed":  {guessAhead, "1,0", "1,0", "That was the hint's move. As shown."},
		"not taken": {guessAhead, "1,0", "3,3", "The hint was to open 3,3. As shown."},
		"a blunder": {safeAhead, "0,2", "0,2", "This cell is a proved mine."},
	} {
		c := start(t, smallBoard(t))
		c.must("POST", "/api/load", test.position)
		lost := c.do(fmt.Sprintf(`{"action": "open", "cell": [%s], "hint": {"cell": [%s], "reason": "As shown."}}`, test.click, test.hint))
		if !strings.HasPrefix(lost.Last.Reason, test.want) {
			t.Errorf("%s: the verdict is %q, want %q", name, lost.Last.Reason, test.want)
		}
	}
}
