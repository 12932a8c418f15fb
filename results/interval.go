package results

import "math"

// z95 is the normal quantile of a two-sided 95% interval.
const z95 = 1.959963984540054

// Interval is a lower and an upper bound.
type Interval [2]float64

// Contains reports whether x lies within the bounds.
func (i Interval) Contains(x float64) bool { return i[0] <= x && x <= i[1] }

// Wilson returns the 95% Wilson score interval of a rate. With no trials it is 0 to 1.
func Wilson(successes, trials uint64) Interval {
	if trials == 0 {
		return Interval{0, 1}
	}
	s, n := float64(successes), float64(trials)
	// Converting a product keeps it from being fused with a sum, which would change the last bit on some CPUs.
	centre, spread := s+z95*z95/2, float64(z95*math.Sqrt(s*(n-s)/n+z95*z95/4))
	interval := Interval{(centre - spread) / (n + z95*z95), (centre + spread) / (n + z95*z95)}
	if successes == 0 {
		interval[0] = 0
	}
	if successes == trials {
		interval[1] = 1
	}
	return interval
}

func clamp(rate float64) float64 { return min(max(rate, 0), 1) }

// ratio is a/b, or 0 when there is nothing to divide by.
func ratio[T uint64 | float64](a, b T) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}
