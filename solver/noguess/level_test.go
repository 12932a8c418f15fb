package noguess_test

import (
	"math/bits"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/noguess"
)

// level plays a layout with ever larger sets of numbers, and returns the first level at which that clears it.
func (b *bruteForce) level(layout uint64) noguess.Level {
	for i, level := range noguess.Levels()[:3] {
		if b.clearsByNumbers(layout, []int{1, 2, b.size.Cells()}[i]) {
			return level
		}
	}
	if b.needsGuess(layout) {
		return ""
	}
	return noguess.MineTotal
}

// clearsByNumbers plays with proofs from one number, from two, or from all of them at once.
func (b *bruteForce) clearsByNumbers(layout uint64, atOnce int) bool {
	known := uint64(1) << b.start // the open cells and the proved mines
	for before := uint64(0); known != before; {
		before = known
		var numbers []int
		for open := known &^ layout; open != 0; open &= open - 1 {
			numbers = append(numbers, bits.TrailingZeros64(open))
		}
		for _, first := range numbers {
			known |= b.settledBy(layout, known, []int{first})
			for _, second := range numbers {
				if atOnce >= 2 {
					known |= b.settledBy(layout, known, []int{first, second})
				}
			}
		}
		if atOnce > 2 && known == before {
			known |= b.settledBy(layout, known, numbers)
		}
	}
	return bits.OnesCount64(known|layout) == b.size.Cells()
}

// settledBy tries every way to lay mines around some numbers, and returns the cells on which all that fit agree.
func (b *bruteForce) settledBy(layout, known uint64, numbers []int) uint64 {
	var around, doubtful uint64
	for _, number := range numbers {
		around |= b.neighbours[number] &^ known
	}
	for changed := around; changed != 0; changed = (changed - 1) & around {
		fits := true
		for i := 0; fits && i < len(numbers); i++ {
			fits = b.looksTheSame(layout, layout^changed, 1<<numbers[i])
		}
		if fits {
			doubtful |= changed
		}
	}
	return around &^ doubtful
}

func TestLevelsAgreeWithBruteForce(t *testing.T) {
	seen := map[noguess.Level]int{}
	for _, s := range smallSeries {
		brute := newBruteForce(s.Size, s.Rule, s.Start)
		for index := range 300 {
			layout := deal(t, s, index)
			verdict, err := noguess.Check(t.Context(), layout, s.Start)
			if want := brute.level(maskOf(layout)); err != nil || verdict.Level != want {
				t.Fatalf("%+v, board %d: got %+v, %v; want %s", s, index, verdict, err, want)
			}
			seen[verdict.Level]++
		}
	}
	for _, level := range noguess.Levels() {
		if seen[level] < 20 {
			t.Errorf("only %d boards had the level %s", seen[level], level)
		}
	}
}

func TestBoardsHaveTheLevelAskedFor(t *testing.T) {
	s := series("5x5x6", engine.Opening, 0, 0, "")
	brute := newBruteForce(s.Size, s.Rule, s.Start)
	for _, s.Level = range noguess.Levels() {
		for _, s.Kind = range []noguess.Kind{noguess.Uniform, noguess.Repaired} {
			for index := range 30 {
				if got := brute.level(maskOf(deal(t, s, index))); got != s.Level {
					t.Fatalf("%+v, board %d has the level %q", s, index, got)
				}
			}
		}
	}
}
