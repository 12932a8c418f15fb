package solver_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

type cautious struct{}

func (cautious) Guess(odds *solver.Odds) (best engine.Cell) {
	least := 2.0
	for cell := range odds.Unknown() {
		if risk := odds.Risk(cell); risk < least {
			best, least = cell, risk
		}
	}
	return best
}

func ExampleNewPlayer() {
	newPlayer := func(context.Context) (solver.Player, error) { return solver.NewPlayer(cautious{}), nil }
	job := sim.Job{
		Boards:   sim.Boards{Size: engine.Expert, Rule: engine.Safe, Seed: 1},
		Entrants: []sim.Entrant{{Name: "cautious", New: newPlayer}},
		Games:    1000,
	}
	summaries, err := job.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summaries[0].Wins, "wins")
	// Output: 379 wins
}

func ExampleOdds() {
	document, err := notation.Read(strings.NewReader("4x4x3\n1H1H\nHHHH\nHHHH\nHHHH"))
	if err != nil {
		log.Fatal(err)
	}
	var odds solver.Odds
	if err := odds.Load(document.Position, engine.Safe); err != nil {
		log.Fatal(err)
	}
	corner, left := engine.Cell{X: 3, Y: 0}, engine.Cell{X: 0, Y: 1}
	fmt.Printf("the corner's risk is %.2f\n", odds.Risk(corner))
	for number := range 9 {
		if next, chance := odds.If(corner, number); next != nil {
			fmt.Printf("it shows %d with chance %.2f, and then %v has risk %.0f\n", number, chance, left, next.Risk(left))
		}
	}
	// Output:
	// the corner's risk is 0.10
	// it shows 0 with chance 0.70, and then 0,1 has risk 0
	// it shows 1 with chance 0.20, and then 0,1 has risk 1
}

func ExampleOdds_Sample() {
	document, err := notation.Read(strings.NewReader("4x4x3\n1H1H\nHHHH\nHHHH\nHHHH"))
	if err != nil {
		log.Fatal(err)
	}
	var odds solver.Odds
	if err := odds.Load(document.Position, engine.Safe); err != nil {
		log.Fatal(err)
	}
	var layout engine.Layout
	if err := odds.Sample(rand.NewPCG(1, 2), &layout); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(layout.Mines()), "mines, of which", layout.Number(engine.Cell{}), "touches the top left")
	// Output: 3 mines, of which 1 touches the top left
}
