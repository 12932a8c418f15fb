package solver_test

import (
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

func TestEfficientGuessesAsBestDoesAndSavesClicks(t *testing.T) {
	spec, err := solver.Parse("efficient")
	if err != nil {
		t.Fatal(err)
	}
	efficient, best := spec.New(), solver.Spec{}.New()
	sizes := []engine.Size{engine.Expert, engine.Beginner, engine.Intermediate, {Width: 7, Height: 5, Mines: 9}}
	var bbbv, clicks int
	for i := range uint64(160) {
		size, rule := sizes[i%4], []engine.Rule{engine.Safe, engine.Opening, engine.XP}[i%3]
		if i == 0 {
			size, rule = engine.Size{Width: 120, Height: 90, Mines: 1300}, engine.Opening // past the planner's limits
		}
		var game, plain engine.Game
		for _, err := range []error{game.Deal(size, rule, 1_000_000, i), plain.Deal(size, rule, 1_000_000, i), efficient.Play(game.View()), best.Play(plain.View())} {
			if err != nil {
				t.Fatal(err)
			}
		}
		if game.State() != plain.State() || !sameVerdicts(efficient.Guesses(), best.Guesses()) {
			t.Errorf("game %d: efficient guessed %v, and best %v", i, efficient.Guesses(), best.Guesses())
		}
		for _, entry := range game.Log() {
			if !entry.Changed {
				t.Errorf("game %d: %v changed nothing", i, entry.Action)
			}
		}
		if game.State() == engine.Won {
			bbbv, clicks = bbbv+game.Layout().BBBV(), clicks+game.Clicks()
		}
	}
	if clicks >= bbbv {
		t.Errorf("%d clicks for a 3BV of %d", clicks, bbbv)
	}
}

func TestCheapestClickIsSafeAmongWrongFlags(t *testing.T) {
	chords := 0
	for i := range 40 {
		var game engine.Game
		if err := game.Deal(engine.Beginner, engine.Opening, 1_000_001, uint64(i)); err != nil {
			t.Fatal(err)
		}
		game.Reveal(engine.Cell{X: 4, Y: 4})
		for at := i % 7; at < game.Size().Cells(); at += 7 {
			game.Flag(game.Size().Cell(at))
		}
		for clicks := 0; ; clicks++ {
			action, found := solver.CheapestClick(game.Position())
			if !found {
				break
			}
			if game.Do(action); game.State() == engine.Lost || clicks > 200 {
				t.Fatalf("game %d: click %d, %v, leads to\n%v", i, clicks, action, game.Position())
			}
			if action.Kind == engine.Chord {
				chords++
			}
		}
	}
	if chords == 0 {
		t.Error("it never chorded")
	}
}
