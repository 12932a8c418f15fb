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
