package compare

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
)

func TestCompareShowsWhereTheyPart(t *testing.T) {
	type watched struct {
		Won   bool
		Moves []struct{ X, Y int }
	}
	watch := func(args string) watched { return clitest.Decode[watched](t, clitest.Try(t, "", args+" --json"), 0) }
	examples := compared(t, "naive greedy --games 500 --show 2 --seed 7"+clitest.Tight).Pairs[0].Examples
	if len(examples) != 4 {
		t.Fatalf("want two games for each side, got %+v", examples)
	}
	for _, x := range examples {
		for name, c := range map[string]*replay.Choice{"naive": x.Parting.A, "greedy": x.Parting.B} {
			game := watch(fmt.Sprintf("watch --seed 7 --solver %s --game %d%s", name, x.Game, clitest.Tight))
			if game.Won != ((x.Winner == results.BetterA) == (name == "naive")) || c != nil && engine.Cell(game.Moves[c.Move-1]) != c.Cell {
				t.Errorf("in %+v, %s %v, but it is watched as %+v", x, name, c, game)
			}
		}
		if !strings.HasSuffix(x.Watch, "--against greedy") || watch(strings.TrimPrefix(x.Watch, "solve")).Won != (x.Winner == results.BetterA) {
			t.Errorf("%s shows another game", x.Watch)
		}
	}
}
