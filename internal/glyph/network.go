package glyph

import (
	_ "embed" // for the trained weights
	"math"
	"sync"
)

// Class is a kind of glyph. The values 0 to 8 are those digits.
type Class int

// The classes that are not digits.
const (
	Blank        Class = 9 + iota // nothing but shading, texture or noise
	Flag                          // a flag of any design
	QuestionMark                  // which players put on hidden cells
	Mine                          // a mine on show
	Other                         // anything else: a letter, a 9, a pointer, or pieces of several cells
	Classes                       // the number of classes
)

// IsDigit reports whether the class is one of 0 to 8.
func (c Class) IsDigit() bool { return c < Blank }

// Chances holds a probability for each class.
type Chances [Classes]float32

// Likeliest returns the class with the greatest chance.
func (c *Chances) Likeliest() (best Class) {
	for class := range Classes {
		if c[class] > c[best] {
			best = class
		}
	}
	return best
}

// classify gives the chance that the glyph is of each class.
func (g *Glyph) classify() Chances {
	if g.Contrast == 0 {
		return Chances{Blank: 1}
	}
	in := g.Input()
	var a Activations
	return trained().Run(&in, &a)
}

// Widths gives the number of values that enter each layer of the network, and that leave the last.
var Widths = [...]int{Inputs, 144, 64, int(Classes)}

// Network is a perceptron with two hidden layers. Each layer has a row of weights for each of its inputs, and then a row
// of biases; a row has one value for each output.
type Network [len(Widths) - 1][]float32

// Activations holds the outputs of each layer, in the first places of its array.
type Activations [len(Widths) - 1][144]float32

// Run gives the chances for an input, and leaves each layer's outputs in a.
func (n *Network) Run(input *[Inputs]float32, a *Activations) (chances Chances) {
	in := input[:]
	for layer, weights := range n {
		out := a[layer][:Widths[layer+1]]
		copy(out, weights[len(in)*len(out):])
		for i, value := range in {
			if value > 0 { // a negative output counts as 0, which is what makes the network more than linear
				AddScaled(out, weights[i*len(out):], value)
			}
		}
		in = out
	}
	highest, sum := in[(*Chances)(in).Likeliest()], float32(0)
	for class := range chances {
		chances[class] = float32(math.Exp(float64(in[class] - highest)))
		sum += chances[class]
	}
	for class := range chances {
		chances[class] /= sum
	}
	return chances
}

// AddScaled adds a multiple of the first values of from to those of to.
func AddScaled(to, from []float32, factor float32) {
	from = from[:len(to)]
	for ; len(to) >= 4 && len(from) >= 4; to, from = to[4:], from[4:] {
		to[0], to[1], to[2], to[3] = to[0]+factor*from[0], to[1]+factor*from[1], to[2]+factor*from[2], to[3]+factor*from[3]
	}
	for i := range to {
		to[i] += factor * from[i]
	}
}

// weightsFile holds the layers one after another, with each weight as a signed byte that counts steps of weightStep.
//
//go:embed weights.bin
var weightsFile []byte

const weightStep = 1.0 / 80

// NewNetwork returns a network whose weights come from a function, which is told the layer.
func NewNetwork(weight func(layer int) float32) *Network {
	var n Network
	for layer := range n {
		n[layer] = make([]float32, (Widths[layer]+1)*Widths[layer+1])
		for i := range n[layer] {
			n[layer][i] = weight(layer)
		}
	}
	return &n
}

var trained = sync.OnceValue(func() *Network {
	next := -1
	return NewNetwork(func(int) float32 {
		next++
		return float32(int8(weightsFile[next])) * weightStep
	})
})

// Bytes returns the network in the form of weights.bin.
func (n *Network) Bytes() (file []byte) {
	for _, weights := range n {
		for _, w := range weights {
			file = append(file, byte(int8(max(-127, min(127, math.Round(float64(w/weightStep)))))))
		}
	}
	return file
}
