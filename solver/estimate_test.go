package solver_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/internal/oracle"
)

func lattice(width, height, mines int) *engine.Position {
	p, _ := oracle.Scatter(rand.New(rand.NewPCG(31, 1)), engine.Size{Width: width, Height: height, Mines: mines}, oracle.Lattice(2))
	return p
}

func TestEveryFigureThatAnEstimateShowsIsClose(t *testing.T) {
	r, s := rand.New(rand.NewPCG(32, 1)), newSolver(t, "greedy")
	p, _ := oracle.Scatter(r, engine.Size{Width: 26, Height: 26, Mines: 150}, func(c engine.Cell) bool {
		return oracle.Lattice(2)(c) && r.IntN(4) > 0
	})
	exact := analysisOf(t, s, p, solver.AnalysisOptions{OddsOnly: true, Effort: 4})
	rough := analysisOf(t, s, p, solver.AnalysisOptions{OddsOnly: true, Effort: 0.1})
	if !exact.Exact || rough.Exact {
		t.Fatalf("exact is %v and %v", exact.Exact, rough.Exact)
	}
	shown := 0
	for i, risk := range rough.Risk {
		if risk > 0 && risk < 1 && (rough.Unreliable == nil || !rough.Unreliable[i]) {
			if shown++; math.Abs(risk-exact.Risk[i]) > 0.05 {
				t.Errorf("%v is estimated at %v, and is %v", p.Size.Cell(i), risk, exact.Risk[i])
			}
		}
	}
	got, _ := strconv.ParseFloat(rough.Layouts, 64)
	want, _ := strconv.ParseFloat(exact.Layouts, 64)
	if shown < 100 || got < want/10 || got > want*10 {
		t.Errorf("%d cells have a figure, and the count is %q, want %s", shown, rough.Layouts, exact.Layouts)
	}
}

// The heap must grow by no more than the limit. The count of all bytes allocated includes garbage that is freed along
// the way, so it is allowed a quarter more. It is the same in every run, and so can show that the limit makes a difference.
func TestAnAnalysisKeepsWithinItsMemory(t *testing.T) {
	const memory = 40 << 20
	const allowed = memory + memory/4
	analyse := func(limit int64) (grown int64, allocated uint64, short bool) {
		var before, after runtime.MemStats
		p, s := lattice(41, 41, 380), newSolver(t, "greedy")
		// What earlier tests left on the heap would put off the next collection, or leave room that hides the growth.
		debug.FreeOSMemory()
		runtime.ReadMemStats(&before)
		a := analysisOf(t, s, p, solver.AnalysisOptions{Effort: 0.1, Memory: limit})
		runtime.ReadMemStats(&after)
		grown = int64(after.HeapSys-after.HeapReleased) - int64(before.HeapSys-before.HeapReleased)
		return grown, after.TotalAlloc - before.TotalAlloc, strings.Contains(a.Warnings[0].Message, "MB of memory")
	}
	if grown, allocated, short := analyse(memory); grown > memory || allocated > allowed || !short {
		t.Errorf("with a limit, the heap grew by %d bytes, %d were allocated, and the warning of memory is %v", grown, allocated, short)
	}
	if _, allocated, short := analyse(0); allocated <= allowed || short {
		t.Errorf("with no limit, %d bytes were allocated, and the warning of memory is %v", allocated, short)
	}
}

func TestAnEstimateThatCannotBeCheckedIsMarked(t *testing.T) {
	a := analysisOf(t, newSolver(t, "greedy"), lattice(41, 41, 380), solver.AnalysisOptions{Effort: 0.01})
	reliable := func(c solver.Candidate) bool { return !c.Unreliable }
	if a.Exact || a.Layouts != "" || slices.ContainsFunc(a.Candidates, reliable) {
		t.Fatalf("exact is %v, with count %q and candidates %+v", a.Exact, a.Layouts, a.Candidates)
	}
	for i, risk := range a.Risk {
		if a.Unreliable[i] != (risk > 0 && risk < 1) {
			t.Fatalf("cell %d has risk %v, and unreliable is %v", i, risk, a.Unreliable[i])
		}
	}
}
