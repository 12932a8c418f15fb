package train

import (
	"math"

	"github.com/sapper/sapper/solver/internal/model"
)

// outputScale is about the size of a correction, so that the network being fitted works with numbers near 1.
const outputScale = 0.05

// scaler gives each of a stage's inputs a mean of 0 and a variance of 1.
type scaler struct{ mean, factor []float32 }

func newScaler(examples []*example) *scaler {
	inputs := len(examples[0].rows[0].inputs)
	sums, squares := make([]float64, inputs), make([]float64, inputs)
	for _, e := range examples {
		for i, value := range e.rows[1].inputs {
			sums[i] += float64(value)
			squares[i] += float64(float64(value) * float64(value))
		}
	}
	s, n := &scaler{make([]float32, inputs), make([]float32, inputs)}, float64(len(examples))
	for i := range sums {
		mean := sums[i] / n
		s.mean[i], s.factor[i] = float32(mean), float32(1/math.Sqrt(squares[i]/n-float64(mean*mean)+1e-4))
	}
	return s
}

func (s *scaler) apply(inputs, into []float32) {
	mean, factor, into := s.mean[:len(inputs)], s.factor[:len(inputs)], into[:len(inputs)]
	for i, value := range inputs {
		into[i] = (value - mean[i]) * factor[i]
	}
}

// fold returns a network that gives on raw features what net gives on standardised ones.
func (s *scaler) fold(net *model.Network) *model.Network {
	m := net.Clone()
	first := &m.Layers[0]
	m.Bias *= outputScale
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

// coarsen rounds the first layer of a folded network, which has most of its weights, to eight significant bits. That is far
// finer than a fit can tell, and it halves what the model adds to a compressed download. The biases make up the mean change.
func (s *scaler) coarsen(m *model.Network) {
	const lastKept = 1 << 16 // of a float32's bits
	first := &m.Layers[0]
	for i, weight := range first.Weights {
		first.Weights[i] = math.Float32frombits((math.Float32bits(weight) + lastKept/2) &^ (lastKept - 1))
		input, unit := i/len(first.Biases), i%len(first.Biases)
		first.Biases[unit] -= float32((first.Weights[i] - weight) * s.mean[input])
	}
}

// unfold is the inverse of fold.
func (s *scaler) unfold(net *model.Network) *model.Network {
	m := net.Clone()
	first := &m.Layers[0]
	for i, factor := range s.factor {
		weights := first.Weights[i*len(first.Biases):][:len(first.Biases)]
		for unit := range weights {
			first.Biases[unit] += float32(weights[unit] * s.mean[i])
			weights[unit] /= factor
		}
		m.Bias += float32(m.Direct[i] * s.mean[i])
		m.Direct[i] /= factor * outputScale
	}
	m.Bias /= outputScale
	for unit := range m.Output {
		m.Output[unit] /= outputScale
	}
	return m
}
