// Package oracle answers questions about small positions by brute force, for tests to hold the fast code to.
// It is slow and plain on purpose, and shares no code with the solver.
package oracle

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/engine"
)

// MaxCells is the largest board that the oracle takes. The time doubles with each hidden cell.
const MaxCells = 64

// Layouts is a set of mine layouts on one board.
type Layouts struct {
	Size  engine.Size
	Masks []uint64 // bit i is a mine in cell i, row by row
	near  []uint64 // each cell's neighbours
}

// List returns every layout that fits a position. Flags are mines.
func List(position *engine.Position) Layouts {
	var numbers []engine.Cell
	for c := range position.Size.All() {
		if position.At(c).IsOpen() {
			numbers = append(numbers, c)
		}
	}
	return Fitting(position, numbers, true)
}

// Fitting is List for a reader who sees only some of the numbers, and perhaps not the mine total. The other
// open cells are still known to be safe.
func Fitting(position *engine.Position, numbers []engine.Cell, mineCount bool) Layouts {
	size := position.Size
	if size.Cells() > MaxCells {
		panic("oracle: the board is too large")
	}
	l := Layouts{Size: size, near: make([]uint64, size.Cells())}
	var hidden, flags uint64
	for i, square := range position.Squares {
		for n := range size.Neighbours(size.Cell(i)) {
			l.near[i] |= 1 << size.Index(n)
		}
		switch square {
		case engine.Hidden:
			hidden |= 1 << i
		case engine.Flagged:
			flags |= 1 << i
		}
	}
	for subset := hidden; ; subset = (subset - 1) & hidden {
		mask := subset | flags
		wrong := func(c engine.Cell) bool { return l.number(mask, size.Index(c)) != int(position.At(c)) }
		if (!mineCount || bits.OnesCount64(mask) == size.Mines) && !slices.ContainsFunc(numbers, wrong) {
			l.Masks = append(l.Masks, mask)
		}
		if subset == 0 {
			return l
		}
	}
}

// UnderXP returns the layouts, each as many times as there are deals that the xp rule turns into it, given the first
// click. It finds those deals by undoing the move of each mine in turn, and applying the rule.
func (l Layouts) UnderXP(click engine.Cell) Layouts {
	clicked, weighted := uint64(1)<<l.Size.Index(click), Layouts{Size: l.Size, near: l.near}
	for _, mask := range l.Masks {
		if mask&clicked != 0 {
			continue
		}
		weighted.Masks = append(weighted.Masks, mask)
		for mines := mask; mines != 0; mines &= mines - 1 {
			dealt := mask&^(mines&-mines) | clicked
			if firstFree := uint64(1) << bits.TrailingZeros64(^dealt); dealt&^clicked|firstFree == mask {
				weighted.Masks = append(weighted.Masks, mask)
			}
		}
	}
	return weighted
}

func (l Layouts) number(mask uint64, i int) int { return bits.OnesCount64(mask & l.near[i]) }

// Mined counts the layouts with a mine at c.
func (l Layouts) Mined(c engine.Cell) (count int) {
	for _, mask := range l.Masks {
		count += int(mask >> l.Size.Index(c) & 1)
	}
	return count
}

// Risk returns the share of layouts with a mine at c.
func (l Layouts) Risk(c engine.Cell) float64 { return float64(l.Mined(c)) / float64(len(l.Masks)) }

// Dead reports whether c can be safe, and then shows only one number.
func (l Layouts) Dead(c engine.Cell) bool { return len(l.Reveal(c)) == 1 }

// Reveal sorts the layouts in which c is safe by the number that it shows, leaving out numbers that it cannot
// show. There is no flood: the neighbours of a zero are safe cells like any other.
func (l Layouts) Reveal(c engine.Cell) (outcomes []Layouts) {
	i := l.Size.Index(c)
	var groups [9][]uint64
	for _, mask := range l.Masks {
		if mask>>i&1 == 0 {
			n := l.number(mask, i)
			groups[n] = append(groups[n], mask)
		}
	}
	for _, group := range groups {
		if group != nil {
			outcomes = append(outcomes, Layouts{l.Size, group, l.near})
		}
	}
	return outcomes
}

// Wins counts the layouts that best play wins.
func (l Layouts) Wins() int { return memo{}.wins(l) }

// WinsAfter counts the layouts won by revealing c and then playing best.
func (l Layouts) WinsAfter(c engine.Cell) int { return memo{}.winsAfter(l, c) }

// memo holds the wins of sets of layouts. What is open does not matter: a cell that is safe throughout a set
// can be opened for nothing.
type memo map[string]int

func (m memo) wins(l Layouts) int {
	if !slices.ContainsFunc(l.Masks, func(mask uint64) bool { return mask != l.Masks[0] }) {
		return len(l.Masks)
	}
	var key []byte
	for _, mask := range l.Masks {
		key = binary.LittleEndian.AppendUint64(key, mask)
	}
	best, known := m[string(key)]
	if known {
		return best
	}
	for c := range l.Size.All() {
		if outcomes := l.Reveal(c); len(outcomes) != 1 || len(outcomes[0].Masks) < len(l.Masks) {
			best = max(best, m.winsAfter(l, c))
		}
	}
	m[string(key)] = best
	return best
}

func (m memo) winsAfter(l Layouts, c engine.Cell) (wins int) {
	for _, outcome := range l.Reveal(c) {
		wins += m.wins(outcome)
	}
	return wins
}
