package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

func ExampleJob_Compare() {
	comparison, err := rowByRowAgainstGreedy().Compare(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	pair := comparison.Pairs[0]
	fmt.Printf("a is %s, b is %s, and the verdict is %s\n", pair.A, pair.B, pair.Verdict)
	// Output: a is row-by-row, b is greedy, and the verdict is b
}

// A sequential test stops as soon as it can tell whether the second entrant gains 5 points or none.
func ExampleJob_Match() {
	job, test := rowByRowAgainstGreedy(), results.SPRT{Low: 0, High: 0.05}
	match, err := job.Match()
	if err != nil {
		log.Fatal(err)
	}
	err = job.Each(context.Background(), func(games []results.Game) error {
		if test.Judge(match).Decision != results.Inconclusive {
			return sim.ErrStop
		}
		return match.Add(games)
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(test.Judge(match).Decision, "early:", match.Games() < job.Games)
	// Output: pass early: true
}
