package train

import (
	"math"

	"github.com/sapper/sapper/solver/internal/features"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
)

// outputScale is about the size of a correction, so that the network being fitted works with numbers near 1.
const outputScale = 0.05

// scaler gives each of a stage's inputs a mean of 0 and a variance of 1.
type scaler struct {
	stage        *guess.Stage
	mean, factor []float32
}

func newScaler(stage *guess.Stage, examples []*example) *scaler {
	inputs := len(stage.Inputs)
	sums, squares, scratch := make([]float64, inputs), make([]float64, inputs), make([]float32, inputs)
	for _, e := range examples {
		for i, value := range stage.Gather(&e.rows[1].features, scratch) {
			sums[i] += float64(value)
			squares[i] += float64(float64(value) * float64(value))
		}
	}
	s, n := &scaler{stage, make([]float32, inputs), make([]float32, inputs)}, float64(len(examples))
	for i := range sums {
		mean := sums[i] / n
		s.mean[i], s.factor[i] = float32(mean), float32(1/math.Sqrt(squares[i]/n-float64(mean*mean)+1e-4))
	}
	return s
}

func (s *scaler) apply(x *features.Vector, into []float32) {
	inputs := s.stage.Gather(x, into)
	mean, factor := s.mean[:len(inputs)], s.factor[:len(inputs)]
	for i, value := range inputs {
		inputs[i] = (value - mean[i]) * factor[i]
	}
}

// fold returns a network that gives on raw features what net gives on standardised ones.
func (s *scaler) fold(net *model.Network) *model.Network {
	m := net.Clone()
	first := &m.Layers[0]
	for i, factor := range s.factor {
		weights := first.Weights[i*len(first.Biases):][:len(first.Biases)]
		for unit := range weights {
			weights[unit] *= factor
			first.Biases[unit] -= float32(weights[unit] * s.mean[i])
		}
		m.Direct[i] *= factor * outputScale
		m.Bias -= float32(m.Direct[i] * s.mean[i])
	}
	for unit := range m.Output {
		m.Output[unit] *= outputScale
	}
	return m
}
