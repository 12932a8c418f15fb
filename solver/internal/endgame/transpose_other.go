//go:build !amd64 || purego

package endgame

func transpose(rows *[64]subset) { transposePortable(rows) }
