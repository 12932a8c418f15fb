package endgame

import (
	"math/bits"
	"slices"
)

// Every function here that takes a floor returns the exact wins if they exceed it, and otherwise a ceiling on
// them that is at most the floor.

// visits is the work that a guess counts for each layout: one visit to drop it or keep it, and one to sort it.
const visits = 2

// search returns the value of a set, whose order it may change.
func (s *Search) search(set set, floor int) int {
	if len(set) <= 2 {
		return 1 + one(s.layouts[set[0]].isToldFrom(&s.layouts[set[len(set)-1]]))
	}
	v := s.survey(set)
	if v.telling != 0 {
		return s.open(set, v.telling, floor)
	}
	if len(set)-1 <= floor || s.work < 0 {
		return len(set) - 1 // every guess loses a layout
	}
	key := s.keyOf(set, v.every)
	wins, found := s.memo.find(key, floor)
	if found {
		return wins
	}
	if wins, found = s.searchParts(set, v, floor); !found {
		wins = s.guess(set, v, floor, nil).Wins
	}
	s.memo.store(key, wins, floor)
	return wins
}

// open returns the value of a set in which some safe cells are telling. It opens them all at once, by sorting the layouts
// into buckets by a hash of what those cells show. A layout that is alone in its bucket is won. Layouts that share one by
// chance are parted by the next call, since the cells still tell them apart.
func (s *Search) open(set set, telling uint64, floor int) int {
	const fewLayouts = 4
	if len(set) <= fewLayouts {
		return s.openByPeeling(set, telling, floor)
	}
	// Each bucket is a linked list of places in the set.
	var buckets [64]struct{ size, last int32 }
	var crowded uint64 // the buckets with two layouts or more
	top, layouts := len(s.stack), s.layouts
	earlier := s.reserve(len(set))[:len(set)]
	for at, i := range set {
		l := &layouts[i]
		hash := (l.ones&telling + bits.RotateLeft64(l.twos&telling, 31)) * 0x9e3779b97f4a7c15 >> 58
		b := &buckets[hash]
		crowded |= uint64(one(b.size > 0)) << hash
		earlier[at], b.last, b.size = b.last, int32(at), b.size+1
	}
	// The cheap buckets come first, since their losses raise the floor of the others. Those of two layouts are settled here.
	wins, largest := len(set), 0
	for rest := crowded; rest != 0; rest &= rest - 1 {
		b := buckets[first(rest)]
		isPair := one(b.size == 2)
		wins -= isPair &^ one(layouts[set[b.last]].isToldFrom(&layouts[set[earlier[b.last]]]))
		crowded &^= uint64(isPair) << first(rest)
		largest = max(largest, int(b.size)<<6|first(rest))
	}
	if largest>>6 == len(set) {
		s.stack = s.stack[:top]
		return s.openByPeeling(set, telling, floor)
	}
	room := s.reserve(largest >> 6)
	for crowded != 0 && wins > floor {
		next := largest & 63
		if others := crowded &^ (1 << next); others != 0 {
			next = first(others)
		}
		crowded &^= 1 << next
		group, at := room[:buckets[next].size], buckets[next].last
		for i := range group {
			group[i], at = set[at], earlier[at]
		}
		wins += s.search(group, floor-(wins-len(group))) - len(group)
	}
	s.stack = s.stack[:top]
	return wins
}

// openByPeeling is open for a few layouts, or for those that no hash would part.
func (s *Search) openByPeeling(set set, telling uint64, floor int) int {
	alike, rest := s.peel(set, telling)
	wins := s.search(alike, floor-len(rest))
	if wins+len(rest) <= floor {
		return wins + len(rest)
	}
	return wins + s.search(rest, floor-wins)
}

// trial is a guess that has been tried, and a ceiling on its wins.
type trial struct{ cell, wins int32 }

// guess tries the live cells of a set that has no telling one: the preferred cells first, and then the safest.
func (s *Search) guess(set set, v survey, floor int, preferred []uint8) Result {
	const largeSet = 64
	if len(set) > largeSet && s.Stop != nil && s.Stop() {
		s.work = -1
	}
	if pair := s.forcedPair(set, v); pair != 0 {
		wins := s.play(set, first(pair), floor)
		return Result{Cell: first(pair), Wins: wins, Optimal: s.work >= 0}
	}
	var mines counts
	s.count(set, &mines)
	best := Result{Cell: mines.safest(v.varying()), Wins: 1}
	top, firstTrial, breadth := len(s.stack), len(s.trials), s.breadthFor(set)
	for untried := s.live(set); untried != 0 && best.Tried < breadth; {
		cell, bar := mines.safest(untried), max(best.Wins, floor)
		if safe := len(set) - mines.of(cell); safe <= bar {
			best.Wins = max(best.Wins, safe)
			break
		}
		if len(preferred) > 0 {
			cell, preferred = int(preferred[0]), preferred[1:]
		}
		if untried>>cell&1 == 0 {
			continue
		}
		untried &^= 1 << cell
		s.stack, s.work = s.stack[:top], s.work-visits*len(set)
		survivors := s.matching(set, 1<<cell, 0)
		if s.isOutdone(survivors, s.trials[firstTrial:], bar) {
			best.Wins = max(best.Wins, floor)
			continue
		}
		wins := s.search(survivors, bar)
		if s.work < 0 {
			break
		}
		s.trials = append(s.trials, trial{int32(cell), int32(wins)})
		best.Tried++
		if wins > best.Wins {
			best.Cell, best.Wins = cell, wins
		}
	}
	s.stack, s.trials, best.Optimal = s.stack[:top], s.trials[:firstTrial], s.work >= 0
	return best
}

// isOutdone reports whether a guess that survives in some layouts cannot win more than bar. Of the layouts that an earlier
// guess survives too, it wins no more than that guess did, since opening that cell first would cost nothing in them.
func (s *Search) isOutdone(survivors set, earlier []trial, bar int) bool {
	if len(earlier) == 0 {
		return false
	}
	var mines counts
	s.count(survivors, &mines)
	return slices.ContainsFunc(earlier, func(t trial) bool { return int(t.wins)+mines.of(int(t.cell)) <= bar })
}

// forcedPair returns two cells that hold at most one mine and that nothing can tell apart, or none. The
// layouts with a mine there come in twins, of which any play loses one, so guessing now costs nothing.
func (s *Search) forcedPair(set set, v survey) (cells uint64) {
	for _, p := range s.pairs {
		both := uint64(1)<<(p.A&63) | 1<<(p.B&63)
		if p.Witnesses&^v.every|both&^v.varying() == 0 &&
			!slices.ContainsFunc(set, func(i int32) bool { return s.layouts[i].mines&both == both }) {
			return both
		}
	}
	return 0
}

// play returns the value of opening a cell.
func (s *Search) play(set set, cell, floor int) (wins int) {
	top := len(s.stack)
	s.work -= visits * len(set)
	if survivors := s.matching(set, 1<<cell, 0); len(survivors) > 0 {
		wins = s.search(survivors, floor)
	}
	s.stack = s.stack[:top]
	return wins
}
