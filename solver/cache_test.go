package solver_test

import (
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
)

// The sizes share a width or a mine count, and take turns, so that an opening kept under too weak a key would be
// played on the wrong board.
func TestEarlierGamesNeverChangeAMoveOrItsOdds(t *testing.T) {
	sizes := []engine.Size{engine.Beginner, {Width: 9, Height: 9, Mines: 20}, {Width: 9, Height: 12, Mines: 20}}
	rules := []engine.Rule{engine.Safe, engine.None, engine.XP, engine.Opening}
	for _, name := range []string{"naive", "greedy", "best:endgame=50"} {
		seasoned := newSolver(t, name)
		var got, want engine.Game
		for index := range uint64(300) {
			size, rule, fresh := sizes[index%3], rules[index%4], newSolver(t, name)
			play(t, seasoned, &got, size, rule, trainingSeed, index)
			play(t, fresh, &want, size, rule, trainingSeed, index)
			if !slices.Equal(got.Moves(), want.Moves()) || !sameVerdicts(seasoned.Guesses(), fresh.Guesses()) {
				t.Fatalf("%s, game %d: after earlier games it guessed %v, and afresh %v", name, index, seasoned.Guesses(), fresh.Guesses())
			}
		}
	}
}
