// Gobot is an example: a player written in Go, served as a bot. Build it, and name it to solve as exec:./gobot.
package main

import (
	"log"
	"os"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim/bot"
	"github.com/sapper/sapper/solver"
)

// safest guesses the first cell of the lowest risk.
type safest struct{}

func (safest) Guess(odds *solver.Odds) (best engine.Cell) {
	lowest := 1.0
	for cell := range odds.Unknown() {
		if risk := odds.Risk(cell); risk < lowest {
			best, lowest = cell, risk
		}
	}
	return best
}

func main() {
	if err := bot.Serve(os.Stdin, os.Stdout, "safest", solver.NewPlayer(safest{})); err != nil {
		log.Fatal(err)
	}
}
