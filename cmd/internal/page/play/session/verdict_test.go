package session

import (
	"fmt"
	"strings"
	"testing"
)

func TestVerdictNamesOnlyFlagsThatMisled(t *testing.T) {
	for moves, want := range map[string]string{
		"flag 1,2; chord 0,1":          "You chorded on the 1 at 0,1, but the flag at 1,2 was wrong. No guess",
		"flag 1,2; open 0,2":           "The 1 at 0,1 looked finished, but the flag at 1,2 was wrong. No guess",
		"flag 4,3; open 0,2":           "No guess",
		"flag 1,2; flag 2,2; open 3,2": "The 1 at 3,1 looked finished, but the flag at 2,2 was wrong. No guess",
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
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("after loading, the verdict is %+v, want %+v", got, want)
	}
}
