package random

import (
	"math"
	"testing"
)

// The first outputs of SplitMix64 from state 0.
func TestSplitMix64(t *testing.T) {
	var s Stream
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := s.Uint64(); got != want {
			t.Errorf("got %#x, want %#x", got, want)
		}
	}
}

func TestNearbyStreamsDoNotOverlap(t *testing.T) {
	seen := map[uint64]bool{}
	for n := range uint64(32 * 32) {
		s := New(n/32, n%32)
		for range 32 {
			seen[s.Uint64()] = true
		}
	}
	if len(seen) != 32*32*32 {
		t.Errorf("only %d draws differ", len(seen))
	}
}

// checkEven fails if draws, which must be below n, stray five standard deviations from even.
func checkEven(t *testing.T, n int, draw func() int) {
	t.Helper()
	const each = 10_000
	counts := make([]float64, n)
	for range each * n {
		counts[draw()]++
	}
	for value, count := range counts {
		if math.Abs(count-each) > 5*math.Sqrt(each) {
			t.Errorf("%d of %d came up %v times, want about %d", value, n, count, each)
		}
	}
}

func TestBelowIsEven(t *testing.T) {
	s := New(1, 0)
	for _, n := range []int{1, 2, 7, 30} {
		checkEven(t, n, func() int { return s.Below(n) })
	}
}

// Without rejection, this bound would give the residues of 3 chances of 3, 3 and 2 in 8.
func TestBelowRejectsToAvoidBias(t *testing.T) {
	s := New(1, 0)
	checkEven(t, 3, func() int { return s.Below(3*(math.MaxInt/4+1)) % 3 })
}

func TestFloat64IsEven(t *testing.T) {
	s := New(1, 0)
	checkEven(t, 10, func() int { return int(s.Float64() * 10) })
}
