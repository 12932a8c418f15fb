//go:build !amd64 || purego

package model

// AddProduct adds a vector times a matrix to sums, whose length is a multiple of Block.
func AddProduct(sums, vector, matrix []float32) { addProductPortable(sums, vector, matrix) }

// Gate clears each value whose unit is not above zero. The length is a multiple of Block.
func Gate(values, units []float32) { gatePortable(values, units) }

func dotOfFours(a, b []float32, sums *[4]float32) { dotOfFoursPortable(a, b, sums) }
