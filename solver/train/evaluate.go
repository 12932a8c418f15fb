package train

import (
	"math"

	"github.com/sapper/sapper/solver/internal/model"
)

// evaluation sets a model against the formula on examples that it was not fitted to.
type evaluation struct {
	gain, margin float64 // in the chance of winning, per guess, with half its 95% interval
	explained    float64 // the share of the formula's squared error that the model removes
}

func evaluate(m *model.Model, examples []*example) evaluation {
	var weights, gains, squares, modelLoss, formulaLoss float64
	for _, e := range examples {
		modelValue, modelError := judge(m, e)
		formulaValue, formulaError := judge(&model.Model{}, e)
		weight := float64(e.weight)
		gain := float64(weight * (modelValue - formulaValue))
		weights, gains, squares = weights+weight, gains+gain, squares+gain*gain
		modelLoss, formulaLoss = modelLoss+weight*modelError, formulaLoss+weight*formulaError
	}
	return evaluation{gains / weights, 1.96 * math.Sqrt(squares) / weights, 1 - modelLoss/formulaLoss}
}

// judge returns the rollout's result for the sibling that a model prefers, and the model's loss.
func judge(m *model.Model, e *example) (value, loss float64) {
	best, sum := math.Inf(-1), 0.0
	for i := range e.rows {
		r := &e.rows[i]
		output, safety := m.Apply(r.features[:]), r.features.Safety()
		if score := float64(safety * (r.features.Formula() + output)); score > best {
			best, value = score, float64(safety*r.value)
		}
		miss := float64(e.miss(r, output))
		sum, loss = sum+miss, loss+miss*miss
	}
	return value, loss - sum*sum/float64(len(e.rows))
}
