package endgame

import (
	"math/bits"
	"slices"
)

// Every function here that takes a floor returns the exact wins if they exceed it, and otherwise a ceiling on
// them that is at most the floor. The live cells are those that may still be worth opening.

// search returns the value of a set.
func (s *Search) search(set []uint64, floor int, live uint64) int {
	if len(set) == 1 || s.work < 0 {
		return 1
	}
	s.work -= len(set)
	some, every, key := uint64(0), ^uint64(0), uint64(0)
	for _, layout := range set {
		some, every, key = some|layout, every&layout, key+hashOf(layout)
	}
	live &^= every
	if len(set) == 2 {
		return s.searchTwo(set, live&^some)
	}
	wins, found := s.memo.find(key, floor)
	if found {
		return wins
	}
	if len(set) <= wordLayouts {
		wins = s.searchSideways(set, floor, live, some, every)
	} else if cell := s.freeMove(set, &live, some, every); cell >= 0 {
		wins = s.play(set, cell, floor, live)
	} else {
		wins = s.guess(set, floor, live, every, nil).Wins
	}
	s.memo.store(key, wins, floor)
	return wins
}

// searchTwo wins both layouts if a safe cell tells them apart.
func (s *Search) searchTwo(set []uint64, safe uint64) int {
	for ; safe != 0; safe &= safe - 1 {
		if around := s.neighbours[first(safe)]; bits.OnesCount64(set[0]&around) != bits.OnesCount64(set[1]&around) {
			return 2
		}
	}
	return 1
}

// freeMove returns a safe cell that teaches something, or -1. Safe cells that teach nothing leave live.
func (s *Search) freeMove(set []uint64, live *uint64, some, every uint64) int {
	for safe := *live &^ some; safe != 0; safe &= safe - 1 {
		cell := first(safe)
		if s.neighbours[cell]&some&^every != 0 && s.varies(set, cell) {
			return cell
		}
		*live &^= 1 << cell
	}
	return -1
}

// varies reports whether a cell can show two numbers. One that cannot is dead: it teaches nothing in any subset,
// so it is never better than a live one.
func (s *Search) varies(set []uint64, cell int) bool {
	around, seen := s.neighbours[cell], uint64(0)
	for _, layout := range set {
		safe, number := ^layout>>cell&1, bits.OnesCount64(layout&around)&63
		seen |= safe << number
		if seen&(seen-1) != 0 {
			return true
		}
	}
	return false
}

// guess tries the live cells of a set that has no safe one, safest first.
func (s *Search) guess(set []uint64, floor int, live, every uint64, preferred []uint8) Result {
	if s.Stop != nil && s.Stop() {
		s.work = -1
	}
	if cell := s.forcedMove(set, live, every); cell >= 0 {
		wins := s.play(set, cell, floor, live)
		return Result{Cell: cell, Wins: wins, Optimal: s.work >= 0}
	}
	mines := countMines(set)
	best := Result{Cell: fewest(&mines, live), Wins: 1}
	var tried uint64
	for untried := live; untried != 0 && best.Tried < s.breadth; {
		cell, bar := fewest(&mines, untried), max(best.Wins, floor)
		if safe := len(set) - int(mines[cell]); safe <= bar {
			best.Wins = max(best.Wins, safe)
			break
		}
		if len(preferred) > 0 {
			cell, preferred = int(preferred[0]), preferred[1:]
		}
		untried &^= 1 << cell
		if !s.varies(set, cell) {
			live &^= 1 << cell
			continue
		}
		if tried != 0 && safeWhenever(set, cell)&tried != 0 {
			continue // opening that other cell first costs nothing more
		}
		tried |= 1 << cell
		wins := s.play(set, cell, bar, live)
		if s.work < 0 {
			return best
		}
		if best.Tried++; wins > best.Wins {
			best.Cell, best.Wins = cell, wins
		}
	}
	best.Optimal = true
	return best
}

// forcedMove returns a cell of a pair that holds at most one mine and that nothing can tell apart, or -1. The
// layouts with a mine there come in twins, of which any play loses one, so guessing now costs nothing.
func (s *Search) forcedMove(set []uint64, live, every uint64) int {
	for _, p := range s.pairs {
		both := uint64(1)<<p.A | 1<<p.B
		if p.Witnesses&^every == 0 && live&both == both &&
			!slices.ContainsFunc(set, func(layout uint64) bool { return layout&both == both }) {
			return int(p.A)
		}
	}
	return -1
}

// safeWhenever returns the cells that are safe in every layout in which cell is.
func safeWhenever(set []uint64, cell int) uint64 {
	var some uint64
	for _, layout := range set {
		some |= layout & (layout>>cell&1 - 1)
	}
	return ^some
}

// play returns the value of opening a cell.
func (s *Search) play(set []uint64, cell, floor int, live uint64) int {
	const mined = 9 // the group of the layouts that the move loses
	s.work -= len(set)
	around, top := s.neighbours[cell], len(s.stack)
	groupOf := func(layout uint64) int {
		return max(bits.OnesCount64(layout&around), int(layout>>(cell&63)&1)*mined) & 15
	}
	var sizes, ends [16]int
	for _, layout := range set {
		sizes[groupOf(layout)]++
	}
	for group := range mined {
		ends[group+1] = ends[group] + sizes[group]
	}
	s.stack = slices.Grow(s.stack, len(set))[:top+len(set)]
	groups := s.stack[top:]
	for _, layout := range set {
		end := &ends[groupOf(layout)]
		groups[*end] = layout
		*end++
	}

	// Small groups come first: they are cheap, and their losses raise the floor for the large ones.
	wins := len(set) - sizes[mined]
	for wins > floor {
		next := mined
		sizes[mined] = len(set) + 1
		for group, size := range sizes[:mined] {
			if size > 1 && size < sizes[next] {
				next = group
			}
		}
		if next == mined {
			break
		}
		size := sizes[next]
		sizes[next] = 0
		wins += s.search(groups[ends[next]-size:ends[next]], floor-(wins-size), live&^(1<<cell)) - size
	}
	s.stack = s.stack[:top]
	return wins
}

// countMines returns in how many layouts each cell is a mine. It counts 64 cells at once, in words of eight bytes.
func countMines(set []uint64) (mines [64]int32) {
	const lowBits = 0x0101010101010101
	for len(set) > 0 {
		chunk := set[:min(len(set), 255)]
		set = set[len(chunk):]
		var c0, c1, c2, c3, c4, c5, c6, c7 uint64
		for _, l := range chunk {
			c0, c1, c2, c3 = c0+l&lowBits, c1+l>>1&lowBits, c2+l>>2&lowBits, c3+l>>3&lowBits
			c4, c5, c6, c7 = c4+l>>4&lowBits, c5+l>>5&lowBits, c6+l>>6&lowBits, c7+l>>7&lowBits
		}
		for bit, counts := range [8]uint64{c0, c1, c2, c3, c4, c5, c6, c7} {
			for ; counts != 0; counts, bit = counts>>8, bit+8 {
				mines[bit&63] += int32(counts & 255)
			}
		}
	}
	return mines
}

// fewest returns the first of the cells with the fewest mines.
func fewest(mines *[64]int32, cells uint64) int {
	least := int64(1) << 62
	for ; cells != 0; cells &= cells - 1 {
		least = min(least, int64(mines[first(cells)])<<6|int64(first(cells)))
	}
	return int(least & 63)
}

func first(mask uint64) int { return bits.TrailingZeros64(mask) & 63 }
