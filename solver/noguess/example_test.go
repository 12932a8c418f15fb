package noguess_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/noguess"
)

// A game waits for the player's first click, and then makes a board for it.
func ExampleDeal() {
	click := engine.Cell{X: 2, Y: 5}
	series := noguess.Series{Size: engine.Expert, Rule: engine.Opening, Start: click, Seed: 7}
	layout, err := noguess.Deal(context.Background(), series, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(layout.Mines()), "mines, and the click shows", layout.Number(click))
	// Output: 99 mines, and the click shows 0
}

// The last column holds one mine, and no number can tell in which row.
func ExampleCheck() {
	layout, err := engine.NewLayout(4, 2, []engine.Cell{{X: 3, Y: 0}})
	if err != nil {
		log.Fatal(err)
	}
	verdict, err := noguess.Check(context.Background(), layout, engine.Cell{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.NeedsGuess, verdict.Position.At(engine.Cell{X: 3, Y: 1}) == engine.Hidden)
	// Output: true true
}
