package train

import "slices"

// A loss turns the values that a network gives an example's rows, which are their scores given that they are safe, into
// the loss's slope in each. Only the order of the rows decides a move, so no loss heeds what all the scores have in common.
type loss func(e *example, values []float32)

// valueErrors is the one-ply stage's loss. A guess's predicted chance of winning is scale × safety × value, and its target
// is that chance given that it is safe. The loss is the squared error of each guess's difference from the mean of its group.
func valueErrors(e *example, values []float32) {
	var mean float32
	for i, value := range values {
		values[i] = e.miss(&e.rows[i], value)
		mean += values[i] / float32(len(values))
	}
	for i := range values {
		values[i] = (values[i] - mean) * e.weight * e.scale * e.rows[i].safety
	}
}

// miss returns how far a row's predicted chance of winning is above its target, given its value.
func (e *example) miss(r *row, value float32) float32 {
	return float32(r.safety * (float32(e.scale*value) - r.target))
}

// choiceErrors is the static stage's loss: the cross-entropy between the targets and the softmax of the scores. So a cell
// that trails the leader by a given gap has about the same chance of being the best in any position, and the network
// spends nothing on telling one poor cell from another.
func choiceErrors(e *example, values []float32) {
	const temperature = 0.01
	for i := range values {
		values[i] *= e.rows[i].safety
	}
	for i, chance := range softmax(values, temperature) {
		values[i] = (chance - e.rows[i].target) * e.weight * e.rows[i].safety
	}
}

// softmax replaces scores by chances that add up to 1, and that fall by about a factor of e for each step of the
// temperature. It takes (1 - x/16)^-16 for e^x, which has the same bits on every platform.
func softmax(scores []float32, temperature float32) []float32 {
	if len(scores) == 0 {
		return nil
	}
	var total float32
	best := slices.Max(scores)
	for i, score := range scores {
		power := 1 / min(2, 1+(best-score)/(16*temperature))
		for range 4 {
			power = float32(power * power)
		}
		scores[i], total = power, total+power
	}
	for i := range scores {
		scores[i] /= total
	}
	return scores
}
