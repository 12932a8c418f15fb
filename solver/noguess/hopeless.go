package noguess

import (
	"slices"

	"github.com/sapper/sapper/engine"
)

// This file tells which searches are not worth their work. Giving up on one that would have ended takes a board from
// its seed, so both tests leave a wide margin.

// isFarOff reports whether dealing again is hopeless, given the safe cells that each of the first sixteenth of its
// deals left hidden. It sorts them.
//
// Ten times as many deals bring the best ones a roughly constant step nearer to the end. If more than five such steps
// remain, the rest of the search has about one chance in a thousand. The rule says nothing of the last few dozen cells,
// since one opening may clear them all.
func isFarOff(safeLeft []int) bool {
	slices.Sort(safeLeft)
	rank := min(10, len(safeLeft)/10)
	near, step := safeLeft[rank-1], safeLeft[10*rank-1]-safeLeft[rank-1]
	return safeLeft[0] > 50 && near > 5*step
}

// isPastRepair reports whether repairing a board of this size is hopeless.
//
// On a very dense board, a swap that opens one pocket of safe cells tends to seal another. So the count of hidden safe
// cells stops falling, and wanders about a mean that grows with the board. A repair ends when the count meets zero.
// With a mean of 17, as on 50x50x2000, that happens within the limit about half the time. The sizes here have a mean
// of about 35 or more.
func isPastRepair(size engine.Size) bool {
	density := 100 * int64(size.Mines) / int64(size.Cells())
	for _, row := range pastRepair {
		if size.Cells() >= row.cells && row.from <= density && density <= row.to {
			return true
		}
	}
	return false
}

// pastRepair gives those densities, in percent, for a board of at least so many cells.
var pastRepair = []struct {
	cells    int
	from, to int64
}{
	{6000, 75, 90},
	{10_000, 60, 94},
	{20_000, 55, 97},
}
