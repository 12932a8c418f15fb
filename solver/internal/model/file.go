package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
)

// A model file is little-endian:
//
//	| magic | header | for each network: its label, its shape, its parameters as float32 | CRC-32 of all before |
//
// A label is one line of text: the network's name and then the names of its inputs, with spaces between. Version 1
// has no labels.
const (
	magic   = "sapper model\n"
	version = 2

	maxLayers = 4
	// MaxFileSize is more than any model needs.
	MaxFileSize = 2 << 20
)

type header struct {
	Version  uint32
	Networks uint32 // how many there are; in version 1, the number of the feature set, which is 1
}

type label struct {
	name   string
	inputs []string
}

type shape struct {
	Inputs uint32
	Widths [maxLayers]uint32 // 0 after the last layer
	Bias   float32
}

// Named is a network with the names that its file gives to it and to its inputs.
type Named struct {
	*Network
	Name   string
	Inputs []string
}

// Encode returns the file of some networks.
func Encode(networks []Named) []byte {
	data := []byte(magic)
	put := func(value any) { data, _ = binary.Append(data, binary.LittleEndian, value) } // fixed sizes cannot fail
	put(header{version, uint32(len(networks))})
	for _, n := range networks {
		data = fmt.Appendln(data, n.Name, strings.Join(n.Inputs, " "))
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

// Decode reads a model's file of any version.
func Decode(data []byte) (networks []Named, err error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("not a Sapper model")
	}
	body, end := bytes.NewBuffer(data[len(magic):]), len(data)-crc32.Size
	var h header
	switch {
	case binary.Read(body, binary.LittleEndian, &h) != nil:
		return nil, errDamaged
	case h.Version < 1 || h.Version > version:
		return nil, fmt.Errorf("the model's format is version %d, and this build reads up to version %d", h.Version, version)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errDamaged
	case h.Version == 1 && h.Networks != 1:
		return nil, fmt.Errorf("the model was trained on feature set %d, which no release had", h.Networks)
	case h.Version == 1:
		h.Networks = uint32(len(version1Labels))
	}
	for i := range h.Networks {
		var l label
		if h.Version == 1 {
			l = version1Labels[i]
		} else {
			l, err = decodeLabel(body)
		}
		if err != nil {
			return nil, err
		}
		n, err := decodeNetwork(body, len(l.inputs))
		if err != nil {
			return nil, err
		}
		networks = append(networks, Named{n, l.name, l.inputs})
	}
	if body.Len() != crc32.Size {
		return nil, errDamaged
	}
	return networks, nil
}

func decodeLabel(body *bytes.Buffer) (label, error) {
	line, err := body.ReadString('\n')
	words := strings.Fields(line)
	if err != nil || len(words) < 2 || len(words) > 1+MaxInputs {
		return label{}, errDamaged
	}
	return label{words[0], words[1:]}, nil
}

func decodeNetwork(body *bytes.Buffer, inputs int) (*Network, error) {
	var s shape
	if binary.Read(body, binary.LittleEndian, &s) != nil || int(s.Inputs) != inputs {
		return nil, errDamaged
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
