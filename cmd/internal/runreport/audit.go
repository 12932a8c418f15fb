package runreport

import (
	"fmt"
	"math"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

const (
	auditBins  = 20
	safetyUnit = 1 << 24 // a safety of 1, in the audit's fixed point
)

// Audit checks stated odds against what happened: guesses called p% safe should survive p% of the time. The
// zero Audit is empty.
type Audit struct {
	bins      [auditBins]auditSums
	estimated auditSums
}

type auditSums struct{ guesses, survived, safety uint64 }

func (s *auditSums) merge(other auditSums) {
	s.guesses += other.guesses
	s.survived += other.survived
	s.safety += other.safety
}

// Add counts one guess. Guesses whose safety was not exact are kept apart from the rest.
func (a *Audit) Add(safety float64, exact, survived bool) {
	guess := auditSums{guesses: 1, safety: uint64(math.Round(safety * safetyUnit))}
	if survived {
		guess.survived = 1
	}
	sums := &a.estimated
	if exact {
		// The 1 keeps a safety such as 0.7, rounded down, in the bin that starts there.
		sums = &a.bins[min((guess.safety+1)*auditBins/safetyUnit, auditBins-1)]
	}
	sums.merge(guess)
}

// calibration is the finding of an [Audit].
type calibration struct {
	Bins      []bin `json:"bins"`      // guesses with exact odds, in steps of 5 points; empty bins are left out
	All       bin   `json:"all"`       // those bins together
	Estimated bin   `json:"estimated"` // guesses with estimated odds
}

// bin sets the stated safety of some guesses beside their survival.
type bin struct {
	Range    results.Interval `json:"range"` // of stated safety, without its upper end
	Guesses  uint64           `json:"guesses"`
	Survived uint64           `json:"survived"`
	Stated   float64          `json:"stated"`   // the mean stated safety
	Observed float64          `json:"observed"` // the share that survived
	CI95     results.Interval `json:"ci95"`     // Wilson's, of Observed
	Agrees   bool             `json:"agrees"`   // Stated is in CI95; chance alone fails one bin in twenty
}

// calibration states the audit as rates with intervals.
func (a *Audit) calibration() calibration {
	c := calibration{Bins: []bin{}, Estimated: a.estimated.bin(0, 1)}
	var all auditSums
	for i, sums := range &a.bins {
		if sums.guesses > 0 {
			c.Bins = append(c.Bins, sums.bin(float64(i)/auditBins, float64(i+1)/auditBins))
			all.merge(sums)
		}
	}
	c.All = all.bin(0, 1)
	return c
}

func (s auditSums) bin(from, to float64) bin {
	guesses := float64(max(s.guesses, 1))
	stated, interval := float64(s.safety)/guesses/safetyUnit, results.Wilson(s.survived, s.guesses)
	return bin{
		Range: results.Interval{from, to}, Guesses: s.guesses, Survived: s.survived,
		Stated: stated, Observed: float64(s.survived) / guesses, CI95: interval, Agrees: interval.Contains(stated),
	}
}

func (c *calibration) print(e *cli.Env) {
	if c.All.Guesses+c.Estimated.Guesses == 0 {
		e.Printf("\nThere were no guesses to audit.\n")
		return
	}
	rows := [][]string{{"Safety", "Guesses", "Stated", "Survived", "95% interval"}}
	add := func(label string, b bin) {
		row := []string{label, text.Grouped(b.Guesses), phrase.Rate(b.Stated, 0), phrase.Rate(b.Observed, 0), phrase.Interval(b.CI95, 0)}
		if !b.Agrees {
			row = append(row, "outside")
		}
		if b.Guesses > 0 {
			rows = append(rows, row)
		}
	}
	outside := 0
	for _, b := range c.Bins {
		add(fmt.Sprintf("%.0f-%.0f%%", 100*b.Range[0], 100*b.Range[1]), b)
		if !b.Agrees {
			outside++
		}
	}
	add("all exact", c.All)
	add("estimated", c.Estimated)
	e.Printf("\nStated safety against survival:\n%s", text.RightColumns(rows))
	e.Printf("  Bins outside their interval: %d of %d. Chance alone puts about 1 in 20 there.\n", outside, len(c.Bins))
}
