package solver_test

import (
	"fmt"
	"log"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

func ExampleParse() {
	spec, err := solver.Parse("Lookahead:endgame=5k,dead=on")
	fmt.Println(spec, err)
	// Output: lookahead:endgame=5000 <nil>
}

func ExampleSolver_Play() {
	spec, err := solver.Parse("greedy")
	if err != nil {
		log.Fatal(err)
	}
	var game engine.Game
	if err := game.Deal(engine.Beginner, engine.Safe, 1, 0); err != nil {
		log.Fatal(err)
	}
	player := spec.New()
	if err := player.Play(game.View()); err != nil {
		log.Fatal(err)
	}
	first := player.Guesses()[0]
	fmt.Printf("%v; the first guess, %v, was %.1f%% safe\n", game.State(), first.Cell, 100*first.Safety)
	// Output: won; the first guess, 8,0, was 88.3% safe
}
