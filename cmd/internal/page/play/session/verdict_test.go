package session

import (
	"reflect"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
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
func TestLosingByTheHintIsTheSolversOwnMove(t *testing.T) {
	c := start(t, seeded(engine.Size{Width: 4, Height: 4, Mines: 4}, 1))
	for losses := 0; losses < 20; {
		for view := c.do("new", "open 0,0"); view.State == "playing"; {
			hint := c.analyze(view, "").Best
			view = c.do("open " + hint.Cell().String())
			if view.State != "lost" {
				continue
			}
			losses++
			if view.Last.Kind != solver.Guessed || view.Last.Reason != hint.Reason {
				t.Errorf("%s\nthe hint said %q, but the verdict is %+v", view.Rows, hint.Reason, view.Last)
			}
		}
	}
}
