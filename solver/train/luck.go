package train

import (
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
)

const luckCount = len(luck{})

// stratumSums gathers what is needed of one stratum.
type stratumSums struct {
	value, formula float64
	// The normal equations of siblings' differences in value against their differences in luck.
	equations [luckCount][luckCount + 1]float64
}

// calm takes the luck out of every value, and sets every scale. Luck has mean zero whatever the guess, so taking
// off any multiple of it leaves the values' means alone; least squares finds the multiple that leaves least noise.
func calm(examples []example) {
	sums := map[stratum]*stratumSums{}
	for i := range examples {
		e := &examples[i]
		if sums[e.stratum] == nil {
			sums[e.stratum] = &stratumSums{}
		}
		sums[e.stratum].add(e)
	}
	worths := map[stratum]*luck{}
	for s, sum := range sums {
		worths[s] = sum.solve()
	}
	for i := range examples {
		e := &examples[i]
		e.scale = float32(sums[e.stratum].value / sums[e.stratum].formula)
		for j := range e.rows {
			e.rows[j].value -= model.Dot(e.rows[j].luck[:], worths[e.stratum][:])
		}
	}
}

func (s *stratumSums) add(e *example) {
	first := &e.rows[0]
	s.value, s.formula = s.value+float64(first.value), s.formula+float64(guess.Lookahead.Base(&first.features))
	for i := 1; i < len(e.rows); i++ {
		var difference [luckCount + 1]float64
		for j, own := range &e.rows[i].luck {
			difference[j] = float64(own - first.luck[j])
		}
		difference[luckCount] = float64(e.rows[i].value - first.value)
		for j := range s.equations {
			for k := j; k <= luckCount; k++ {
				s.equations[j][k] += float64(difference[j] * difference[k])
			}
		}
	}
}

// solve is Gaussian elimination on the upper triangle. A ridge keeps a small stratum's answer near zero.
func (s *stratumSums) solve() *luck {
	const ridge = 10
	a := &s.equations
	for i := range a {
		a[i][i] += ridge
		for j := i + 1; j < luckCount; j++ {
			for k, factor := j, a[i][j]/a[i][i]; k <= luckCount; k++ {
				a[j][k] -= float64(factor * a[i][k])
			}
		}
	}
	var worth luck
	for i := luckCount - 1; i >= 0; i-- {
		rest := a[i][luckCount]
		for k := i + 1; k < luckCount; k++ {
			rest -= float64(a[i][k] * float64(worth[k]))
		}
		worth[i] = float32(rest / a[i][i])
	}
	return &worth
}
