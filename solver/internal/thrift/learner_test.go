package thrift

import (
	"math"

	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/model"
)

// learner fits a careful network to lessons.
type learner struct {
	network, slope, momentum *carefulNetwork
	backward                 *carefulNetwork // the layers, with each half transposed

	graph                                 graph
	pass                                  pass
	errors, states, active, pairs, inputs []float32 // the first three are slopes of the loss
}

func newLearner(stream *random.Stream) *learner {
	blank := func() *carefulNetwork { return newCarefulNetwork(outputs) }
	l := &learner{network: blank(), slope: blank(), momentum: blank(), backward: blank()}
	for i, matrix := range l.network {
		for j := range matrix {
			if matrix[j] = float32(stream.Float64()-0.5) / 5; i == 0 {
				matrix[j] *= 4
			}
		}
	}
	l.transpose()
	return l
}

func (l *learner) transpose() {
	for layer := 1; layer <= depth; layer++ {
		for i, weight := range l.network[layer] {
			half, row, column := i/(width*width), i/width%width, i%width
			l.backward[layer][(half*width+column)*width+row] = weight
		}
	}
}

// judge runs the network on a lesson, and sets the loss's slope in each output of each node. The loss has two parts,
// which it returns. Each pair of moves adds the logistic loss of their order, times the clicks between them, so that
// the move that takes fewer clicks on average comes to be rated higher. Each fate adds a squared error.
func (l *learner) judge(e *lesson) (orderLoss, fateLoss float64) {
	const fateWeight, fateTarget = 0.05, 3
	e.unpack(&l.graph)
	ratings := l.pass.rate(l.network, &l.graph)
	l.errors = zeroed(l.errors, len(e.fates)*outputs)
	for better := range ratings {
		for worse := range ratings {
			if saved := float64(e.clicks[worse] - e.clicks[better]); saved > 0 {
				odds := math.Exp(float64(ratings[worse] - ratings[better]))
				pull := float32(saved * odds / (1 + odds))
				l.errors[better*outputs+rating] -= pull
				l.errors[worse*outputs+rating] += pull
				orderLoss += saved * math.Log1p(odds)
			}
		}
	}
	for i, fate := range e.fates {
		for output := chorded; output <= flagged; output++ {
			miss := model.Dot(rowOf(l.network[depth+1], output), rowOf(l.pass.active[depth], i))
			if fate&(1<<output) != 0 {
				miss -= fateTarget
			}
			l.errors[i*outputs+output] = fateWeight * miss
			fateLoss += float64(fateWeight * miss * miss / 2)
		}
	}
	return orderLoss, fateLoss
}

// addSlope follows judge, and carries the errors back through the network.
func (l *learner) addSlope(e *lesson) {
	g, p := &l.graph, &l.pass
	l.states = zeroed(l.states, len(g.inputs)*width)
	for i := range e.fates {
		model.AddProduct(rowOf(l.states, i), l.errors[i*outputs:][:outputs], l.network[depth+1])
	}
	model.Gate(l.states[:len(p.active[depth])], p.active[depth])
	addOuterProducts(l.slope[depth+1], l.errors, p.active[depth])
	for layer := depth; layer > 0; layer-- {
		addOuterProducts(l.slope[layer], p.pairs[layer-1], l.states)
		// Links go both ways, so the way back is a convolution too.
		l.active = zeroed(l.active, len(p.active[layer-1]))
		l.pairs = g.convolve(l.active, l.states, l.backward[layer], l.pairs)
		model.Gate(l.active, p.active[layer-1])
		model.AddProduct(l.states[:len(l.active)], []float32{1}, l.active)
	}
	l.inputs = l.inputs[:0]
	for i := range g.inputs {
		l.inputs = append(l.inputs, g.inputs[i][:]...)
	}
	addOuterProducts(l.slope[0], l.inputs, l.states)
}

// addOuterProducts adds to sums the transpose of left, times as many rows of right as left has.
func addOuterProducts(sums, left, right []float32) {
	columns := len(sums) / width
	column := make([]float32, len(left)/columns)
	for i := range columns {
		for row := range column {
			column[row] = left[row*columns+i]
		}
		model.AddProduct(rowOf(sums, i), column, right)
	}
}

// step moves the network against the slope, and clears that. It is the optimiser called Muon: momentum, with each
// matrix's step made orthogonal, so that it learns as fast in the rare directions as in the common ones.
func (l *learner) step(rate float32) {
	const inertia, decay, limit = 0.9, 0.1, math.MaxInt8 * weightStep
	for i, slope := range l.slope {
		weights, momentum := l.network[i], l.momentum[i]
		for j := range slope {
			momentum[j] = inertia*momentum[j] + slope[j]
			slope[j] += inertia * momentum[j]
		}
		orthogonalise(slope)
		for j := range slope {
			weights[j] = max(-limit, min(weights[j]-rate*(slope[j]+decay*weights[j]), limit))
		}
		clear(slope)
	}
	l.transpose()
}

// orthogonalise brings all the singular values of a matrix near to 1, by Newton-Schulz iteration.
func orthogonalise(matrix []float32) {
	norm := float32(math.Sqrt(float64(model.Dot(matrix, matrix))))
	for i := range matrix {
		matrix[i] /= norm
	}
	for range 5 {
		var gram, factor [width * width]float32
		addOuterProducts(gram[:], matrix, matrix)
		addOuterProducts(factor[:], gram[:], gram[:])
		for i := range factor {
			if factor[i] = 2.0315*factor[i] - 4.775*gram[i]; i/width == i%width {
				factor[i] += 3.4445
			}
		}
		for row := range len(matrix) / width {
			var product [width]float32
			model.AddProduct(product[:], rowOf(matrix, row), factor[:])
			copy(rowOf(matrix, row), product[:])
		}
	}
}
