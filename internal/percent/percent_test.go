package percent

import (
	"math"
	"testing"
)

func TestOnlyCertaintyShowsAsCertain(t *testing.T) {
	for _, c := range []struct {
		p           float64
		long, short string
	}{
		{0, "0%", "0"},
		{5e-324, "<0.000000001%", "<1"},
		{1e-9, "0.0000001%", "<1"},
		{0.0003, "0.03%", "<1"},
		{0.125, "12.5%", "13"},
		{0.5, "50.0%", "50"},
		{0.994, "99.4%", "99"},
		{0.9996, "99.96%", ">99"},
		{1 - 1e-9, "99.9999999%", ">99"},
		{math.Nextafter(1, 0), ">99.999999999%", ">99"},
		{1, "100%", "100"},
		{math.NaN(), "?", "?"},
	} {
		if long, short := Format(c.p), Short(c.p); long != c.long || short != c.short {
			t.Errorf("%v shows as %q and %q, want %q and %q", c.p, long, short, c.long, c.short)
		}
	}
}

func TestApart(t *testing.T) {
	if a, b := Apart(0.80731, 0.80749); a != "80.73%" || b != "80.75%" {
		t.Errorf("close values show as %s and %s", a, b)
	}
	if a, b := Apart(0.25, 0.25); a != "25.0%" || b != a {
		t.Errorf("equal values show as %s and %s", a, b)
	}
}

func TestEqualOddsRoundAlike(t *testing.T) {
	for _, p := range []float64{13.0 / 16, 0.8125 + 1e-15, 0.8125 - 1e-15} {
		if a, b := Apart(p, 13.0/16); a != "81.3%" || b != a {
			t.Errorf("%v and 13/16 show as %s and %s", p, a, b)
		}
	}
	if a, b := Short(0.125-1e-15), Short(0.125); a != b {
		t.Errorf("an eighth shows as both %s and %s", a, b)
	}
}

func TestWithinShowsTheMarginAndRoundsItUp(t *testing.T) {
	for want, e := range map[string][3]float64{
		"47.1 ±0.3%":  {0.471, 0.468, 0.474},
		"47.1 ±0.4%":  {0.471, 0.4679, 0.4741},
		"0.62 ±0.04%": {0.0062, 0.0058, 0.0066},
		"100.0 ±1.0%": {1, 0.99, 1},
	} {
		if got := Within(e[0], e[1], e[2]); got != want {
			t.Errorf("%v is %q, want %q", e, got, want)
		}
	}
}
