//go:build !purego

package model

import "golang.org/x/sys/cpu"

// AddProduct adds a vector times a matrix to sums, whose length is a multiple of Block.
func AddProduct(sums, vector, matrix []float32) {
	if !cpu.X86.HasAVX2 || len(sums) == 0 {
		addProductPortable(sums, vector, matrix)
		return
	}
	for len(vector) > 0 {
		rows := min(len(vector), 64)
		addProductAVX(sums, vector[:rows], matrix[:rows*len(sums)])
		vector, matrix = vector[rows:], matrix[rows*len(sums):]
	}
}

// addProductAVX gives the same bits as addProductPortable. It takes at most 64 rows, so that one word can say which of
// them to skip.
//
//go:noescape
func addProductAVX(sums, vector, matrix []float32)

// dotOfFours gives the same bits as dotOfFoursPortable.
//
//go:noescape
func dotOfFours(a, b []float32, sums *[4]float32)

// Gate clears each value whose unit is not above zero. The length is a multiple of Block.
func Gate(values, units []float32) {
	if cpu.X86.HasAVX2 && len(values) > 0 {
		gateAVX(values, units[:len(values)])
	} else {
		gatePortable(values, units)
	}
}

//go:noescape
func gateAVX(values, units []float32)
