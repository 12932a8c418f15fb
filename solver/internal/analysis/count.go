package analysis

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

const (
	tallyWork  = 1 << 19 // the largest solution that is counted again in whole numbers
	tallyBits  = 3300    // and the largest count, about a thousand digits
	sureFloats = 1e11    // below this, rounding errors come nowhere near one layout
)

// Layouts returns the number of layouts in decimal. A count that is rounded or estimated has an exponent. An
// estimate has one figure, and is "" if it is not reliable. There is none without a mine total.
func (s *Survey) Layouts() string {
	if !s.position.TotalKnown() {
		return ""
	}
	if !s.Odds.Exact {
		logarithm, reliable := s.Odds.EstimatedLayouts()
		if !reliable {
			return ""
		}
		power, fraction := math.Modf(max(0, logarithm))
		return fmt.Sprintf("%.0fe%.0f", min(9, math.Pow(10, fraction)), power)
	}
	switch count := s.Odds.Layouts(); {
	case count.Float64() < sureFloats:
		return strconv.FormatFloat(count.Float64(), 'f', 0, 64)
	case count.Bits() < tallyBits && s.Odds.Work() < min(s.scaled(tallyWork), s.sideLimit()):
		return s.Odds.Tally().String()
	default:
		return scientific(count.Big())
	}
}

// scientific writes a count to twelve figures. It divides by a power of ten first, since [big.Float.Text] would
// write out every digit.
func scientific(count *big.Float) string {
	const precision = 128
	power := int(float64(count.MantExp(nil)) * math.Log10(2))
	scaled, ten := new(big.Float).SetPrec(precision).Set(count), big.NewFloat(10).SetPrec(precision)
	for rest := power; rest > 0; rest /= 2 {
		if rest%2 == 1 {
			scaled.Quo(scaled, ten)
		}
		ten.Mul(ten, ten)
	}
	figures, exponent, _ := strings.Cut(scaled.Text('e', 11), "e")
	extra, _ := strconv.Atoi(exponent)
	return figures + "e" + strconv.Itoa(power+extra)
}
