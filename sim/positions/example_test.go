package positions_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/sim/positions"
	"github.com/sapper/sapper/solver"
)

// This makes a test suite from a hundred games, and grades the strongest solver on it.
func Example() {
	ctx, best := context.Background(), sim.Builtin(solver.Spec{})
	job := sim.Job{Boards: sim.Boards{Size: engine.Beginner, Rule: engine.Safe, Seed: 1}, Entrants: []sim.Entrant{best}, Games: 100}
	var suite bytes.Buffer
	lines := json.NewEncoder(&suite)
	err := positions.Collect(ctx, job, positions.Selection{MostLayouts: 20}, func(line positions.Line) error { return lines.Encode(line) })
	if err != nil {
		log.Fatal(err)
	}
	report, err := positions.Grader{Entrant: best}.Grade(ctx, &suite)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f%% of its moves are optimal\n", 100*report.Optimal)
	// Output: 100% of its moves are optimal
}
