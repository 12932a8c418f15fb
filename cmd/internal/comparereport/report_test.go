package comparereport

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
)

func TestHistoryStaysSmallAndEven(t *testing.T) {
	var h History
	for games := range uint64(100_000) {
		h.Add(func() Snapshot { return Snapshot{Games: games + 1} })
	}
	if len(h.snapshots) != 100_000/512 {
		t.Errorf("%d snapshots are kept", len(h.snapshots))
	}
	for i, s := range h.snapshots {
		if s.Games != 512*uint64(i+1) {
			t.Fatalf("snapshot %d is of %d games", i, s.Games)
		}
	}
}

func TestFindParting(t *testing.T) {
	guess := func(move, x, open int) replay.Choice {
		return replay.Choice{Move: move, Cell: engine.Cell{X: x}, Safety: 0.5, Exact: true, Open: open}
	}
	first := replay.Choice{Move: 1, Safety: 1, Exact: true}
	for want, games := range map[string][2][]replay.Choice{
		"opens 3,0 (move 9, 50.0% safe); opens 4,0 (move 7, 50.0% safe)": {
			{first, guess(5, 1, 10), guess(9, 3, 20)}, {first, guess(4, 1, 10), guess(7, 4, 20)},
		},
		"opens 1,0 (move 2, 50.0% safe); has a certain move": {{first, guess(2, 1, 4)}, {first, guess(6, 1, 9)}},
		"has a certain move; opens 1,0 (move 2, 50.0% safe)": {{first}, {first, guess(2, 1, 4)}},
		"opens 0,0 (move 1, 100% safe); opens 2,0 (move 1, an estimated 50.0% safe)": {
			{first}, {{Move: 1, Cell: engine.Cell{X: 2}, Safety: 0.5}},
		},
	} {
		p := replay.FindParting(games[0], games[1])
		if got := fmt.Sprintf("%v; %v", p.A, p.B); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		x := Example{Parting: p}
		x.SetWatch(Run{}, Run{})
		line := x.Watch
		if strings.Contains(line, "--against") != (games[0][0] == games[1][0]) {
			t.Errorf("%s is watched by %s", want, line)
		}
	}
}
