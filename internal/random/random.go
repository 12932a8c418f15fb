// Package random is the project's own generator, SplitMix64, so that no Go release can change a board.
package random

import "math/bits"

// Stream is a sequence of random numbers.
type Stream uint64

// New returns stream number index of a seed.
func New(seed, index uint64) Stream { return Stream(Mix(Mix(seed+gamma) + index)) }

const gamma = 0x9e3779b97f4a7c15

// Mix scrambles a word, one to one. It also serves as a hash.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint64 draws 64 bits.
func (s *Stream) Uint64() uint64 {
	*s += gamma
	return Mix(uint64(*s))
}

// Below draws from 0 to n-1 without bias, by Lemire's multiply-and-reject method.
func (s *Stream) Below(n int) int {
	bound := uint64(n)
	for {
		high, low := bits.Mul64(s.Uint64(), bound)
		if low >= bound || low >= -bound%bound {
			return int(high)
		}
	}
}

// Float64 draws from [0, 1).
func (s *Stream) Float64() float64 { return float64(s.Uint64()>>11) / (1 << 53) }

// Shuffle puts items in a uniformly random order.
func Shuffle[T any](s *Stream, items []T) {
	for i := range items {
		j := i + s.Below(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
}
