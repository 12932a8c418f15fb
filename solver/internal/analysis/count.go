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

// Layouts returns the number of layouts in decimal. A count that is rounded or estimated has an exponent.
func (s *Survey) Layouts() string {
	if !s.Odds.Exact {
		power, fraction := math.Modf(max(0, s.entropy()) / math.Ln10)
		return fmt.Sprintf("%de%d", int(math.Pow(10, fraction)), int(power))
	}
	switch count := s.Odds.Layouts(); {
	case count.Float64() < sureFloats:
		return strconv.FormatFloat(count.Float64(), 'f', 0, 64)
	case count.Bits() < tallyBits && s.Odds.Work() < s.scaled(tallyWork):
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

// entropy estimates the logarithm of the layout count from the risks, by Bethe's approximation: the cells'
// entropies, less what each number says about its own cells.
func (s *Survey) entropy() (total float64) {
	b, variance := &s.Board, 0.0
	for c := range b.UnknownCells {
		risk := s.Odds.Risk(c)
		total += coinEntropy(risk)
		if s.Odds.BoxOf(c) < 0 {
			variance += risk * (1 - risk)
		}
	}
	var risks []float64
	for _, number := range b.Numbers(nil) {
		t := b.Tiles[number]
		risks = risks[:0]
		for ring := t.Unknown(); ring != 0; ring &= ring - 1 {
			risk := s.Odds.Risk(b.Neighbour(int(number), ring))
			risks = append(risks, risk)
			total -= coinEntropy(risk)
		}
		total += jointEntropy(risks, t.Need())
	}
	return total - math.Log(1+2*math.Pi*variance)/2 // only one mine total counts
}

func coinEntropy(p float64) float64 {
	if p <= 0 || p >= 1 {
		return 0
	}
	return -p*math.Log(p) - (1-p)*math.Log1p(-p)
}

// jointEntropy returns the entropy of some cells that hold a given number of mines, each with about its risk. It
// weighs each cell's mine, and corrects the weights until they give those risks.
func jointEntropy(risks []float64, mines int) (entropy float64) {
	const rounds, doubt = 3, 1e-6
	var weights [8]float64
	ways := func(without int) (byMines [9]float64) {
		byMines[0] = 1
		for i := range risks {
			for k := mines; k > 0 && i != without; k-- {
				byMines[k] += byMines[k-1] * weights[i]
			}
		}
		return byMines
	}
	for round := range rounds + 1 {
		for i, risk := range risks {
			if weights[i] = (risk + doubt) / (1 - risk + doubt); round > 0 {
				others := ways(i)
				weights[i] *= others[mines] / others[mines-1]
			}
		}
	}
	all := ways(-1)[mines]
	for i := range risks {
		entropy -= weights[i] * ways(i)[mines-1] / all * math.Log(weights[i])
	}
	return entropy + math.Log(all)
}
