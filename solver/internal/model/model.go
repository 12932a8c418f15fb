// Package model is a small neural network that gives the same bits on every platform.
package model

import "slices"

// Block is the multiple of which every hidden layer's width must be, and MaxWidth the most that it may be.
const (
	Block    = 32
	MaxWidth = 256
)

// Model is some hidden layers of rectified units, and one output that reads both the inputs and the last layer.
// The zero Model returns 0. A model is never changed by use, so solvers share it.
type Model struct {
	Layers []Layer
	Direct []float32 // the output's weight on each input
	Output []float32 // and on each unit of the last layer
	Bias   float32
}

// Layer is one hidden layer.
type Layer struct {
	Weights []float32 // a row for each input, a column for each unit
	Biases  []float32
}

// Apply returns the output for some inputs.
func (m *Model) Apply(inputs []float32) float32 {
	var scratch [2][MaxWidth]float32
	values := inputs
	for i := range m.Layers {
		values = m.Layers[i].Apply(values, scratch[i%2][:])
	}
	return m.Bias + Dot(m.Direct, inputs) + Dot(m.Output, values)
}

// Apply returns the layer's units, in the memory of scratch.
func (l *Layer) Apply(inputs, scratch []float32) []float32 {
	units := scratch[:copy(scratch, l.Biases)]
	AddProduct(units, inputs, l.Weights)
	rectify(units)
	return units
}

// Parameters returns every array of the model, in the order of its file.
func (m *Model) Parameters() [][]float32 {
	var arrays [][]float32
	for _, l := range m.Layers {
		arrays = append(arrays, l.Weights, l.Biases)
	}
	return append(arrays, m.Direct, m.Output)
}

// New returns a model of the given shape, with at least one hidden layer, whose parameters are all zero.
func New(inputs int, widths []int) *Model {
	m := &Model{Direct: make([]float32, inputs)}
	for _, width := range widths {
		m.Layers = append(m.Layers, Layer{make([]float32, inputs*width), make([]float32, width)})
		inputs = width
	}
	m.Output = make([]float32, inputs)
	return m
}

// Clone returns a copy that shares no memory.
func (m *Model) Clone() *Model {
	clone := &Model{Bias: m.Bias, Direct: slices.Clone(m.Direct), Output: slices.Clone(m.Output)}
	for _, l := range m.Layers {
		clone.Layers = append(clone.Layers, Layer{slices.Clone(l.Weights), slices.Clone(l.Biases)})
	}
	return clone
}
