package endgame

import (
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// The oracle knows no weights, so it is given each layout as many times as it weighs.
func TestWeightedSearchAgreesWithBruteForce(t *testing.T) {
	stream := random.New(3, 0)
	s := Weighted{Search: new(Search)}
	for range 120 {
		size := engine.Size{Width: 2 + stream.Below(3), Height: 2 + stream.Below(2)}
		size.Mines = 1 + stream.Below(min(4, size.Cells()-2))
		p := openBoard(size, uint64(stream.Below(2))<<stream.Below(size.Cells()))
		s.Weights = Weights{Base: 1 + stream.Below(3)}
		for cell := range 1 + stream.Below(4) {
			s.Steps = append(s.Steps, Step{Cells: 1<<(cell+1) - 1, Weight: 1 + stream.Below(3)})
		}
		untouched, _ := engine.NewPosition(size)
		repeated := oracle.List(untouched)
		repeated.Masks = nil
		for _, layout := range p.Layouts {
			repeated.Masks = append(repeated.Masks, slices.Repeat([]uint64{layout}, s.of(layout))...)
		}
		want, got := repeated.Wins(), s.Solve(p, 1<<30, nil)
		if got.Wins != want || !got.Optimal || repeated.WinsAfter(size.Cell(got.Cell)) != want || s.Total(p.Layouts) != len(repeated.Masks) {
			t.Fatalf("%v with %+v: got %+v, want %d wins", size, s.Weights, got, want)
		}
		cell := stream.Below(size.Cells())
		if wins, _ := s.Wins(p, cell, 1<<30); wins != repeated.WinsAfter(size.Cell(cell)) {
			t.Fatalf("%v with %+v: cell %d wins %d, want %d", size, s.Weights, cell, wins, repeated.WinsAfter(size.Cell(cell)))
		}
	}
}
