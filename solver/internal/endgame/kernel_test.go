package endgame

import (
	"math/rand/v2"
	"testing"
)

func TestKernelsMatchTheirPortableTwins(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 500 {
		var rows [64]subset
		for i := range rows {
			rows[i] = subset(r.Uint64())
		}
		var set subset // a few layouts, from anywhere in the word
		for range 1 + r.IntN(3) {
			set |= 1 << r.IntN(64)
		}
		cells := r.Uint64() >> r.IntN(65)
		safe, mined := classify(&rows, set, cells)
		if wantSafe, wantMined := classifyPortable(&rows, set, cells); safe != wantSafe || mined != wantMined {
			t.Fatalf("classify gave %x and %x, want %x and %x", safe, mined, wantSafe, wantMined)
		}
		twin := rows
		transpose(&rows)
		if transposePortable(&twin); rows != twin {
			t.Fatalf("transpose gave %x, want %x", rows, twin)
		}
	}
}
