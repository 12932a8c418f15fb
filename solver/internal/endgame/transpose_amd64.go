//go:build !purego

package endgame

func transpose(rows *[64]subset) { transposePortable(rows) }
