package solver_test

import (
	"fmt"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// These are what "solve --seed 1" prints. A change to one is a change of strategy, and outdates results/published.
func TestSignatures(t *testing.T) {
	large := engine.Size{Width: 60, Height: 50, Mines: 700}
	for _, test := range []struct {
		solver string
		size   engine.Size
		rule   engine.Rule
		games  uint64
		want   string
	}{
		{"naive", engine.Expert, engine.Safe, 1000, "224344f9f3a2798d"},
		{"greedy", engine.Expert, engine.Safe, 1000, "213bd9c1af9230e0"},
		{"lookahead", engine.Expert, engine.Safe, 500, "0c4d372594461892"},
		{"learned", engine.Expert, engine.Safe, 500, "801589c51ec4da2d"},
		{"learned", engine.Expert, engine.Opening, 100, "51120f92b581a23e"},
		{"learned", engine.Beginner, engine.XP, 500, "50ccaf36b618831b"},
		{"learned", large, engine.Opening, 20, "70f63f025c732c46"},
		{"learned:model=internal/model/testdata/version1.model", engine.Expert, engine.Safe, 100, "a2400c152bca107a"},
		{"efficient", engine.Expert, engine.Safe, 20, "b4cc41d4bd734ba1"},
		{"deep", engine.Expert, engine.Safe, 20, "f415e371d5ef3a4a"},
	} {
		spec, err := solver.Parse(test.solver)
		if err != nil {
			t.Fatal(err)
		}
		job := sim.Job{
			Boards: sim.Boards{Size: test.size, Rule: test.rule, Seed: 1}, Entrants: []sim.Entrant{sim.Builtin(spec)}, Games: test.games,
		}
		summaries, err := job.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(summaries[0].Signature); got != test.want {
			t.Errorf("%s on %v, %v: the signature is %s, not %s", test.solver, test.size, test.rule, got, test.want)
		}
	}
}
