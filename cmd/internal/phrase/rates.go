package phrase

import (
	"strings"

	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/results"
)

// RateWithin writes a rate with its interval: "41.31% (40.35–42.28)".
func RateWithin(rate float64, ci results.Interval, games uint64) string {
	bound := func(i int) string { return strings.TrimSuffix(Rate(ci[i], games), "%") }
	return Rate(rate, games) + " (" + bound(0) + "–" + bound(1) + ")"
}

// Rate writes a rate over some number of games as a percentage: 41.31%, or from a million on, 41.312%.
func Rate(rate float64, games uint64) string {
	if games >= 1e6 {
		return percent.Decimals(rate, 3)
	}
	return percent.Decimals(rate, 2)
}

// Interval writes the bounds of such a rate: "40.35% to 42.28%".
func Interval(interval results.Interval, games uint64) string {
	return Rate(interval[0], games) + " to " + Rate(interval[1], games)
}
