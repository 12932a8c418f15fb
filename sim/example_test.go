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
	"github.com/sapper/sapper/solver"
)

// reader opens the cells in reading order, without a thought.
type reader struct{}

func (reader) Play(game engine.View) error {
	for cell := range game.Size().All() {
		game.Reveal(cell)
	}
	return nil
}

var readerEntrant = sim.Entrant{
	Name: "reader",
	New:  func(context.Context) (solver.Player, error) { return reader{}, nil },
}

// A player of your own and a built-in one play the same boards.
func ExampleJob_Run() {
	greedy, err := solver.Parse("greedy")
	if err != nil {
		log.Fatal(err)
	}
	job := sim.Job{
		Boards:   sim.Boards{Size: engine.Beginner, Rule: engine.Safe, Seed: 1},
		Entrants: []sim.Entrant{readerEntrant, sim.Builtin(greedy)},
		Games:    1000,
	}
	summaries, err := job.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range summaries {
		fmt.Printf("%s wins about %.1f of its games\n", s.Solver, s.WinRate)
	}
	// Output:
	// reader wins about 0.0 of its games
	// greedy wins about 0.9 of its games
}

// Results arrive in board order, so the first win is the same game at any number of workers.
func ExampleJob_Each() {
	job := sim.Job{
		Boards:   sim.Boards{Size: engine.Size{Width: 5, Height: 5, Mines: 3}, Seed: 1},
		Entrants: []sim.Entrant{readerEntrant},
		Games:    1_000_000,
	}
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
	job := sim.Job{Boards: sim.Boards{Size: engine.Beginner, Seed: 1}, Entrants: []sim.Entrant{readerEntrant}, Games: 100}
	var file bytes.Buffer
	writer, err := results.NewWriter(&file, results.Header{Settings: job.Boards.Settings("reader"), Games: job.Games})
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
	// Output: 100 games of 9x9x10 by reader
}
