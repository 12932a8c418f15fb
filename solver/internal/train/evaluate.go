package train

import (
	"math"

	"github.com/sapper/sapper/solver/internal/model"
)

// evaluation sets a one-ply network against the model that played, on examples that it was not fitted to.
type evaluation struct {
	gain, margin float64 // in the chance of winning, per guess, with half its 95% interval
	explained    float64 // the share of the player's squared error that the network removes; the labels' noise is part of it
}

func evaluate(net *model.Network, examples []*example) evaluation {
	var worths, gains, squares, ownLoss, rivalLoss float64
	for _, e := range examples {
		ownChance, ownError := judge(e, func(r *row) float32 { return r.base + net.Apply(r.inputs) })
		rivalChance, rivalError := judge(e, func(r *row) float32 { return r.played })
		worth := float64(e.worth)
		gain := worth * (ownChance - rivalChance)
		worths, gains, squares = worths+worth, gains+gain, squares+gain*gain
		ownLoss, rivalLoss = ownLoss+ownError, rivalLoss+rivalError
	}
	return evaluation{gains / worths, 1.96 * math.Sqrt(squares) / worths, 1 - ownLoss/rivalLoss}
}

// judge returns the labelled chance of winning of the guess that some values prefer, and their squared error.
func judge(e *example, valueOf func(*row) float32) (chance, loss float64) {
	best, sum := math.Inf(-1), 0.0
	for i := range e.rows {
		r := &e.rows[i]
		value := valueOf(r)
		if score := float64(r.safety * value); score > best {
			best, chance = score, float64(r.safety*r.label)
		}
		miss := float64(r.safety * (e.scale*value - r.label))
		sum, loss = sum+miss, loss+miss*miss
	}
	return chance, loss - sum*sum/float64(len(e.rows))
}
