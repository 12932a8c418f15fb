package results

import (
	"math"
	"math/big"
	"testing"
)

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.7g, want %.7g ± %g", what, got, want, tolerance)
	}
}

// The expected values are those that the R package contingencytables gives for chapter 8 of Fagerland, Lydersen
// and Laake, "Statistical Analysis of Contingency Tables". The 161 pairs are from Cavo and others (2012).
func TestPublishedPairedTables(t *testing.T) {
	wantNear(t, "McNemar's p", mcNemar(16, 6), 0.052479, 5e-7)
	for _, c := range []struct{ onlyA, onlyB, games, low, high float64 }{
		{16, 6, 161, -0.1240, -0.0054},
		{0, 3, 3, -0.1230, 1},
		{3, 0, 3, -1, 0.1230},
	} {
		got := tango(c.onlyA, c.onlyB, c.games)
		wantNear(t, "Tango's lower bound", got[0], c.low, 5e-5)
		wantNear(t, "Tango's upper bound", got[1], c.high, 5e-5)
	}
}

func TestMcNemarAgainstWholeNumbers(t *testing.T) {
	for _, tosses := range []int64{0, 1, 2, 7, 40, 301} {
		tail, all := new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(tosses))
		for fewer := range tosses/2 + 1 {
			tail.Add(tail, new(big.Int).Binomial(tosses, fewer))
			oneSided, _ := new(big.Rat).SetFrac(tail, all).Float64()
			want := min(1, 2*oneSided)
			wantNear(t, "p", mcNemar(float64(fewer), float64(tosses-fewer)), want, want*1e-10)
			wantNear(t, "p, sides swapped", mcNemar(float64(tosses-fewer), float64(fewer)), want, want*1e-10)
		}
	}
}

func TestMcNemarApproachesTheNormalCurve(t *testing.T) {
	const half = 5e7
	for _, lead := range []float64{100, 1500, 10_000} {
		wantNear(t, "p", mcNemar(half-lead, half+lead), twoSidedP((2*lead-1)/math.Sqrt(2*half)), 1e-5)
	}
}

func TestHolm(t *testing.T) {
	// In order of size, the p-values are multiplied by 5, 4, 3, 2 and 1, and may never fall.
	want := []float64{0.04, 0.09, 0.09, 0.025, 0.7}
	for i, got := range holm([]float64{0.01, 0.04, 0.03, 0.005, 0.7}) {
		wantNear(t, "corrected p", got, want[i], 1e-12)
	}
}

func TestConstants(t *testing.T) {
	wantNear(t, "the bound", SPRTBound, math.Log(0.95/0.05), 1e-15)
	wantNear(t, "z", twoSidedZ(level), z95, 1e-12)
	// (1.960 + 0.842)² = 7.85, the textbook multiplier for a power of 80%.
	wantNear(t, "games", gamesToDetect(0.01, 1, level), 78_490, 5)
}
