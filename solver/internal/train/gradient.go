package train

import (
	"github.com/sapper/sapper/solver/internal/model"
)

// chunkRows is how many rows go through the network together, few enough to stay in the cache.
const chunkRows = 64

// backprop sums the gradient of a loss over examples.
type backprop struct {
	net      *model.Network // reads standardised features
	scaler   *scaler
	loss     loss
	gradient *model.Network

	rows     int
	errors   [chunkRows]float32 // the loss's slope in each row's output
	values   [][]float32        // the inputs and then each layer's units, row after row
	slopes   [][]float32        // the loss's slope in each layer's units, likewise
	backward [][]float32        // each layer's weights, transposed
	column   [chunkRows]float32
}

func newBackprop(net *model.Network, s *scaler, loss loss) *backprop {
	b := &backprop{net: net, scaler: s, loss: loss, gradient: net.Clone(), values: [][]float32{make([]float32, chunkRows*len(net.Direct))}}
	for _, l := range net.Layers {
		b.values = append(b.values, make([]float32, chunkRows*len(l.Biases)))
		b.slopes = append(b.slopes, make([]float32, chunkRows*len(l.Biases)))
		b.backward = append(b.backward, make([]float32, len(l.Weights)))
	}
	return b
}

// sum sets the gradient to that of some examples.
func (b *backprop) sum(examples []*example) {
	for _, array := range b.gradient.Parameters() {
		clear(array)
	}
	for i := 1; i < len(b.net.Layers); i++ {
		l := &b.net.Layers[i]
		width, inputs := len(l.Biases), len(l.Weights)/len(l.Biases)
		for input := range inputs {
			for unit, weight := range l.Weights[input*width:][:width] {
				b.backward[i][unit*inputs+input] = weight
			}
		}
	}
	for _, e := range examples {
		if b.rows+len(e.rows) > chunkRows {
			b.flush()
		}
		b.forward(e)
	}
	b.flush()
}

func rowOf(matrix []float32, row int) []float32 {
	width := len(matrix) / chunkRows
	return matrix[row*width:][:width]
}

func (b *backprop) forward(e *example) {
	errors := b.errors[b.rows:][:len(e.rows)]
	for i := range e.rows {
		inputs := rowOf(b.values[0], b.rows+i)
		b.scaler.apply(e.rows[i].inputs, inputs)
		units := inputs
		for j := range b.net.Layers {
			units = b.net.Layers[j].Apply(units, rowOf(b.values[j+1], b.rows+i))
		}
		errors[i] = e.rows[i].base + float32(outputScale*(b.net.Bias+model.Dot(b.net.Direct, inputs)+model.Dot(b.net.Output, units)))
	}
	b.loss(e, errors)
	b.rows += len(e.rows)
}

// flush carries the chunk's errors back through the network.
func (b *backprop) flush() {
	last := len(b.net.Layers) - 1
	errors := b.errors[:b.rows]
	model.AddProduct(b.gradient.Output, errors, b.values[last+1])
	for row, err := range errors {
		slopes := rowOf(b.slopes[last], row)
		clear(slopes)
		model.AddProduct(slopes, []float32{err}, b.net.Output)
		model.Gate(slopes, rowOf(b.values[last+1], row))
		for i := last; i > 0; i-- {
			earlier := rowOf(b.slopes[i-1], row)
			clear(earlier)
			model.AddProduct(earlier, rowOf(b.slopes[i], row), b.backward[i])
			model.Gate(earlier, rowOf(b.values[i], row))
		}
	}
	column := b.column[:b.rows]
	for i, l := range b.gradient.Layers {
		width, inputs := len(l.Biases), len(l.Weights)/len(l.Biases)
		for input := range inputs {
			for row := range column {
				column[row] = b.values[i][row*inputs+input]
			}
			model.AddProduct(l.Weights[input*width:][:width], column, b.slopes[i])
			if i == 0 {
				b.gradient.Direct[input] += model.Dot(column, errors)
			}
		}
		for row := range column {
			column[row] = 1
		}
		model.AddProduct(l.Biases, column, b.slopes[i])
	}
	b.rows = 0
}
