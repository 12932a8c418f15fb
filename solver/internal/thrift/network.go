package thrift

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"sync"

	"github.com/sapper/sapper/solver/internal/model"
)

// weights holds the network's parameters in order, as little-endian 32-bit floats.
//
//go:embed network.weights
var weights []byte

func newNetwork() *model.Network { return model.New(features, []int{2 * model.Block}) }

// shipped returns the network that rates moves.
var shipped = sync.OnceValue(func() *model.Network {
	n, r := newNetwork(), bytes.NewReader(weights)
	for _, array := range n.Parameters() {
		if err := binary.Read(r, binary.LittleEndian, array); err != nil {
			panic("network.weights does not fit the features, and must be trained again")
		}
	}
	return n
})

// bestRated returns the index of the first description that a network rates highest.
func bestRated(n *model.Network, descriptions []description) (best int) {
	var highest float32
	for i := range descriptions {
		if rating := n.Apply(descriptions[i][:]); i == 0 || rating > highest {
			best, highest = i, rating
		}
	}
	return best
}
