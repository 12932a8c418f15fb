//go:build !amd64 || purego

package endgame

func transpose(rows *[64]subset) { transposePortable(rows) }

func classify(columns *[64]subset, set subset, cells uint64) (safe, mined uint64) {
	return classifyPortable(columns, set, cells)
}
