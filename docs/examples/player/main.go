// Player is an example: a solver of your own, set against a built-in one on the same boards. Run it with
// "go run ./docs/examples/player".
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// oneNumber makes the moves that a single number proves, and otherwise opens the first cell that may be safe.
type oneNumber struct{}

func (oneNumber) Play(game engine.View) error {
	mines := map[engine.Cell]bool{}
	for game.State() == engine.Playing {
		known := game.OpenCount() + len(mines)
		for c := range game.Size().All() {
			settle(game, c, mines)
		}
		for c := range game.Size().All() {
			if stuck := game.OpenCount()+len(mines) == known; stuck && !game.At(c).IsOpen() && !mines[c] {
				game.Reveal(c)
				break
			}
		}
	}
	return nil
}

// settle opens or marks the neighbours of c, if its number decides them all.
func settle(game engine.View, c engine.Cell, mines map[engine.Cell]bool) {
	if game.At(c) <= 0 {
		return
	}
	var unknown []engine.Cell
	left := int(game.At(c))
	for n := range game.Size().Neighbours(c) {
		if mines[n] {
			left--
		} else if !game.At(n).IsOpen() {
			unknown = append(unknown, n)
		}
	}
	for _, n := range unknown {
		if left == 0 {
			game.Reveal(n)
		} else if left == len(unknown) {
			mines[n] = true
		}
	}
}

func main() {
	greedy, err := solver.Parse("greedy")
	if err != nil {
		log.Fatal(err)
	}
	mine := sim.Entrant{Name: "one-number", New: func(context.Context) (solver.Player, error) { return oneNumber{}, nil }}
	job := sim.Job{
		Boards:   sim.Boards{Size: engine.Beginner, Rule: engine.Safe, Seed: 1},
		Entrants: []sim.Entrant{mine, sim.Builtin(greedy)},
		Games:    1000,
	}
	comparison, err := job.Compare(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, run := range comparison.Runs {
		fmt.Printf("%s won %d of %d\n", run.Solver, run.Wins, run.Games)
	}
	pair := comparison.Pairs[0]
	fmt.Printf("b minus a: %+.1f points, p = %.2g, verdict %s\n", 100*pair.Difference, pair.PValue, pair.Verdict)
}
