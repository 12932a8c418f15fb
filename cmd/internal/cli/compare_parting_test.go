package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
)

func TestCompareShowsWhereTheyPart(t *testing.T) {
	type watched struct {
		Won   bool
		Moves []struct{ X, Y int }
	}
	watch := func(args string) watched { return decodeEnding[watched](t, tryLine(t, "", args+" --json"), 0) }
	examples := compared(t, "naive greedy --games 500 --show 2 --seed 7"+tight).Pairs[0].Examples
	if len(examples) != 4 {
		t.Fatalf("want two games for each side, got %+v", examples)
	}
	for _, x := range examples {
		for name, c := range map[string]*choice{"naive": x.Parting.A, "greedy": x.Parting.B} {
			game := watch(fmt.Sprintf("watch --seed 7 --solver %s --game %d%s", name, x.Game, tight))
			if game.Won != ((x.Winner == results.BetterA) == (name == "naive")) || c != nil && engine.Cell(game.Moves[c.Move-1]) != c.Cell {
				t.Errorf("in %+v, %s %v, but it is watched as %+v", x, name, c, game)
			}
		}
		if !strings.HasSuffix(x.Watch, "--against greedy") || watch(strings.TrimPrefix(x.Watch, "solve")).Won != (x.Winner == results.BetterA) {
			t.Errorf("%s shows another game", x.Watch)
		}
	}
}

func TestFindParting(t *testing.T) {
	guess := func(move, x, open int) choice { return choice{move, engine.Cell{X: x}, 0.5, true, open} }
	first := choice{Move: 1, Safety: 1, Exact: true}
	for want, sides := range map[string][2][]choice{
		"opens 3,0 (move 9, 50.0% safe); opens 4,0 (move 7, 50.0% safe)": {
			{first, guess(5, 1, 10), guess(9, 3, 20)}, {first, guess(4, 1, 10), guess(7, 4, 20)},
		},
		"opens 1,0 (move 2, 50.0% safe); has a certain move": {{first, guess(2, 1, 4)}, {first, guess(6, 1, 9)}},
		"has a certain move; opens 1,0 (move 2, 50.0% safe)": {{first}, {first, guess(2, 1, 4)}},
		"opens 0,0 (move 1, 100% safe); opens 2,0 (move 1, an estimated 50.0% safe)": {
			{first}, {{Move: 1, Cell: engine.Cell{X: 2}, Safety: 0.5}},
		},
	} {
		p := findParting(sides[0], sides[1])
		if got := fmt.Sprintf("%v; %v", p.A, p.B); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		line := splitExample{Parting: p}.watchBoth(results.Settings{}, results.Settings{})
		if strings.Contains(line, "--against") != (sides[0][0] == sides[1][0]) {
			t.Errorf("%s is watched by %s", want, line)
		}
	}
}
