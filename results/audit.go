package results

import "math"

const (
	auditBins  = 20
	safetyUnit = 1 << 24 // a safety of 1, in the audit's fixed point
)

// Audit checks stated odds against what happened: guesses called p% safe should survive p% of the time. It
// holds only integers, like a [Tally]. The zero Audit is empty.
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
	guess := auditSums{guesses: 1, safety: uint64(math.Round(clamp(safety) * safetyUnit))}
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

// Merge counts all the guesses of another audit.
func (a *Audit) Merge(other *Audit) {
	for i, sums := range &other.bins {
		a.bins[i].merge(sums)
	}
	a.estimated.merge(other.estimated)
}

// Calibration is the finding of an [Audit].
type Calibration struct {
	Bins      []Bin `json:"bins"`      // guesses with exact odds, in steps of 5 points; empty bins are left out
	All       Bin   `json:"all"`       // those bins together
	Estimated Bin   `json:"estimated"` // guesses with estimated odds
}

// Bin sets the stated safety of some guesses beside their survival.
type Bin struct {
	Range    Interval `json:"range"` // of stated safety, without its upper end
	Guesses  uint64   `json:"guesses"`
	Survived uint64   `json:"survived"`
	Stated   float64  `json:"stated"`   // the mean stated safety
	Observed float64  `json:"observed"` // the share that survived
	CI95     Interval `json:"ci95"`     // Wilson's, of Observed
	Agrees   bool     `json:"agrees"`   // Stated is in CI95; chance alone fails one bin in twenty
}

// Calibration states the audit as rates with intervals.
func (a *Audit) Calibration() Calibration {
	c := Calibration{Bins: []Bin{}, Estimated: a.estimated.bin(0, 1)}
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

func (s auditSums) bin(from, to float64) Bin {
	stated, interval := ratio(s.safety, s.guesses)/safetyUnit, Wilson(s.survived, s.guesses)
	return Bin{
		Range: Interval{from, to}, Guesses: s.guesses, Survived: s.survived,
		Stated: stated, Observed: ratio(s.survived, s.guesses), CI95: interval, Agrees: interval.Contains(stated),
	}
}
