//go:build !amd64 || purego

package model

// AddProduct adds a vector times a matrix to sums, whose length is a multiple of Block.
func AddProduct(sums, vector, matrix []float32) { addProductPortable(sums, vector, matrix) }
