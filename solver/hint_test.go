package solver_test

import (
	"os"
	"testing"

	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// lateExpert has safe cells, and so few layouts that a full search for best play starts. That runs for a second, and
// gives up.
const lateExpert = `30x16x99
1HHHH1001H2112212H321111211000
HHHHH10123H11HH12HH3H44H4H2000
HHHH2101H22222211223HHHH4H3111
HHHH2101222H21100112233222H22H
HHHHH2112H433H1112H111211112H2
HHH4H32H33HH2111H2111H2H211122
HHH23H43H2221001221011323H101H
HHH12HH2111221002H20012H211122
HHH43321001HH2234H2001H32212H1
HHHHH111101223HHH2100112H2H322
H33H322H100002H4210011122312H2
111233H22221022200001H12H2012H
0002HH211HH112H101123433H20022
0003H52012211H2101H3HHH211112H
0002HH21000012211335HH31013H31
000123H1000001H11HH3HH1001HH20`

func TestASafeCellWaitsForALongSearchOnlyIfAsked(t *testing.T) {
	s := newSolver(t, "best")
	small := analysisOf(t, s, oracle.Parse(t, "3x3x3\nHHH\nHHH\n121"), solver.AnalysisOptions{}).Best
	large := oracle.Parse(t, "6x5x8\n001HHH\n001HHH\n112HHH\nHHHHHH\nHHHHHH")
	hint, thorough := analysisOf(t, s, large, solver.AnalysisOptions{}).Best, analysisOf(t, s, large, solver.AnalysisOptions{Effort: 2}).Best
	if !small.Optimal || hint.Kind != solver.Certain || hint.Optimal || !thorough.Optimal || hint.Cell != thorough.Cell {
		t.Errorf("got %+v in a small position, and %+v or %+v in a large one", small, hint, thorough)
	}
}

// BenchmarkHint times a whole analysis, by a new solver, of positions that have a safe cell.
func BenchmarkHint(b *testing.B) {
	public, err := os.ReadFile("../../shared/cases/faults/slow-hint.mine")
	for name, text := range map[string]string{"late expert": lateExpert, "slow-hint.mine": string(public)} {
		b.Run(name, func(b *testing.B) {
			if text == "" {
				b.Skipf("the public test files are not beside the checkout: %v", err)
			}
			p := oracle.Parse(b, text)
			for b.Loop() {
				if best := analysisOf(b, newSolver(b, "best"), p, solver.AnalysisOptions{CheckFlags: true}).Best; best.Kind != solver.Certain {
					b.Fatalf("the hint is %+v", best)
				}
			}
		})
	}
}
