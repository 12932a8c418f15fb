package replay

import (
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

func TestTooManyGuessesAreRefused(t *testing.T) {
	layout, err := engine.NewLayout(2, 2, []engine.Cell{{X: 1, Y: 1}})
	if err != nil {
		t.Fatal(err)
	}
	judge, err := solver.Parse("greedy")
	if err != nil {
		t.Fatal(err)
	}
	var game engine.Game
	if err := game.Load(layout, engine.Safe); err != nil {
		t.Fatal(err)
	}
	game.Reveal(engine.Cell{})
	d, err := newDescriber(Record{Game: &game, Given: 1}, judge)
	if err != nil {
		t.Fatal(err)
	}
	d.mostGuesses = 1
	if err := d.explain(engine.Cell{X: 1}); err != nil {
		t.Fatal(err)
	}
	if err := d.explain(engine.Cell{Y: 1}); err == nil || !strings.Contains(err.Error(), "the limit on this board is 1") {
		t.Errorf("a second guess gives the error %v", err)
	}
}
