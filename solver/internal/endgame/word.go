package endgame

import "math/bits"

const (
	wordLayouts = 64
	memoLayouts = 6 // smaller subsets are quicker to search than to look up
)

// subset is some of the layouts of the sideways set, one bit each.
type subset uint64

func (s subset) len() int { return bits.OnesCount64(uint64(s)) }

// sideways is a set of at most 64 layouts, held by cell.
type sideways struct {
	mined  [64]subset    // the layouts in which each cell is a mine
	digits [64][4]subset // those in which each binary digit of its number is 1
	hashes [64]uint64
}

// searchSideways is search for a small set.
func (s *Search) searchSideways(set []uint64, floor int, live, some, every uint64) int {
	w, varying := &s.sideways, some&^every
	for i, layout := range set {
		w.mined[i], w.hashes[i] = subset(layout), hashOf(layout)
	}
	clear(w.mined[len(set):])
	transpose(&w.mined)
	for cells := live; cells != 0; cells &= cells - 1 {
		var ones, twos, fours, eights subset
		for around := s.neighbours[first(cells)] & varying; around != 0; around &= around - 1 {
			carry := w.mined[first(around)]
			ones, carry = ones^carry, ones&carry
			twos, carry = twos^carry, twos&carry
			fours, eights = fours^carry, eights|fours&carry
		}
		w.digits[first(cells)] = [4]subset{ones, twos, fours, eights}
	}
	s.work -= wordLayouts
	return s.searchWord(subset(1)<<len(set)-1, floor, live, every)
}

// differing returns the layouts of a subset in which a cell shows another number than in the subset's first.
func (w *sideways) differing(set subset, cell int) subset {
	d, at := &w.digits[cell&63], first(uint64(set))
	return set & ((d[0] ^ -(d[0] >> at & 1)) | (d[1] ^ -(d[1] >> at & 1)) | (d[2] ^ -(d[2] >> at & 1)) | (d[3] ^ -(d[3] >> at & 1)))
}

// searchWord returns the value of a subset of two or more layouts.
func (s *Search) searchWord(set subset, floor int, live, every uint64) int {
	safe, mined := classify(&s.sideways.mined, set, live)
	every |= mined
	s.work -= 4
	return s.openAll(set, safe, floor, live&^(safe|every), every)
}

// openAll opens safe cells until one splits the subset, and guesses if none does.
func (s *Search) openAll(set subset, safe uint64, floor int, live, every uint64) int {
	for ; safe != 0; safe &= safe - 1 {
		if s.sideways.differing(set, first(safe)) != 0 {
			return s.playWord(set, first(safe), floor, live|safe, every)
		}
	}
	size := set.len()
	if size == 2 || size-1 <= floor {
		return size - 1 // every guess loses a layout
	}
	if size < memoLayouts {
		return s.guessWord(set, floor, live, every)
	}
	var key uint64
	for rest := uint64(set); rest != 0; rest &= rest - 1 {
		key += s.sideways.hashes[first(rest)]
	}
	wins, found := s.memo.find(key, floor)
	if !found {
		wins = s.guessWord(set, floor, live, every)
		s.memo.store(key, wins, floor)
	}
	return wins
}

// guessWord is guess for a subset.
func (s *Search) guessWord(set subset, floor int, live, every uint64) int {
	w := &s.sideways
	for _, p := range s.pairs {
		both := uint64(1)<<(p.A&63) | 1<<(p.B&63)
		if p.Witnesses&^every == 0 && live&both == both && w.mined[p.A&63]&w.mined[p.B&63]&set == 0 {
			return s.playWord(set&^w.mined[p.A&63], int(p.A), floor, live, every)
		}
	}

	// Each move is its number of safe layouts, then its cell. Those that cannot beat the floor are left out.
	var moves [64]uint16
	count, best := 0, 1
	for cells := live; cells != 0; cells &= cells - 1 {
		safe := (set &^ w.mined[first(cells)]).len()
		moves[count&63] = uint16(safe<<6 | first(cells))
		if safe > floor {
			count++
		}
	}
	var tried [64]uint16 // the same, with a ceiling on the wins in place of the safe layouts
	tries := 0
	for ; count > 0 && tries < s.breadth; count-- {
		top := 0
		for i, move := range moves[:count] {
			top = max(top, int(move)<<6|i)
		}
		moves[top&63] = moves[count-1]
		cell, bar := top>>6&63, max(best, floor)
		if top>>12 <= bar {
			break
		}
		safe := set &^ w.mined[cell]
		if w.differing(safe, cell) == 0 {
			live &^= 1 << cell
			continue
		}
		if w.outdone(safe, tried[:tries], bar) {
			continue
		}
		wins := s.playWord(safe, cell, bar, live, every)
		best, tried[tries&63], tries = max(best, wins), uint16(wins<<6|cell), tries+1
	}
	return max(best, floor)
}

// outdone reports whether a move that is safe in the given layouts cannot win more than bar. Of the layouts that
// a tried move survives too, it wins no more than that move did.
func (w *sideways) outdone(safe subset, tried []uint16, bar int) bool {
	for _, move := range tried {
		if int(move>>6)+(safe&w.mined[move&63]).len() <= bar {
			return true
		}
	}
	return false
}

// playWord returns the value of opening a cell that is safe in the whole subset.
func (s *Search) playWord(set subset, cell, floor int, live, every uint64) int {
	wins := set.len()
	for set != 0 && wins > floor {
		rest := s.sideways.differing(set, cell)
		if group := set &^ rest; group&(group-1) != 0 {
			size := group.len()
			wins += s.searchWord(group, floor-(wins-size), live&^(1<<cell), every) - size
		}
		set = rest
	}
	return wins
}
