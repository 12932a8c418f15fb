package main

import (
	"math"
	"math/rand/v2"

	"github.com/sapper/sapper/internal/glyph"
)

// train fits a network by stochastic gradient descent on the cross entropy, at a rate that falls evenly to nothing.
func train(random *rand.Rand, examples []example, epochs int) *glyph.Network {
	const firstRate, decayEvery, decay = 0.006, 1000, 0.1
	n := glyph.NewNetwork(func(layer int) float32 {
		return float32(random.NormFloat64() / math.Sqrt(float64(glyph.Widths[layer])))
	})
	steps, step := epochs*len(examples), 0
	for range epochs {
		for _, i := range random.Perm(len(examples)) {
			rate := firstRate * float32(steps-step) / float32(steps)
			learn(n, &examples[i], rate)
			if step++; step%decayEvery == 0 { // small weights carry over better to shapes that were never painted
				for _, weights := range n {
					glyph.AddScaled(weights, weights, -rate*decay)
				}
			}
		}
	}
	return n
}

// learn moves the weights a step towards the right answer for one example, by backpropagation.
func learn(n *glyph.Network, e *example, rate float32) {
	var outputs, blame glyph.Activations // blame is how the loss changes with each output
	chances := n.Run(&e.input, &outputs)
	if chances[e.class] > 0.999 {
		return // there is next to nothing to learn
	}
	last := len(n) - 1
	copy(blame[last][:], chances[:])
	blame[last][e.class]--
	for layer := last; layer >= 0; layer-- {
		in, out := e.input[:], blame[layer][:glyph.Widths[layer+1]]
		if layer > 0 {
			in = outputs[layer-1][:glyph.Widths[layer]]
		}
		for i, value := range in {
			if value <= 0 {
				continue
			}
			row := n[layer][i*len(out):][:len(out)]
			if layer > 0 {
				for j, weight := range row {
					blame[layer-1][i] += weight * out[j]
				}
			}
			glyph.AddScaled(row, out, -rate*value)
		}
		glyph.AddScaled(n[layer][len(in)*len(out):], out, -rate)
	}
}

// score counts the examples that a network tells rightly, and those in which it gives a wrong class 99% or more.
func score(n *glyph.Network, examples []example) (right, surelyWrong int) {
	var outputs glyph.Activations
	for i := range examples {
		chances := n.Run(&examples[i].input, &outputs)
		if best := chances.Likeliest(); best == examples[i].class {
			right++
		} else if chances[best] >= 0.99 {
			surelyWrong++
		}
	}
	return right, surelyWrong
}
