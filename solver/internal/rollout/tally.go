package rollout

import (
	"math"

	"github.com/sapper/sapper/internal/percent"
)

// Tally adds up the rollouts of some rival cells, which were all played on the same layouts. Setting Layouts to 0 empties it.
type Tally struct {
	Layouts  int
	sums     []float64
	products []float64 // the sum of the products of each pair's results, a row for each cell
}

// Estimate is a chance of winning, or the difference between two, with its 95% interval.
type Estimate struct {
	Value, Low, High float64
	Rollouts         int // how many games were played on from the move; 0 if Value is exact
}

// String returns the estimate as "47.1 ±0.3%", or as "47.10%" if it is exact.
func (e Estimate) String() string {
	if e.Rollouts == 0 {
		return percent.Decimals(e.Value, 2)
	}
	return percent.Within(e.Value, e.Low, e.High)
}

// deviations95 is how many standard deviations a 95% interval reaches to each side.
const deviations95 = 1.96

// Add counts each cell's result on one more layout.
func (t *Tally) Add(results []float64) {
	n := len(results)
	if t.Layouts == 0 {
		t.sums, t.products = append(t.sums[:0], make([]float64, n)...), append(t.products[:0], make([]float64, n*n)...)
	}
	t.Layouts++
	for i, result := range results {
		t.sums[i] += result
		for j, other := range results {
			t.products[i*n+j] += float64(result * other)
		}
	}
}

// Win estimates the chance of winning by opening the cell with index i. The tally must have a layout.
func (t *Tally) Win(i int) Estimate {
	e := t.estimate(t.sums[i], t.product(i, i), i)
	e.Low, e.High = max(0, e.Low), min(1, e.High)
	return e
}

// Lead estimates by how much cell i wins more often than cell j. Since both were played on the same layouts, its interval
// is narrower than those of Win suggest.
func (t *Tally) Lead(i, j int) Estimate {
	if i == j {
		return Estimate{Rollouts: t.Layouts}
	}
	return t.estimate(t.sums[i]-t.sums[j], t.product(i, i)+t.product(j, j)-float64(2*t.product(i, j)), i)
}

func (t *Tally) product(i, j int) float64 { return t.products[i*len(t.sums)+j] }

// estimate makes a normal interval. A few rollouts can all miss a rare turn of events, and would then claim too much
// precision, so it adds the spread of one game that is simply won or lost.
func (t *Tally) estimate(sum, squares float64, cell int) Estimate {
	n := float64(t.Layouts)
	mean, rate := sum/n, (t.sums[cell]+0.5)/(n+1)
	spread := max(0, squares-float64(mean*sum)) + float64(rate*(1-rate))
	margin := float64(deviations95 * math.Sqrt(spread/(n*max(n-1, 0.25))))
	return Estimate{mean, mean - margin, mean + margin, t.Layouts}
}
