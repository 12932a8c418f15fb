package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
)

// A model file is little-endian:
//
//	| magic | header | for each network: its shape, then its parameters as float32 | CRC-32 of all before |
const (
	magic   = "sapper model\n"
	version = 1

	maxLayers = 4
	// MaxFileSize is more than any model needs.
	MaxFileSize = 2 << 20
)

type header struct{ Version, FeatureSet uint32 }

type shape struct {
	Inputs uint32
	Widths [maxLayers]uint32 // 0 after the last layer
	Bias   float32
}

// Encode returns the file of some networks that read the given set of features.
func Encode(featureSet int, networks []*Network) []byte {
	data := []byte(magic)
	put := func(value any) { data, _ = binary.Append(data, binary.LittleEndian, value) } // fixed sizes cannot fail
	put(header{version, uint32(featureSet)})
	for _, n := range networks {
		s := shape{Inputs: uint32(len(n.Direct)), Bias: n.Bias}
		for i, l := range n.Layers {
			s.Widths[i] = uint32(len(l.Biases))
		}
		put(s)
		for _, array := range n.Parameters() {
			put(array)
		}
	}
	put(crc32.ChecksumIEEE(data))
	return data
}

var errDamaged = errors.New("the model is damaged or cut short")

// Decode reads a model's file, and refuses one that was made for other features, or whose networks do not have the
// given numbers of inputs.
func Decode(data []byte, featureSet int, inputs []int) (networks []*Network, err error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("not a Sapper model")
	}
	body, end := bytes.NewReader(data[len(magic):]), len(data)-crc32.Size
	var h header
	switch {
	case binary.Read(body, binary.LittleEndian, &h) != nil:
		return nil, errDamaged
	case h.Version != version:
		return nil, fmt.Errorf("the model's format is version %d, and this build reads version %d", h.Version, version)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errDamaged
	case int(h.FeatureSet) != featureSet:
		return nil, fmt.Errorf("the model was trained on feature set %d, and this build has set %d", h.FeatureSet, featureSet)
	}
	for _, count := range inputs {
		n, err := decodeNetwork(body, count)
		if err != nil {
			return nil, err
		}
		networks = append(networks, n)
	}
	if body.Len() != crc32.Size {
		return nil, errDamaged
	}
	return networks, nil
}

func decodeNetwork(body *bytes.Reader, inputs int) (*Network, error) {
	var s shape
	if binary.Read(body, binary.LittleEndian, &s) != nil {
		return nil, errDamaged
	}
	if int(s.Inputs) != inputs {
		return nil, fmt.Errorf("the model reads %d features where this build has %d", s.Inputs, inputs)
	}
	var widths []int
	for _, width := range s.Widths {
		widths = append(widths, int(width))
	}
	for len(widths) > 0 && widths[len(widths)-1] == 0 {
		widths = widths[:len(widths)-1]
	}
	if err := CheckWidths(widths); err != nil {
		return nil, err
	}
	n := New(inputs, widths)
	n.Bias = s.Bias
	for _, array := range n.Parameters() {
		if binary.Read(body, binary.LittleEndian, array) != nil {
			return nil, errDamaged
		}
		if slices.ContainsFunc(array, isWild) || isWild(n.Bias) {
			return nil, errors.New("the model has a weight that is huge or not a number")
		}
	}
	return n, nil
}

func isWild(weight float32) bool { return !(math.Abs(float64(weight)) < 1e4) }

// CheckWidths reports whether hidden layers may have these widths.
func CheckWidths(widths []int) error {
	if len(widths) == 0 || len(widths) > maxLayers {
		return fmt.Errorf("a network has from 1 to %d hidden layers", maxLayers)
	}
	for _, width := range widths {
		if width <= 0 || width > MaxWidth || width%Block != 0 {
			return fmt.Errorf("a layer's width is a multiple of %d up to %d, not %d", Block, MaxWidth, width)
		}
	}
	return nil
}
