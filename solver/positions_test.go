package solver_test

import (
	"math"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/sim/positions"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// This test of package positions is here because only the solver's packages can import the oracle.
func TestSolvedPositionLinesMatchTheOracle(t *testing.T) {
	for _, name := range []string{"naive", "greedy"} { // the naive solver also guesses while cells are safe
		spec, err := solver.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		boards := sim.Boards{Size: engine.Size{Width: 5, Height: 4, Mines: 5}, Rule: engine.Safe, Seed: 1}
		checked := 0
		job := sim.Job{Boards: boards, Entrants: []sim.Entrant{sim.Builtin(spec)}, Games: 150}
		err = positions.Collect(t.Context(), job, positions.Selection{MostLayouts: 25}, func(line positions.Line) error {
			size := line.Position.Size
			layouts := oracle.List(line.Position)
			for c := range size.All() {
				risk, win := -1.0, -1.0
				if !line.Position.At(c).IsOpen() {
					risk, win = layouts.Risk(c), float64(layouts.WinsAfter(c))/float64(len(layouts.Masks))
				}
				if i := size.Index(c); math.Abs(line.Risk[i]-risk) > 1e-12 || math.Abs(line.WinChance[i]-win) > 1e-12 {
					t.Fatalf("%v has risk %v and wins %v, want %v and %v, in\n%v", c, line.Risk[i], line.WinChance[i], risk, win, line.Position)
				}
			}
			checked++
			return nil
		})
		if err != nil || checked < 40 {
			t.Errorf("%s: checked %d positions, then %v", name, checked, err)
		}
	}
}
