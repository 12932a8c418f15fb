package noguess

import "slices"

// Level says how hard a proof is. A board's level is the lowest at which a player clears it: that player makes no
// harder proof, but remembers the mines that were proved before.
type Level string

// The levels, each of which allows the proofs of those before it.
const (
	OneNumber      Level = "one-number"      // a number has all its mines, or needs all its hidden neighbours
	TwoNumbers     Level = "two-numbers"     // two numbers that share cells, as in the pattern 1-2
	SeveralNumbers Level = "several-numbers" // any set of numbers
	MineTotal      Level = "mine-total"      // the numbers together with the board's mine total
)

// Levels returns every level, the easiest first.
func Levels() []Level { return slices.Clone(levels) }

var levels = []Level{OneNumber, TwoNumbers, SeveralNumbers, MineTotal}
