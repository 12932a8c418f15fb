package train

import (
	"math"

	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
)

// evaluation sets a network against the formula on examples that it was not fitted to.
type evaluation struct {
	gain, margin float64 // in the chance of winning, per guess, with half its 95% interval
	explained    float64 // the share of the formula's squared error that the network removes
}

func evaluate(sieve guess.Sieve, net *model.Network, examples []*example) evaluation {
	var weights, gains, squares, netLoss, formulaLoss float64
	for _, e := range examples {
		netValue, netError := judge(sieve, net, e)
		formulaValue, formulaError := judge(sieve, &model.Network{}, e)
		weight := float64(e.weight)
		gain := weight * (netValue - formulaValue)
		weights, gains, squares = weights+weight, gains+gain, squares+gain*gain
		netLoss, formulaLoss = netLoss+weight*netError, formulaLoss+weight*formulaError
	}
	return evaluation{gains / weights, 1.96 * math.Sqrt(squares) / weights, 1 - netLoss/formulaLoss}
}

// judge returns the rollout's result for the sibling that a network prefers, and the network's loss.
func judge(sieve guess.Sieve, net *model.Network, e *example) (result, loss float64) {
	best, sum := math.Inf(-1), 0.0
	for i := range e.rows {
		r := &e.rows[i]
		value, safety := sieve.Base(&r.features)+net.Apply(sieve.Inputs(&r.features)), r.features.Safety()
		if score := float64(safety * value); score > best {
			best, result = score, float64(safety*r.value)
		}
		miss := float64(e.miss(r, value))
		sum, loss = sum+miss, loss+miss*miss
	}
	return result, loss - sum*sum/float64(len(e.rows))
}
