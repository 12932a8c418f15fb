package analysis

import (
	"math/rand/v2"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/oracle"
)

func TestEstimatesAreSoundAndProveNearlyAll(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	var exact, rough Survey
	estimates, proved, provable := 0, 0, 0
	for range 40 {
		p, _ := oracle.Scatter(r, engine.Size{Width: 11, Height: 11, Mines: 25 + r.IntN(15)}, oracle.Lattice(2))
		if !exact.Solve(t.Context(), p, 1) || !exact.Odds.Exact || !rough.Solve(t.Context(), p, 1.0/2048) {
			t.Fatalf("no exact odds for\n%v", p)
		}
		if rough.Odds.Exact {
			continue
		}
		estimates++
		for c := range p.Size.All() {
			got, want := rough.Risk(c), exact.Risk(c)
			if (got == 0 || got == 1) && got != want {
				t.Fatalf("%v has risk %v, want %v, in\n%v", c, got, want, p)
			}
			if !p.At(c).IsOpen() && (want == 0 || want == 1) {
				if provable++; got == want {
					proved++
				}
			}
		}
		if count := rough.Layouts(); count != "" {
			t.Errorf("a count of %s is given before any check of it, in\n%v", count, p)
		}
	}
	if estimates < 10 || proved < provable*9/10 {
		t.Errorf("%d estimates proved %d of %d cells", estimates, proved, provable)
	}
}

func TestAFiftyFiftyIsForcedOnlyIfNothingCanSettleIt(t *testing.T) {
	for text, want := range map[string]int{
		"3x2x3\n2H2\nFHF":      1,
		"3x3x2\n1HH\n1HH\nHHH": 0,
		"3x3x3\nHH1\nHH2\n12F": 1,
	} {
		var s Survey
		if !s.Solve(t.Context(), oracle.Parse(t, text), 1) || len(s.FiftyFifties(t.Context())) != want {
			t.Errorf("got %v, want %d, in\n%s", s.FiftyFifties(t.Context()), want, text)
		}
	}
}

func TestAHugeWebIsTooTangled(t *testing.T) {
	p, _ := engine.NewPosition(engine.Size{Width: 700, Height: 700, Mines: 100_000})
	if TooTangled(p) {
		t.Error("an untouched board is too tangled")
	}
	for c := range p.Size.All() {
		if oracle.Lattice(2)(c) {
			p.Set(c, 2)
		}
	}
	if !TooTangled(p) {
		t.Error("the lattice is not too tangled")
	}
}
