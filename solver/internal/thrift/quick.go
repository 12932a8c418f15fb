package thrift

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"sync"

	"github.com/sapper/sapper/solver/internal/model"
)

// quickWeights holds the quick network's parameters in order, as little-endian 32-bit floats.
//
//go:embed quick.weights
var quickWeights []byte

func newQuickNetwork() *model.Network { return model.New(features, []int{2 * model.Block}) }

// shippedQuick returns the quick network, which rates a move from its description.
var shippedQuick = sync.OnceValue(func() *model.Network {
	n, r := newQuickNetwork(), bytes.NewReader(quickWeights)
	for _, array := range n.Parameters() {
		if err := binary.Read(r, binary.LittleEndian, array); err != nil {
			panic("quick.weights does not fit the features, and must be trained again")
		}
	}
	return n
})
