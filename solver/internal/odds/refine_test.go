package odds

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/oracle"
)

func never() bool { return false }

// errorsOf is how far refined estimates were from the exact answers.
type errorsOf struct {
	cells  int       // unknown ones, shown or not
	risks  []float64 // of each cell that was reliable
	counts []float64 // of each count that was reliable, as a decimal logarithm
}

// add estimates a position under a limit too low to count it, and compares that with the exact answer. It reports
// whether there was one.
func (e *errorsOf) add(t *testing.T, p *engine.Position, limit, work int) bool {
	t.Helper()
	exact, rough := solved{Odds: Odds{Limit: 1 << 23}}, solved{Odds: Odds{Limit: limit}}
	if exact.solve(p); !exact.Exact {
		return false
	}
	if rough.solve(p); rough.Exact {
		return false
	}
	rough.Settle()
	rough.board.Propagate()
	rough.Limit = 0
	rough.Refine(work, never)
	for c := range rough.board.UnknownCells {
		got, want := rough.Risk(c), exact.risk(rough.board.Cell(c))
		if !(got > 0 && got < 1) {
			t.Fatalf("%v is estimated at %v in\n%v", rough.board.Cell(c), got, p)
		}
		if e.cells++; rough.Reliable(c) {
			e.risks = append(e.risks, math.Abs(got-want))
		}
	}
	if power, reliable := rough.EstimatedLayouts(); reliable {
		e.counts = append(e.counts, math.Abs(power-exact.Layouts().Log10()))
	}
	return true
}

func (e *errorsOf) check(t *testing.T, positions int) {
	t.Helper()
	if len(e.risks) < e.cells*3/4 || len(e.counts) < positions*3/4 {
		t.Fatalf("only %d of %d risks and %d of %d counts are reliable", len(e.risks), e.cells, len(e.counts), positions)
	}
	mean, _ := meanAndError(e.risks)
	t.Logf("%d of %d risks shown, off by %.2f points on average and %.1f at most; %d of %d counts shown, off by a factor of %.1f at most",
		len(e.risks), e.cells, 100*mean, 100*slices.Max(e.risks), len(e.counts), positions, math.Pow(10, slices.Max(e.counts)))
	if slices.Max(e.risks) > 0.05 || slices.Max(e.counts) > 1 {
		t.Error("a figure that was called reliable is too far off")
	}
}

// lattice returns a position of lone numbers, two cells apart, with some left out.
func lattice(r *rand.Rand, width, height int, density, kept float64) *engine.Position {
	size := engine.Size{Width: width, Height: height, Mines: int(density * float64(width*height))}
	p, _ := oracle.Scatter(r, size, func(c engine.Cell) bool { return oracle.Lattice(2)(c) && r.Float64() < kept })
	return p
}

func TestSampledEstimatesAreClose(t *testing.T) {
	r := rand.New(rand.NewPCG(14, 1))
	var e errorsOf
	for _, p := range []*engine.Position{lattice(r, 22, 18, 0.2, 0.8), lattice(r, 18, 24, 0.27, 0.7)} {
		if !e.add(t, p, 1<<8, 60_000_000) {
			t.Fatalf("no estimate was needed in\n%v", p)
		}
	}
	e.check(t, 2)
}

func TestEstimatesOfManySmallComponentsAreClose(t *testing.T) {
	r := rand.New(rand.NewPCG(15, 1))
	var e errorsOf
	for _, mines := range []int{300, 1200, 2500} {
		p, _ := oracle.Scatter(r, engine.Size{Width: 80, Height: 80, Mines: mines}, func(c engine.Cell) bool {
			return c.X%5 == 1 && c.Y%4 == 1 || c.X%5 == 2 && c.Y%4 == 2
		})
		if !e.add(t, p, 1<<8, 0) {
			t.Fatalf("no estimate was needed in\n%v", p)
		}
	}
	e.check(t, 3)
}

func TestNothingIsReliableWithoutEnoughWork(t *testing.T) {
	s := solved{Odds: Odds{Limit: 1 << 8}}
	s.solve(lattice(rand.New(rand.NewPCG(16, 1)), 40, 40, 0.25, 0.9))
	for _, stop := range []bool{false, true} {
		work := map[bool]int{false: 1 << 20, true: 1 << 40}[stop]
		s.Refine(work, func() bool { return stop })
		isShownEstimate := func(c int32) bool { return s.Reliable(int(c)) && s.Risk(int(c)) > 0 && s.Risk(int(c)) < 1 }
		if _, counted := s.EstimatedLayouts(); counted || slices.ContainsFunc(s.board.AppendUnknown(nil), isShownEstimate) {
			t.Errorf("with work %d and stop %v, a figure is called reliable", work, stop)
		}
	}
}

// TestErrorOfEstimates measures the figures that the manual gives.
func TestErrorOfEstimates(t *testing.T) {
	if os.Getenv("SAPPER_SLOW") == "" {
		t.Skip("set SAPPER_SLOW=1 to measure the estimates, which takes a minute or two")
	}
	const positions = 24
	r := rand.New(rand.NewPCG(17, 1))
	var e errorsOf
	for done := 0; done < positions; {
		p := lattice(r, 18+r.IntN(9), 22+r.IntN(19), 0.12+0.2*r.Float64(), 0.6+0.4*r.Float64())
		if done%3 == 2 {
			open := 0.15 + 0.15*r.Float64()
			p, _ = oracle.Scatter(r, engine.Size{Width: 45, Height: 45, Mines: 400 + r.IntN(400)}, func(engine.Cell) bool { return r.Float64() < open })
		}
		if e.add(t, p, 1<<9, RefineWork) {
			done++
		}
	}
	e.check(t, positions)
}
