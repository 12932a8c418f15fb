// Package percent prints probabilities so that rounding never lies: only 0 shows as 0%, and only 1 as 100%.
package percent

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxDecimals is enough to show a risk of one in a billion, with two digits to spare.
const maxDecimals = 9

// points returns p as a percentage, raised by a hair. Odds are often exactly halfway between two printed values, as 13/16
// is, and two sums that should both give 13/16 may differ in the last bit. The hair makes all such values round up.
func points(p float64) float64 { return float64(100*p) + 1e-11 }

// Format returns p with one decimal, such as "12.5%". It adds decimals where one would round to 0% or 100%:
// "0.03%", "99.9998%", and in the end "<0.000000001%" or ">99.999999999%".
func Format(p float64) string { return Decimals(p, 1) }

// Decimals is Format with at least the given number of decimals.
func Decimals(p float64, decimals int) string {
	switch {
	case math.IsNaN(p):
		return "?"
	case p <= 0:
		return "0%"
	case p >= 1:
		return "100%"
	}
	for decimals = min(decimals, maxDecimals); decimals <= maxDecimals; decimals++ {
		text := strconv.FormatFloat(points(p), 'f', decimals, 64)
		if shown, _ := strconv.ParseFloat(text, 64); shown > 0 && shown < 100 {
			return text + "%"
		}
	}
	if p < 0.5 {
		return "<0." + strings.Repeat("0", maxDecimals-1) + "1%"
	}
	return ">99." + strings.Repeat("9", maxDecimals) + "%"
}

// Apart formats two probabilities with as many decimals as it takes to tell them apart, up to four.
func Apart(p, q float64) (string, string) {
	for decimals := 1; decimals <= 4; decimals++ {
		if a, b := Decimals(p, decimals), Decimals(q, decimals); a != b {
			return a, b
		}
	}
	return Format(p), Format(q)
}

// Within writes an estimate and the larger side of its interval, such as "47.1 ±0.3%". It has enough decimals for the
// margin to show, and rounds the margin up.
func Within(p, low, high float64) string {
	margin, decimals := 100*max(high-p, p-low), 1
	for margin*math.Pow10(decimals) < 1 && margin > 0 && decimals < maxDecimals {
		decimals++
	}
	scale := math.Pow10(decimals)
	return fmt.Sprintf("%.*f ±%.*f%%", decimals, points(p), decimals, math.Ceil(max(0, float64(margin*scale)-1e-6))/scale)
}

// Short returns p as a whole percentage of at most three characters, with no sign, to fit in a cell: "0", "<1",
// "1" to "99", ">99" or "100".
func Short(p float64) string {
	switch whole := math.Round(points(p)); {
	case math.IsNaN(p):
		return "?"
	case p <= 0:
		return "0"
	case p >= 1:
		return "100"
	case whole < 1:
		return "<1"
	case whole > 99:
		return ">99"
	default:
		return strconv.Itoa(int(whole))
	}
}
