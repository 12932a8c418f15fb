// Package model holds small neural networks that give the same bits on every platform.
package model

import "slices"

// The limits on a network's shape.
const (
	Block     = 32 // every hidden layer's width is a multiple of this
	MaxWidth  = 128
	MaxInputs = 512
)

// Network is some hidden layers of rectified units, and one output that reads both the inputs and the last layer.
// The zero Network returns 0. A network is never changed by use, so solvers share it.
type Network struct {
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
func (n *Network) Apply(inputs []float32) float32 {
	var scratch [2][MaxWidth]float32
	values := inputs
	for i := range n.Layers {
		values = n.Layers[i].Apply(values, scratch[i%2][:])
	}
	return n.Bias + Dot(n.Direct, inputs) + Dot(n.Output, values)
}

// Apply returns the layer's units, in the memory of scratch.
func (l *Layer) Apply(inputs, scratch []float32) []float32 {
	units := scratch[:copy(scratch, l.Biases)]
	AddProduct(units, inputs, l.Weights)
	Gate(units, units)
	return units
}

// Parameters returns every array of the network, in the order of its file.
func (n *Network) Parameters() [][]float32 {
	var arrays [][]float32
	for _, l := range n.Layers {
		arrays = append(arrays, l.Weights, l.Biases)
	}
	return append(arrays, n.Direct, n.Output)
}

// New returns a network of the given shape, with at least one hidden layer, whose parameters are all zero.
func New(inputs int, widths []int) *Network {
	n := &Network{Direct: make([]float32, inputs)}
	for _, width := range widths {
		n.Layers = append(n.Layers, Layer{make([]float32, inputs*width), make([]float32, width)})
		inputs = width
	}
	n.Output = make([]float32, inputs)
	return n
}

// Clone returns a copy that shares no memory.
func (n *Network) Clone() *Network {
	clone := &Network{Bias: n.Bias, Direct: slices.Clone(n.Direct), Output: slices.Clone(n.Output)}
	for _, l := range n.Layers {
		clone.Layers = append(clone.Layers, Layer{slices.Clone(l.Weights), slices.Clone(l.Biases)})
	}
	return clone
}
