package clicks

import (
	"math/bits"
	"slices"
)

// One state dominates another if it is cheaper by at least as much as it could ever lose to it later. It can lose one
// click for each mine that only the other has flagged, one for each lone cell that only the other has opened, and some
// for chains that reach less far. A dominated state can be dropped, and that is nearly all of them.

// pruning is the memory that prune reuses.
type pruning struct {
	keys   []uint64
	done   []slots // of each state kept so far, side by side for a quick scan
	starts []int   // where the kept states of each cost begin, from the lowest cost up
}

// sortKey puts the likeliest dominators first: the cheapest, and of those the ones that have most.
//
//	| 63..40 cost | 39..32 slots lacking | 31..24 chains | 23..0 index |
func sortKey(st *state, index int) uint64 {
	lacking := 2*frontSlots - bits.OnesCount64(st.done) - bits.OnesCount64(st.reach)
	return uint64(st.cost+costBias)<<40 | uint64(lacking)<<32 | uint64(st.count)<<24 | uint64(index)
}

const (
	costBias  = 1 << 22 // openings are not paid for, since every state has them, so a cost can be negative
	indexBits = 1<<24 - 1
)

// prune drops each state that another dominates, and all but the cheapest if more than limit remain. It leaves the
// cheapest first.
func (s *sweep) prune(limit int) {
	p := &s.pruning
	p.keys, p.done, p.starts = p.keys[:0], p.done[:0], p.starts[:0]
	for i := range s.states {
		p.keys = append(p.keys, sortKey(&s.states[i], i))
	}
	slices.Sort(p.keys)
	kept, lowest := s.spare[:0], s.states[p.keys[0]&indexBits].cost
	for _, key := range p.keys {
		st := &s.states[key&indexBits]
		for int(st.cost-lowest) >= len(p.starts) {
			p.starts = append(p.starts, len(kept))
		}
		if s.isDominated(st, kept) {
			continue
		}
		if len(kept) == limit {
			s.exact = false
			break
		}
		kept, p.done = append(kept, *st), append(p.done, st.done)
	}
	s.states, s.spare = kept, s.states
}

// isDominated compares a state with those kept so far, none of which is dearer.
func (s *sweep) isDominated(st *state, kept []state) bool {
	p, end := &s.pruning, len(kept)
	for lead, level := 0, len(p.starts)-1; level >= 0; lead, level = lead+1, level-1 {
		start := p.starts[level]
		s.comparisons += end - start
		for i := start; i < end; i++ {
			if i += firstWithin(p.done[i:end], st.done, lead); i == end {
				break
			}
			if s.front.chainsLoseAtMost(&kept[i], st, lead-bits.OnesCount64(st.done&^p.done[i])) {
				return true
			}
		}
		end = start
	}
	return false
}

// firstWithin returns the index of the first set that lacks at most so many of the wanted slots, or else the length.
//
//go:noinline
func firstWithin(sets []slots, wanted slots, most int) int {
	for i, set := range sets {
		if bits.OnesCount64(wanted&^set) <= most {
			return i
		}
	}
	return len(sets)
}

// chainsLoseAtMost reports whether the chains of one state can lose at most so many clicks to those of another.
//
// A chain saves a click for each later chain that it joins. So each of the other's chains is matched with one of ours,
// and the loss is the most chains that could lie in what ours does not reach. Matching one of ours a second time loses
// one more, since the other state has yet to gain the click of joining those two.
func (f *front) chainsLoseAtMost(ours, other *state, clicks int) bool {
	// A lone candidate that only the other has opened is already counted as one click lost. If it is chorded it is
	// opened after all, so that click can stand for its link instead.
	counted := other.done &^ ours.done & f.undecided
	if clicks == 0 && other.reach&^ours.reach&^counted != 0 {
		return false
	}
	var matched uint
	for _, chain := range other.chains[:other.count] {
		chain, counted = chain&^counted, counted&^chain
		loss, match := clicks+1, uint(0)
		for i, own := range ours.chains[:ours.count] {
			if own&chain == 0 {
				continue
			}
			if with := f.mostChains(chain&^own) + int(matched>>i&1); with < loss {
				loss, match = with, 1<<i
			}
		}
		if loss > 0 {
			if alone := f.mostChains(chain); alone <= loss {
				loss, match = alone, 0
			}
		}
		matched |= match
		if clicks -= loss; clicks < 0 {
			return false
		}
	}
	return true
}
