package plot

import (
	"math"
	"strconv"
)

// Axis describes one direction of a chart.
type Axis struct {
	Title    string
	Unit     string  // follows each tick's number, such as "%"
	Log      bool    // for horizontal axes; values that are not positive are left out
	Whole    bool    // ticks fall on whole numbers only
	Min, Max float64 // the range; when they are equal, it is fitted to the data

	Label func(float64) string // if not nil, it writes the ticks, as for dates
}

// extent is the smallest range that holds some values.
type extent struct {
	low, high float64
	used      bool
}

func (e *extent) include(values ...float64) {
	for _, v := range values {
		switch {
		case !finite(v):
		case e.used:
			e.low, e.high = min(e.low, v), max(e.high, v)
		default:
			*e = extent{v, v, true}
		}
	}
}

// scale maps the values of an axis to pixels.
type scale struct {
	Axis
	from, to float64 // the pixels of Min and Max
}

// fit returns the axis's scale, leaving the given share of the data's range free at each end.
func (a Axis) fit(data extent, margin, from, to float64) scale {
	if a.Min < a.Max {
		return scale{a, from, to}
	}
	if !data.used {
		data.include(1)
	}
	low, high := a.straighten(data.low), a.straighten(data.high)
	pad := (high - low) * margin
	if high-low <= 1e-9*math.Abs(high) {
		pad = max(1, math.Abs(high)/100)
	}
	a.Min, a.Max = low-pad, high+pad
	if a.Unit == "%" && 0 <= data.low && data.high <= 100 { // a share has no margin beyond its bounds
		a.Min, a.Max = max(a.Min, 0), min(a.Max, 100)
	}
	if a.Log {
		a.Min, a.Max = math.Pow(10, a.Min), math.Pow(10, a.Max)
	}
	return scale{a, from, to}
}

func (a Axis) straighten(v float64) float64 {
	if a.Log {
		return math.Log10(v)
	}
	return v
}

// pixel returns the place of v, or the nearer end if v is out of range.
func (s scale) pixel(v float64) float64 {
	low, high := s.straighten(s.Min), s.straighten(s.Max)
	return s.from + (s.to-s.from)*min(max((s.straighten(v)-low)/(high-low), 0), 1)
}

// ticks returns about the given number of round values within the range.
func (s scale) ticks(count int) []float64 {
	if s.Log && s.Max > 10*s.Min {
		return s.logTicks()
	}
	if s.Label != nil { // no date is rounder than another, so the ticks only need room
		ticks := make([]float64, count)
		for i := range ticks {
			ticks[i] = s.Min + (float64(i)+0.5)*(s.Max-s.Min)/float64(count)
		}
		return ticks
	}
	step := roundStep((s.Max - s.Min) / float64(count))
	if s.Whole {
		step = max(step, 1)
	}
	var ticks []float64
	first, last := math.Ceil(s.Min/step-1e-9), math.Floor(s.Max/step+1e-9)
	for i := range int(last-first) + 1 {
		ticks = append(ticks, (first+float64(i))*step)
	}
	return ticks
}

func (s scale) logTicks() (ticks []float64) {
	multiples := []float64{1}
	if s.Max < 3000*s.Min {
		multiples = []float64{1, 2, 5}
	}
	for power := int(math.Floor(math.Log10(s.Min))); math.Pow10(power) <= s.Max; power++ {
		for _, multiple := range multiples {
			if v := multiple * math.Pow10(power); s.Min <= v && v <= s.Max {
				ticks = append(ticks, v)
			}
		}
	}
	return ticks
}

// roundStep returns the step of 1, 2 or 5 times a power of ten that is nearest to rough.
func roundStep(rough float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	switch lead := rough / power; {
	case lead < 1.5:
		return power
	case lead < 3.2:
		return 2 * power
	case lead < 7:
		return 5 * power
	}
	return 10 * power
}

// label writes a tick's value briefly: 0.25, 40%, 200k, 1.5M.
func (a Axis) label(v float64) string {
	if a.Label != nil {
		return a.Label(v)
	}
	suffix := ""
	switch size := math.Abs(v); {
	case size == 0:
		v = 0 // not -0
	case size >= 1e6:
		v, suffix = v/1e6, "M"
	case size >= 1e4:
		v, suffix = v/1e3, "k"
	}
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 10, 64), 64) // 0.30000000000000004 is 0.3
	return strconv.FormatFloat(v, 'f', -1, 64) + suffix + a.Unit
}
