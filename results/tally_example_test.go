package results_test

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/sapper/sapper/results"
)

func ExampleWilson() {
	fmt.Printf("%.4f\n", results.Wilson(4131, 10_000))
	// Output: [0.4035 0.4228]
}

func ExampleReader() {
	file, err := os.Open("testdata/version1.run")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	reader, err := results.NewReader(file)
	if err != nil {
		log.Fatal(err)
	}

	var tally results.Tally
	for {
		game, err := reader.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		tally.Add(game)
	}
	s := results.Summarize(reader.Header().Settings, tally, reader.Timing())
	fmt.Println(s.Solver, "played", s.Games, "games of", s.Board)
	// Output: greedy played 15 games of 9x9x10
}

// Parts of a run add up to the same tally in any order.
func ExampleTally_Merge() {
	var first, second results.Tally
	first.Add(results.Game{Index: 0, Outcome: results.Won, Guesses: 2})
	second.Add(results.Game{Index: 1, Outcome: results.LostForced, Guesses: 5})
	second.Merge(first)
	s := results.Summarize(results.Settings{}, second, results.Timing{})
	fmt.Println(s.Wins, "of", s.Games, "won, with", s.GuessesPerGame, "guesses a game")
	// Output: 1 of 2 won, with 3.5 guesses a game
}

func ExampleShard_Span() {
	for index := range uint64(3) {
		fmt.Println(results.Shard{Index: index, Count: 3}.Span(100))
	}
	// Output:
	// 0 33
	// 33 33
	// 66 34
}
