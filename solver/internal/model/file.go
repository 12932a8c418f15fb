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
//	| magic | header | the parameters, as float32 | CRC-32 of all that comes before |
const (
	magic   = "sapper model\n"
	version = 1

	// MaxLayers is the most hidden layers that a model may have.
	MaxLayers = 4
	// MaxFileSize is more than any model needs.
	MaxFileSize = 2 << 20
)

type header struct {
	Version, FeatureSet, Inputs uint32
	Widths                      [MaxLayers]uint32 // 0 after the last layer
	Bias                        float32
}

// Encode returns the file of a model that reads the given set of features.
func (m *Model) Encode(featureSet int) []byte {
	h := header{Version: version, FeatureSet: uint32(featureSet), Inputs: uint32(len(m.Direct)), Bias: m.Bias}
	for i, l := range m.Layers {
		h.Widths[i] = uint32(len(l.Biases))
	}
	data, _ := binary.Append([]byte(magic), binary.LittleEndian, h) // fixed-size values cannot fail
	for _, array := range m.Parameters() {
		data, _ = binary.Append(data, binary.LittleEndian, array)
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

var errDamaged = errors.New("the model is damaged or cut short")

// Decode reads a model's file, and refuses one that was made for other features.
func Decode(data []byte, featureSet, inputs int) (*Model, error) {
	body, isModel := bytes.CutPrefix(data, []byte(magic))
	if !isModel {
		return nil, errors.New("not a Sapper model")
	}
	var h header
	used, err := binary.Decode(body, binary.LittleEndian, &h)
	if err != nil {
		return nil, errDamaged
	}
	if h.Version != version {
		return nil, fmt.Errorf("the model's format is version %d, and this build reads version %d", h.Version, version)
	}
	if int(h.FeatureSet) != featureSet || int(h.Inputs) != inputs {
		return nil, fmt.Errorf("the model was trained on feature set %d with %d features, and this build has set %d with %d",
			h.FeatureSet, h.Inputs, featureSet, inputs)
	}
	var widths []int
	for _, width := range h.Widths {
		widths = append(widths, int(width))
	}
	for len(widths) > 0 && widths[len(widths)-1] == 0 {
		widths = widths[:len(widths)-1]
	}
	end := len(data) - crc32.Size
	if CheckWidths(widths) != nil || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errDamaged
	}
	m := New(inputs, widths)
	m.Bias = h.Bias
	return m, m.fill(body[used:])
}

// fill reads the parameters, which only the checksum may follow.
func (m *Model) fill(body []byte) error {
	for _, array := range m.Parameters() {
		used, err := binary.Decode(body, binary.LittleEndian, array)
		if err != nil {
			return errDamaged
		}
		if slices.ContainsFunc(array, isWild) || isWild(m.Bias) {
			return errors.New("the model has a weight that is huge or not a number")
		}
		body = body[used:]
	}
	if len(body) != crc32.Size {
		return errDamaged
	}
	return nil
}

func isWild(weight float32) bool { return !(math.Abs(float64(weight)) < 1e4) }

// CheckWidths reports whether hidden layers may have these widths.
func CheckWidths(widths []int) error {
	if len(widths) == 0 || len(widths) > MaxLayers {
		return fmt.Errorf("a model has from 1 to %d hidden layers", MaxLayers)
	}
	for _, width := range widths {
		if width <= 0 || width > MaxWidth || width%Block != 0 {
			return fmt.Errorf("a layer's width is a multiple of %d up to %d, not %d", Block, MaxWidth, width)
		}
	}
	return nil
}
