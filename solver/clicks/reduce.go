package clicks

import "math/bits"

// reduce drops candidates that some cheapest set does without. Each drop is sound whatever else is chosen, so the
// drops can follow one another until none is left to make.
func (b *board) reduce() {
	for again := true; again; {
		again = false
		for at, is := range b.candidate {
			if is && (b.hasStandIn(at) || b.neverPays(at)) {
				b.candidate[at], again = false, true
			}
		}
	}
}

// hasStandIn reports whether a chord on a neighbour does all that this one does, with no other flag.
func (b *board) hasStandIn(at int) bool {
	for _, other := range b.around(at) {
		if b.candidate[other] && b.standsIn(other, at) {
			return true
		}
	}
	return false
}

func (b *board) standsIn(other, at int) bool {
	for _, n := range b.around(other) {
		if b.roles[n] == mine && !b.near(n, at) {
			return false
		}
	}
	for _, n := range b.around(at) {
		switch {
		case b.near(n, other):
		case b.roles[n] == lone,
			b.roles[n] == zero && !b.borders(other, int(b.opening[n])),
			b.candidate[n] && !b.shareOpening(n, other):
			return false
		}
	}
	return true
}

// neverPays reports whether taking a chord out of any set leaves the set no dearer.
//
// That saves the chord and the flags that no other candidate shares. But its chain may fall into pieces, of which all
// but one need a click, and its lone cells may be left closed. The worst case has one chosen neighbour for each piece,
// since more could only open more, so it is enough to try the sets of neighbours that are not linked to each other.
func (b *board) neverPays(at int) bool {
	// Bit i of each set stands for neighbour i, and bit 8 for the cell itself.
	var lones, choices uint
	var opens, links [8]uint
	if b.roles[at] == lone {
		lones = 1 << 8
	}
	saved, around := 1, b.around(at)
	for i, n := range around {
		if b.roles[n] == mine && b.candidatesAround(n) == 1 {
			saved++
		} else if b.roles[n] == lone {
			lones |= 1 << i
		}
		// A neighbour on the border of the same opening would stay in that opening's piece.
		if !b.candidate[n] || b.shareOpening(n, at) {
			continue
		}
		choices |= 1 << i
		opens[i] = 1 << 8
		for j, other := range around {
			if b.near(n, other) {
				opens[i] |= 1 << j
			}
			if b.linked(n, other) {
				links[i] |= 1 << j
			}
		}
	}
	var worst func(choices, closed uint) int
	worst = func(choices, closed uint) int {
		if choices == 0 {
			return bits.OnesCount(closed)
		}
		i := bits.TrailingZeros(choices)
		return max(worst(choices&(choices-1), closed), 1+worst(choices&^links[i], closed&^opens[i]))
	}
	openings := len(b.openings(make([]int, 0, 2), at))
	return openings+worst(choices, lones)-1 <= saved
}
