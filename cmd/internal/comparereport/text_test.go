package comparereport

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sapper/sapper/results"
)

func TestAPairHasOneVerdict(t *testing.T) {
	p := &Pair{Pair: results.Pair{
		RunB: 1, DifferentGames: 9,
		Contrast: results.Contrast{Difference: 0.01, Verdict: results.Undecided, GamesNeeded: new(uint64(500))},
		Adjusted: &results.Contrast{Difference: 0.01, Verdict: results.BetterB},
	}}
	r := &Report{Runs: make([]Run, 2)}
	for _, words := range []string{fmt.Sprint(r.findings(p)), p.shortVerdict()} {
		if strings.Count(words, "undecided") != 1 || strings.Contains(words, "wins more") {
			t.Errorf("got %s", words)
		}
	}
}
