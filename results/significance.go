package results

import (
	"cmp"
	"math"
	"slices"
)

// mcNemar returns the two-sided p-value of McNemar's exact test: the chance that fair coin tosses split the
// games that only one side won at least this unevenly.
func mcNemar(onlyA, onlyB float64) float64 {
	if math.Abs(onlyA-onlyB) <= 1 {
		return 1
	}
	// The tail is summed directly, as multiples of its largest term. (gonum's incomplete beta function stops
	// converging near a hundred million tosses.)
	tosses, fewer := onlyA+onlyB, min(onlyA, onlyB)
	tail := 0.0
	for heads, term := fewer, 1.0; term > 1e-18; heads-- {
		tail += term
		term *= heads / (tosses - heads + 1)
	}
	logLargest := logFactorial(tosses) - logFactorial(fewer) - logFactorial(tosses-fewer) - tosses*math.Ln2
	return min(1, 2*tail*math.Exp(logLargest))
}

func logFactorial(n float64) float64 {
	log, _ := math.Lgamma(n + 1)
	return log
}

// tango returns Tango's 95% score interval for the paired difference (onlyB − onlyA) / games. It keeps its
// coverage where the normal interval collapses: when few games, or none, differ.
func tango(onlyA, onlyB, games float64) Interval {
	plausible := func(d float64) bool {
		// shareA is the likeliest share of games that only A wins, if the true difference is d.
		linear := onlyA + onlyB - (2*games+onlyA-onlyB)*d
		shareA := (linear + math.Sqrt(max(0, linear*linear+8*games*onlyA*d*(1-d)))) / (4 * games)
		gap := onlyB - onlyA - games*d
		return gap*gap <= z95*z95*games*(2*shareA+d*(1-d))
	}
	limit := func(outside float64) float64 {
		inside := (onlyB - onlyA) / games
		for range 60 {
			if middle := (inside + outside) / 2; plausible(middle) {
				inside = middle
			} else {
				outside = middle
			}
		}
		return inside
	}
	return Interval{limit(-1), limit(1)}
}

// holm returns the p-values as corrected by Holm's method. Calling those under 5% significant makes any false
// call at most 5% likely, however the tests depend on each other.
func holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	corrected, floor := make([]float64, len(p)), 0.0
	for rank, i := range order {
		floor = max(floor, min(1, p[i]*float64(len(p)-rank)))
		corrected[i] = floor
	}
	return corrected
}

// twoSidedP returns the chance that a normal value lies at least z standard errors from its mean.
func twoSidedP(z float64) float64 { return math.Erfc(math.Abs(z) / math.Sqrt2) }

// twoSidedZ is the inverse of twoSidedP.
func twoSidedZ(p float64) float64 { return math.Sqrt2 * math.Erfcinv(p) }

// gamesToDetect returns the games in which a two-sided test at the given level finds a true difference of this
// size four times in five.
func gamesToDetect(difference, variance, level float64) float64 {
	z := twoSidedZ(level) + twoSidedZ(2*0.2)
	return math.Ceil(z * z * variance / (difference * difference))
}
