package thrift

import (
	"math"

	"github.com/sapper/sapper/solver/internal/model"
)

// inputs counts the features, and one more for a unit's bias.
const inputs = features + 1

// optimiser is Adam, working on whitened inputs. Many features say nearly the same thing, and what there is to learn
// often lies in their small differences, along which plain Adam crawls.
type optimiser struct {
	steps      int
	covariance [inputs][inputs]float64 // a running mean, over the slopes of each unit's weights
	root       [inputs][inputs]float64 // its Cholesky factor
	moments    []moments               // for each parameter
}

// moments are Adam's running means of a slope and of its square.
type moments struct{ mean, square float64 }

// columns returns the weights into each unit, and last those into the output.
func columns(n *model.Network) [][inputs]*float32 {
	layer := &n.Layers[0]
	units := len(layer.Biases)
	all := make([][inputs]*float32, units+1)
	for i := range features {
		for unit := range units {
			all[unit][i], all[unit][features] = &layer.Weights[i*units+unit], &layer.Biases[unit]
		}
		all[units][i] = &n.Direct[i]
	}
	all[units][features] = new(float32) // the output's bias changes no choice
	return all
}

func (o *optimiser) step(n, slope *model.Network, rate float64) {
	weights, slopes := columns(n), columns(slope)
	if o.steps == 0 {
		o.moments = make([]moments, len(weights)*inputs+len(n.Output))
	}
	o.steps++
	o.learnCovariance(slopes)
	next := 0
	adam := func(slope float64) float64 {
		m := &o.moments[next]
		next++
		m.mean += (slope - m.mean) / 10
		m.square += (slope*slope - m.square) / float64(min(o.steps, 300))
		return rate * m.mean / (math.Sqrt(m.square) + 1e-6)
	}
	for unit, column := range slopes {
		// Divide by the root, take Adam's step there, and divide that by the root's transpose.
		var white, change [inputs]float64
		for i := range inputs {
			white[i] = float64(*column[i])
			for k := range i {
				white[i] -= o.root[i][k] * white[k]
			}
			white[i] /= o.root[i][i]
		}
		for i := inputs - 1; i >= 0; i-- {
			change[i] = adam(white[i])
			for k := i + 1; k < inputs; k++ {
				change[i] -= o.root[k][i] * change[k]
			}
			change[i] /= o.root[i][i]
			*weights[unit][i] += float32(change[i])
		}
	}
	for unit := range n.Output {
		n.Output[unit] += float32(adam(float64(slope.Output[unit])))
	}
}

func (o *optimiser) learnCovariance(slopes [][inputs]*float32) {
	const ridge = 0.02 // keeps a direction in which the inputs never vary from getting huge steps
	var scale float64
	for i := range inputs {
		for j := range i + 1 {
			var sum float64
			for _, column := range slopes {
				sum += float64(*column[i] * *column[j])
			}
			o.covariance[i][j] += (sum - o.covariance[i][j]) / float64(min(o.steps, 500))
		}
		scale += o.covariance[i][i] / inputs
	}
	for i := range inputs {
		for j := range i + 1 {
			rest := o.covariance[i][j] / scale
			for k := range j {
				rest -= o.root[i][k] * o.root[j][k]
			}
			if j < i {
				o.root[i][j] = rest / o.root[j][j]
			} else {
				o.root[i][i] = math.Sqrt(rest + ridge)
			}
		}
	}
}
