// Player is an example: a guessing rule of your own, set against a built-in solver on the same boards. Run it with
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

// hopeful takes a little more risk for a cell whose number is likely to prove a neighbour safe.
type hopeful struct{}

func (hopeful) Guess(odds *solver.Odds) (best engine.Cell) {
	const bonus = 0.15
	bestScore := 0.0
	for cell := range odds.Unknown() {
		score := 1 - odds.Risk(cell)
		// Looking ahead is the slow part, so skip a cell that cannot win, or whose number would say little.
		if score*(1+bonus) > bestScore && around(odds, cell, false) <= 5 {
			for number := range 9 {
				if next, chance := odds.If(cell, number); next != nil && around(next, cell, true) > 0 {
					score += bonus * chance
				}
			}
		}
		if score > bestScore {
			best, bestScore = cell, score
		}
	}
	return best
}

// around counts a cell's hidden neighbours that are proved safe, or else those that are still in doubt.
func around(odds *solver.Odds, cell engine.Cell, safe bool) (count int) {
	for n := range odds.Size().Neighbours(cell) {
		if odds.At(n) == engine.Hidden && (odds.Risk(n) == 0) == safe {
			count++
		}
	}
	return count
}

func main() {
	greedy, err := solver.Parse("greedy")
	if err != nil {
		log.Fatal(err)
	}
	newPlayer := func(context.Context) (solver.Player, error) { return solver.NewPlayer(hopeful{}), nil }
	job := sim.Job{
		Boards:   sim.Boards{Size: engine.Expert, Rule: engine.Safe, Seed: 1},
		Entrants: []sim.Entrant{sim.Builtin(greedy), {Name: "hopeful", New: newPlayer}},
		Games:    5000,
	}
	comparison, err := job.Compare(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, run := range comparison.Runs {
		fmt.Printf("%s won %d of %d\n", run.Solver, run.Wins, run.Games)
	}
	pair := comparison.Pairs[0]
	fmt.Printf("hopeful minus greedy: %+.1f points, p = %.2g\n", 100*pair.Difference, pair.PValue)
}
