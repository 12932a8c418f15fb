package runreport

import (
	"testing"

	"github.com/sapper/sapper/results"
)

func TestAudit(t *testing.T) {
	var audit Audit
	for i := range 100 {
		audit.Add(0.7, true, i < 70)
		audit.Add(0.5, true, i < 90)
	}
	audit.Add(1, true, true)
	audit.Add(0.5, false, false)
	c := audit.calibration()
	if len(c.Bins) != 3 || c.All.Guesses != 201 || c.All.Survived != 161 || c.Estimated.Guesses != 1 {
		t.Fatalf("got %+v", c)
	}
	if lie := c.Bins[0]; lie.Agrees || lie.Stated != 0.5 || lie.Observed != 0.9 {
		t.Errorf("50%% guesses that survive 90%% of the time: %+v", lie)
	}
	if truth := c.Bins[1]; !truth.Agrees || truth.Range != (results.Interval{0.7, 0.75}) {
		t.Errorf("70%% guesses that survive 70%% of the time: %+v", truth)
	}
}
