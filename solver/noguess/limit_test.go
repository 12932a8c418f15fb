package noguess

import (
	"errors"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
)

// A solver with less room to count must deal the same board or none, and never take an estimate for a verdict.
func TestSolverLimitsChangeNoBoard(t *testing.T) {
	s := Series{Size: engine.Size{Width: 12, Height: 12, Mines: 36}, Rule: engine.Opening, Start: engine.Cell{X: 5, Y: 5}}
	for _, kind := range []Kind{Uniform, Repaired} {
		s.Kind = kind
		same, undecided := 0, 0
		for _, limit := range []int{4, 32, 128, 1024} {
			weak := new(prover)
			weak.odds.Limit = limit
			for index := range uint64(10) {
				want, err := Deal(t.Context(), s, index)
				if err != nil {
					t.Fatal(err)
				}
				got, err := newSearch(t.Context(), s, index, weak).find(t.Context())
				switch {
				case errors.Is(err, ErrUndecided):
					undecided++
				case err == nil && slices.Equal(got.Mined, want.Mined):
					same++
				default:
					t.Errorf("%s board %d changed under the limit %d (error: %v)", kind, index, limit, err)
				}
			}
		}
		if same == 0 || undecided == 0 {
			t.Errorf("%s: %d boards were the same and %d undecided, but the test needs some of each", kind, same, undecided)
		}
	}
}
