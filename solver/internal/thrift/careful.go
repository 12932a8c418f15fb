package thrift

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/sapper/sapper/solver/internal/model"
)

const (
	width = model.Block // of a node's state
	depth = 6           // how many times the nodes hear from their neighbours
)

// carefulNetwork is a graph network, made of matrices whose rows are as wide as a state. The first turns a node's
// inputs into its state. Each of the next is a layer, which adds to the state from its positive part and that of the
// neighbours' states. The last has one row, which turns the positive part into a rating.
type carefulNetwork [depth + 2][]float32

// newCarefulNetwork returns a network of zeros, whose last matrix has a row for each of some outputs.
func newCarefulNetwork(outputs int) *carefulNetwork {
	n := carefulNetwork{0: make([]float32, nodeInputs*width), depth + 1: make([]float32, outputs*width)}
	for layer := 1; layer <= depth; layer++ {
		n[layer] = make([]float32, 2*width*width)
	}
	return &n
}

// carefulWeights holds the careful network's matrices in order. Each weight is a signed byte, which counts steps.
//
//go:embed careful.weights
var carefulWeights []byte

const weightStep = 1.0 / 128

var shippedCareful = sync.OnceValue(func() *carefulNetwork {
	n, rest := newCarefulNetwork(1), carefulWeights
	if len(rest) != (nodeInputs+depth*2*width+1)*width {
		panic("careful.weights does not fit the network, and must be trained again")
	}
	for _, matrix := range n {
		for i := range matrix {
			matrix[i] = float32(int8(rest[i])) * weightStep
		}
		rest = rest[len(matrix):]
	}
	return n
})

// pass holds the values of one run of a careful network, each as a row for each node.
type pass struct {
	states  []float32
	active  [depth + 1][]float32 // the positive part of the states, before each layer and after the last
	pairs   [depth][]float32     // what each layer reads
	ratings []float32
}

// rate returns the rating of each move of a graph's shortlist.
func (p *pass) rate(n *carefulNetwork, g *graph) []float32 {
	p.states = zeroed(p.states, len(g.inputs)*width)
	for i := range g.inputs {
		model.AddProduct(rowOf(p.states, i), g.inputs[i][:], n[0])
	}
	for layer := range p.active {
		p.active[layer] = append(p.active[layer][:0], p.states...)
		model.Gate(p.active[layer], p.states)
		if layer < depth {
			// The last layers leave out the far nodes, whose states could no longer reach the moves or their neighbours.
			p.states = p.states[:g.within[min(depth-layer, graphReach)]*width]
			p.pairs[layer] = g.convolve(p.states, p.active[layer], n[layer+1], p.pairs[layer])
		}
	}
	p.ratings = p.ratings[:0]
	for i := range g.within[0] {
		p.ratings = append(p.ratings, model.Dot(rowOf(n[depth+1], 0), rowOf(p.active[depth], i)))
	}
	return p.ratings
}

// convolve goes through the nodes that have a row of sums. It pairs the values of each with a quarter of the total of
// its neighbours' values, and adds that pair times a matrix to its sums. It returns the pairs, in the given memory.
func (g *graph) convolve(sums, values, matrix, memory []float32) []float32 {
	pairs, quarter := zeroed(memory, 2*len(sums)), []float32{0.25}
	for i := range len(sums) / width {
		pair, l := pairs[2*i*width:][:2*width], &g.links[i]
		copy(pair, rowOf(values, i))
		for _, other := range l.nodes[:l.count] {
			model.AddProduct(pair[width:], quarter, rowOf(values, int(other)))
		}
		model.AddProduct(rowOf(sums, i), pair, matrix)
	}
	return pairs
}

func rowOf(matrix []float32, row int) []float32 { return matrix[row*width:][:width] }

// zeroed returns a slice of zeros, in the given memory if that is large enough.
func zeroed[T any](memory []T, length int) []T {
	memory = slices.Grow(memory[:0], length)[:length]
	clear(memory)
	return memory
}
