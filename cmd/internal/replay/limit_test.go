package replay

import (
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

func TestOnlyUnprovedMovesCountTowardTheLimit(t *testing.T) {
	layout, err := engine.NewLayout(4, 3, []engine.Cell{{X: 2, Y: 1}, {X: 3, Y: 2}})
	if err != nil {
		t.Fatal(err)
	}
	defer func(usual int) { analysisBudget = usual }(analysisBudget)
	analysisBudget = layout.Size.Cells()
	for _, c := range []struct {
		second  engine.Cell
		refused bool
	}{{engine.Cell{X: 2, Y: 2}, false}, {engine.Cell{X: 3, Y: 0}, true}} {
		var game engine.Game
		if err := game.Load(layout, engine.Safe); err != nil {
			t.Fatal(err)
		}
		game.Reveal(engine.Cell{})
		game.Reveal(c.second)
		if _, err := Describe(t.Context(), Record{Game: &game}, solver.Spec{}, nil); (err != nil) != c.refused {
			t.Errorf("with room for the first click alone, a second at %v gives the error %v", c.second, err)
		}
	}
}

func TestTooManyGuessesAreRefusedBeforeAnyIsExplained(t *testing.T) {
	var game engine.Game
	if err := game.Deal(engine.Size{Width: 1000, Height: 1000, Mines: 300_000}, engine.Safe, 1, 0); err != nil {
		t.Fatal(err)
	}
	game.Reveal(engine.Cell{})
	layout := game.Layout()
	for c := range game.Size().All() {
		if c.X%3 == 0 && c.Y%3 == 0 && !layout.IsMine(c) { // no number says anything of the next click
			game.Reveal(c)
		}
	}
	_, err := Describe(t.Context(), Record{Game: &game}, solver.Spec{}, func(int) { t.Fatal("a move was explained") })
	if err == nil || !strings.Contains(err.Error(), "the limit on this board is 1073") {
		t.Errorf("got the error %v", err)
	}
}
