package train

import (
	"math"

	"github.com/sapper/sapper/solver/internal/features"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
)

// evaluation sets a stage against a rival, on examples that it was not fitted to.
type evaluation struct {
	gain, margin float64 // in the chance of winning, per guess, with half its 95% interval
	explained    float64 // the share of the rival's squared error that the stage removes; the labels' noise is part of it
}

// formulaStage returns a one-ply stage that leaves the fixed formula as it is.
func formulaStage() *guess.Stage {
	return &guess.Stage{Named: model.Named{Network: &model.Network{}}, Depth: features.OnePly}
}

func evaluate(stage, rival *guess.Stage, examples []*example) evaluation {
	var worths, gains, squares, ownLoss, rivalLoss float64
	for _, e := range examples {
		ownValue, ownError := judge(stage, e)
		rivalValue, rivalError := judge(rival, e)
		worth := float64(e.worth)
		gain := worth * (ownValue - rivalValue)
		worths, gains, squares = worths+worth, gains+gain, squares+gain*gain
		ownLoss, rivalLoss = ownLoss+ownError, rivalLoss+rivalError
	}
	return evaluation{gains / worths, 1.96 * math.Sqrt(squares) / worths, 1 - ownLoss/rivalLoss}
}

// judge returns the chance of winning of the sibling that a stage prefers, and the stage's loss.
func judge(stage *guess.Stage, e *example) (chance, loss float64) {
	best, sum := math.Inf(-1), 0.0
	for i := range e.rows {
		r := &e.rows[i]
		value, safety := stage.Value(&r.features), r.features.Safety()
		if score := float64(safety * value); score > best {
			best, chance = score, float64(safety*r.value)
		}
		miss := float64(e.miss(r, value))
		sum, loss = sum+miss, loss+miss*miss
	}
	return chance, loss - sum*sum/float64(len(e.rows))
}
