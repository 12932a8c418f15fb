package phrase

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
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

// Sentence gives a warning, as it is worded for standard error, the capital and the full stop that a page needs.
func Sentence(warning string) string {
	_, first := utf8.DecodeRuneInString(warning)
	return strings.ToUpper(warning[:first]) + strings.TrimSuffix(warning[first:], ".") + "."
}

// Name is what a table calls a run: its label, or else its solver.
func Name(s results.Settings) string { return text.Printable(cmp.Or(s.Label, s.Solver)) }

// Solver names a run's solver in full, after any label: "v2 (exec:./bot)".
func Solver(s results.Settings) string {
	if s.Label == "" {
		return Name(s)
	}
	return Name(s) + " (" + text.Printable(s.Solver) + ")"
}
