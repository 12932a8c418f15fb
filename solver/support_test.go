package solver_test

import (
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

func newSolver(t testing.TB, name string) *solver.Solver {
	t.Helper()
	spec, err := solver.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return spec.New()
}

func play(t testing.TB, s *solver.Solver, game *engine.Game, size engine.Size, rule engine.Rule, seed, index uint64) {
	if err := game.Deal(size, rule, seed, index); err != nil {
		t.Fatal(err)
	}
	if err := s.Play(game.View()); err != nil {
		t.Fatalf("%v %v, seed %d, game %d: %v", size, rule, seed, index, err)
	}
}
