//go:build !purego

package model

import "golang.org/x/sys/cpu"

// AddProduct adds a vector times a matrix to sums, whose length is a multiple of Block.
func AddProduct(sums, vector, matrix []float32) {
	if cpu.X86.HasAVX2 && len(vector) > 0 {
		addProductAVX(sums, vector, matrix[:len(vector)*len(sums)])
	} else {
		addProductPortable(sums, vector, matrix)
	}
}

// addProductAVX gives the same bits as addProductPortable.
//
//go:noescape
func addProductAVX(sums, vector, matrix []float32)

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
