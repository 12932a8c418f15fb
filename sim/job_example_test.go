package sim_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

// Results arrive in board order, so the first win is the same game at any number of workers.
func ExampleJob_Each() {
	job := rowByRowAgainstGreedy()
	job.Boards.Size = engine.Size{Width: 5, Height: 5, Mines: 3}
	err := job.Each(context.Background(), func(games []results.Game) error {
		if !games[0].Won() {
			return nil
		}
		fmt.Println("the first win is game", games[0].Index)
		return sim.ErrStop
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: the first win is game 29
}

// Saved in a run file, a player's games can be given to "solve compare", "solve merge" and "solve export".
func ExampleJob_Each_runFile() {
	job := rowByRowAgainstGreedy()
	var file bytes.Buffer
	writer, err := results.NewWriter(&file, results.Header{Settings: job.Boards.Settings("row-by-row"), Games: job.Games})
	if err != nil {
		log.Fatal(err)
	}
	err = job.Each(context.Background(), func(games []results.Game) error { return writer.Add(games[0]) })
	if err := errors.Join(err, writer.Flush()); err != nil {
		log.Fatal(err)
	}

	saved, err := results.NewReader(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(saved.Header().Games, "games of", saved.Header().Board, "by", saved.Header().Solver)
	// Output: 500 games of 9x9x10 by row-by-row
}
