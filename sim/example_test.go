package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// rowByRow opens every cell in reading order, and hopes.
type rowByRow struct{}

func (rowByRow) Play(game engine.View) error {
	for c := range game.Size().All() {
		game.Reveal(c)
	}
	return nil
}

func rowByRowAgainstGreedy() sim.Job {
	greedy, err := solver.Parse("greedy")
	if err != nil {
		log.Fatal(err)
	}
	mine := sim.Entrant{Name: "row-by-row", New: func(context.Context) (solver.Player, error) { return rowByRow{}, nil }}
	return sim.Job{
		Boards:   sim.Boards{Size: engine.Beginner, Seed: 1},
		Entrants: []sim.Entrant{mine, sim.Builtin(greedy)},
		Games:    500,
	}
}

// A player of your own and a built-in one play the same boards.
func Example() {
	summaries, err := rowByRowAgainstGreedy().Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range summaries {
		fmt.Printf("%s wins about %.1f of its games\n", s.Solver, s.WinRate)
	}
	// Output:
	// row-by-row wins about 0.0 of its games
	// greedy wins about 0.9 of its games
}
