// Signatures prints the signature of a short run of each solver, to compare one build with another.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

func main() {
	for _, run := range []struct {
		solver string
		boards sim.Boards
		games  uint64
	}{
		{"greedy", sim.Boards{Size: engine.Expert, Rule: engine.Safe}, 200},
		{"best", sim.Boards{Size: engine.Expert, Rule: engine.Safe}, 300},
		{"best", sim.Boards{Size: engine.Beginner, Rule: engine.XP}, 200},
		{"best", sim.Boards{Size: engine.Expert, Rule: engine.Opening, NoGuess: true}, 20},
		{"deep", sim.Boards{Size: engine.Expert, Rule: engine.Safe}, 10},
	} {
		spec, err := solver.Parse(run.solver)
		if err != nil {
			log.Fatal(err)
		}
		job := sim.Job{Boards: run.boards, Entrants: []sim.Entrant{sim.Builtin(spec)}, Games: run.games}
		summaries, err := job.Run(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(run.solver, run.boards.Size, run.boards.Rule, summaries[0].Signature)
	}
}
