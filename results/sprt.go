package results

import "errors"

// SPRTBound is the log-likelihood ratio at which an [SPRT] stops, on either side of zero: Wald's
// ln(0.95/0.05), for error rates of 5%.
const SPRTBound = 2.9444389791664403

// SPRT is a sequential probability ratio test of whether B's win rate exceeds A's by High, or only by Low.
// Both are fractions: 0.002 is a fifth of a point.
//
// Call Judge after each board, in board order, and stop at the first decision. A true difference of Low or less
// then passes at most about 5% of the time, and one of High or more fails as rarely. In between it may do either.
type SPRT struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Decision is where an [SPRT] stands.
type Decision string

// The decisions.
const (
	Passed       Decision = "pass"         // B is better by High, rather than by Low
	Failed       Decision = "fail"         // B is no better than Low, rather than better by High
	Inconclusive Decision = "inconclusive" // it takes more games
)

// Evidence is the state of an [SPRT].
type Evidence struct {
	SPRT
	LLR      float64  `json:"llr"`      // the log-likelihood ratio of High to Low
	Adjusted bool     `json:"adjusted"` // whether it is of luck-adjusted results, as it is wherever they are unbiased
	Decision Decision `json:"decision"`
}

// Check reports why the bounds make no test.
func (s SPRT) Check() error {
	switch {
	case !(-1 < s.Low && s.High < 1):
		return errors.New("the bounds must lie within 100 points of zero")
	case s.Low >= s.High:
		return errors.New("the low bound must be less than the high one")
	}
	return nil
}

// Judge weighs a match's second run against its first.
func (s SPRT) Judge(m *Match) Evidence {
	e := Evidence{SPRT: s, Adjusted: m.adjustable(), Decision: Inconclusive}
	differences := m.pairs[0].sample(e.Adjusted)
	e.LLR = s.llr(differences.games, differences.mean(), differences.variance())
	switch {
	case e.LLR >= SPRTBound:
		e.Decision = Passed
	case e.LLR <= -SPRTBound:
		e.Decision = Failed
	}
	return e
}

// llr is the normal approximation.
func (s SPRT) llr(games, mean, variance float64) float64 {
	// Solvers that are d apart split at least that share of the games. Without this floor, a long wait for the
	// first split would shrink the variance and end the test too soon.
	variance = max(variance, s.High, -s.Low)
	return games * (s.High - s.Low) * (mean + mean - s.Low - s.High) / (2 * variance)
}
