package endgame

import (
	"math/bits"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/odds"
)

// plainWins tries every cell that makes any difference, with no bound and no shortcut.
func plainWins(set, neighbours []uint64, known map[uint64]int) int {
	var key uint64
	for _, layout := range set {
		key += random.Mix(layout)
	}
	if wins, ok := known[key]; ok {
		return wins
	}
	best := 1
	for cell := range neighbours {
		best = max(best, plainPlay(set, neighbours, cell, known))
	}
	known[key] = best
	return best
}

func plainPlay(set, neighbours []uint64, cell int, known map[uint64]int) (wins int) {
	var groups [9][]uint64
	for _, layout := range set {
		if layout>>cell&1 == 0 {
			n := bits.OnesCount64(layout & neighbours[cell])
			groups[n] = append(groups[n], layout)
		}
	}
	for _, group := range groups {
		if len(group) > 0 && len(group) < len(set) {
			wins += plainWins(group, neighbours, known)
		}
	}
	return wins
}

// openBoard is a whole board with the given cells known to be mines.
func openBoard(size engine.Size, mined uint64) *Problem {
	p := &Problem{Neighbours: make([]uint64, size.Cells())}
	for c := range size.All() {
		for n := range size.Neighbours(c) {
			p.Neighbours[size.Index(c)] |= 1 << size.Index(n)
		}
	}
	for a, around := range p.Neighbours {
		for b := range a {
			if around>>b&1 != 0 {
				p.Pairs = append(p.Pairs, Pair{uint8(a), uint8(b), (around ^ p.Neighbours[b]) &^ (1<<a | 1<<b)})
			}
		}
	}
	for layout := range odds.Subsets(size.Cells(), size.Mines) {
		if layout&mined == mined {
			p.Layouts = append(p.Layouts, layout)
		}
	}
	return p
}

func TestSearchAgreesWithPlainSearch(t *testing.T) {
	stream := random.New(1, 0)
	var s Search
	for range 150 {
		size := engine.Size{Width: 2 + stream.Below(3), Height: 2 + stream.Below(2)}
		mined := uint64(stream.Below(2)) << stream.Below(size.Cells())
		size.Mines = 1 + stream.Below(size.Cells()-2)
		p := openBoard(size, mined)
		known := map[uint64]int{}
		want, got := plainWins(p.Layouts, p.Neighbours, known), s.Solve(p, 1<<30, nil)
		if got.Wins != want || !got.Optimal {
			t.Fatalf("%v with mines %b: got %+v, want %d wins", size, mined, got, want)
		}
		if wins, _ := s.Wins(p, got.Cell, 1<<30); wins != want {
			t.Fatalf("%v with mines %b: cell %d wins %d, not %d", size, mined, got.Cell, wins, want)
		}
	}
}

func TestSearchSaysWhenWorkRunsOut(t *testing.T) {
	var s Search
	if got := s.Solve(openBoard(engine.Size{Width: 4, Height: 4, Mines: 5}, 0), 1000, nil); got.Optimal {
		t.Fatalf("got %+v from 1000 units of work", got)
	}
}

// Two boards side by side, with a wall between, share only the mine total. Each soon becomes an independent part.
func TestSearchingPartsApartLosesNothing(t *testing.T) {
	var s Search
	for mines := 2; mines <= 7; mines++ {
		size := engine.Size{Width: 6, Height: 2, Mines: mines + 2}
		p := openBoard(size, 1<<size.Index(engine.Cell{X: 2})|1<<size.Index(engine.Cell{X: 2, Y: 1}))
		if got, want := s.Solve(p, 1<<30, nil), plainWins(p.Layouts, p.Neighbours, map[uint64]int{}); got.Wins != want {
			t.Errorf("%d mines: got %+v, want %d wins", mines, got, want)
		}
	}
}

// A 0 and an 8 differ only in the fourth digit, which no hash of the buckets reads.
func TestAnEightIsToldFromAZero(t *testing.T) {
	const ring = 0b111_101_111
	p := &Problem{Neighbours: make([]uint64, 20)}
	p.Neighbours[4] = ring
	for cell := range 9 {
		p.Neighbours[cell] |= ring >> cell & 1 << 4
	}
	for other := range 3 {
		p.Layouts = append(p.Layouts, ring|1<<(17+other), 0xff<<9|1<<(17+other))
	}
	if got := new(Search).Solve(p, 1<<30, nil); got.Wins != 2 {
		t.Errorf("got %+v, want 2 wins", got)
	}
}
