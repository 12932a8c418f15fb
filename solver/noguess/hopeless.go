package noguess

import "github.com/sapper/sapper/engine"

// This file tells which searches are not worth their work. Giving up on one that would have ended takes a board from
// its seed, so both tests leave a wide margin.

// isFarOff reports whether dealing again is hopeless, given the fewest safe cells that any of the first sixteenth of
// its deals left hidden.
//
// To come near the end is far easier than to reach it, so a search that has not done the one will not do the other.
// A few dozen cells are always near, since one opening may clear them. Half way is near too, except on a wide board
// whose deals all but end. There logic gets round each obstacle, and what is left is many obstacles, not one.
func isFarOff(size engine.Size, fewestLeft int) bool {
	safe, wide := size.Cells()-size.Mines, min(size.Width, size.Height) >= 16
	return fewestLeft > 50 && (fewestLeft > safe/2 || wide && fewestLeft < safe/10)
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
