//go:build !purego

package endgame

import "golang.org/x/sys/cpu"

func transpose(rows *[64]subset) {
	if cpu.X86.HasAVX2 {
		transposeAVX(rows)
	} else {
		transposePortable(rows)
	}
}

func classify(columns *[64]subset, set subset, cells uint64) (safe, mined uint64) {
	if cpu.X86.HasAVX2 {
		return classifyAVX(columns, set, cells)
	}
	return classifyPortable(columns, set, cells)
}

//go:noescape
func transposeAVX(rows *[64]subset)

//go:noescape
func classifyAVX(columns *[64]subset, set subset, cells uint64) (safe, mined uint64)
