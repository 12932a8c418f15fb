package noguess_test

import (
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/noguess"
)

// Repair reads the position at which logic runs out, so both its open cells and its proved mines must be exact.
func TestCheckStopsWhereBruteForceDoes(t *testing.T) {
	for _, s := range smallSeries {
		brute, stuck := newBruteForce(s.Size, s.Rule, s.Start), 0
		for index := range uint64(400) {
			var game engine.Game
			if err := game.Deal(s.Size, s.Rule, 1, index); err != nil {
				t.Fatal(err)
			}
			game.Reveal(s.Start)
			verdict, err := noguess.Check(t.Context(), game.Layout(), s.Start)
			layout := maskOf(game.Layout())
			if err != nil || verdict.NeedsGuess != brute.needsGuess(layout) || verdict.NeedsGuess != (verdict.Position != nil) {
				t.Fatalf("%+v, deal %d: got %+v, %v", s, index, verdict, err)
			}
			if !verdict.NeedsGuess {
				continue
			}
			stuck++
			open, mines := brute.play(layout)
			for i, square := range verdict.Position.Squares {
				if square.IsOpen() != (open>>i&1 == 1) || (square == engine.Flagged) != (mines>>i&1 == 1) {
					t.Fatalf("%+v, deal %d: cell %v is %v", s, index, s.Size.Cell(i), square)
				}
			}
		}
		if stuck == 0 {
			t.Errorf("%+v: no deal needed a guess", s)
		}
	}
}

func TestCheckOfOddFirstClicks(t *testing.T) {
	layout, err := engine.NewLayout(4, 1, []engine.Cell{{X: 3}})
	if err != nil {
		t.Fatal(err)
	}
	verdict, err := noguess.Check(t.Context(), layout, engine.Cell{X: 3})
	if err != nil || !verdict.NeedsGuess || verdict.Position.At(engine.Cell{X: 3}) != engine.Hidden {
		t.Errorf("on a mine: got %+v, %v", verdict, err)
	}
	if _, err := noguess.Check(t.Context(), layout, engine.Cell{X: 4}); err == nil {
		t.Error("a first click off the board was accepted")
	}
}
