package endgame

import "math/bits"

// Weights say how likely each layout is, where that differs, as it does under the xp rule. The zero Weights give every
// layout a weight of 1. With others, the wins that a search returns are the summed weights of the layouts won.
type Weights struct {
	Base  int
	Steps []Step // each has the cells of the one before, and one more
}

// Step is some cells, and the weight that a layout gains if they are all mines.
type Step struct {
	Cells  uint64
	Weight int
}

func (w Weights) of(layout uint64) int {
	weight := w.Base
	for _, step := range w.Steps {
		if layout&step.Cells != step.Cells {
			break
		}
		weight += step.Weight
	}
	return weight
}

// Total returns the weight of some layouts together.
func (w Weights) Total(layouts []uint64) (total int) {
	if w.Base == 0 {
		return len(layouts)
	}
	for _, layout := range layouts {
		total += w.of(layout)
	}
	return total
}

// Weighted is a Search among layouts with some weights.
//
// It is the search of list.go without its speed-ups. It needs few, because the first number that settles the top left
// cells leaves layouts of equal weight, and it hands those to the fast search. Floors mean what they do there.
type Weighted struct {
	*Search
	Weights
}

// Solve is [Search.Solve]. It heeds the cells to try first only where the weights are zero.
func (s Weighted) Solve(p *Problem, work int, tryFirst []uint8) Result {
	if s.Base == 0 {
		return s.Search.Solve(p, work, tryFirst)
	}
	s.begin(p, work)
	all := uint64(1)<<len(p.Neighbours) - 1
	some, every := extremes(p.Layouts)
	if safe := all &^ some; safe != 0 {
		wins := s.searchWeighted(p.Layouts, 0, all)
		return Result{Cell: first(safe), Wins: wins, Optimal: s.work >= 0}
	}
	return s.guessWeighted(p.Layouts, 0, all&^every, every)
}

// Wins is [Search.Wins].
func (s Weighted) Wins(p *Problem, cell, work int) (wins int, finished bool) {
	if s.Base == 0 {
		return s.Search.Wins(p, cell, work)
	}
	s.begin(p, work)
	wins = s.playWeighted(p.Layouts, cell, 0, uint64(1)<<len(p.Neighbours)-1)
	return wins, s.work >= 0
}

// searchWeighted returns the value of a set.
func (s Weighted) searchWeighted(set []uint64, floor int, live uint64) int {
	s.work -= len(set)
	weight, equal, key := s.of(set[0]), true, uint64(0)
	for _, layout := range set {
		equal, key = equal && s.of(layout) == weight, key+hashOf(layout)
	}
	if equal || s.work < 0 {
		return weight * s.search(set, floor/weight, live)
	}
	// The fast search never meets a set of unequal weights, so the two can share the memo.
	wins, found := s.memo.find(key, floor)
	if found {
		return wins
	}
	some, every := extremes(set)
	live &^= every
	if cell := s.freeMove(set, &live, some, every); cell >= 0 {
		wins = s.playWeighted(set, cell, floor, live)
	} else {
		wins = s.guessWeighted(set, floor, live, every).Wins
	}
	s.memo.store(key, wins, floor)
	return wins
}

// guessWeighted tries the live cells of a set that has no safe one, safest first.
func (s Weighted) guessWeighted(set []uint64, floor int, live, every uint64) Result {
	if s.Stop != nil && s.Stop() {
		s.work = -1
	}
	var mines [64]int32 // the weight of the layouts with a mine in each cell
	total, heaviest := 0, set[0]
	for _, layout := range set {
		weight := s.of(layout)
		total += weight
		for cells := layout & live; cells != 0; cells &= cells - 1 {
			mines[first(cells)] += int32(weight)
		}
		if weight > s.of(heaviest) {
			heaviest = layout
		}
	}
	// Of a pair that nothing can tell apart, any play loses one twin. Opening the safer cell loses the lighter one.
	for _, p := range s.pairs {
		both := uint64(1)<<p.A | 1<<p.B
		if p.Witnesses&^every == 0 && live&both == both && neverBoth(set, both) {
			cell := fewest(&mines, both)
			wins := s.playWeighted(set, cell, floor, live)
			return Result{Cell: cell, Wins: wins, Optimal: s.work >= 0}
		}
	}
	// If no cell teaches anything, the best play is to bet on the likeliest layout.
	best := Result{Cell: fewest(&mines, live&^heaviest), Wins: s.of(heaviest)}
	for untried := live; untried != 0; {
		cell, bar := fewest(&mines, untried), max(best.Wins, floor)
		if safe := total - int(mines[cell]); safe <= bar {
			best.Wins = max(best.Wins, safe)
			break
		}
		untried &^= 1 << cell
		if !s.varies(set, cell) {
			live &^= 1 << cell
			continue
		}
		wins := s.playWeighted(set, cell, bar, live)
		if s.work < 0 {
			return best
		}
		best.Tried++
		if wins > best.Wins {
			best.Cell, best.Wins = cell, wins
		}
	}
	best.Optimal = s.work >= 0
	return best
}

func neverBoth(set []uint64, both uint64) bool {
	for _, layout := range set {
		if layout&both == both {
			return false
		}
	}
	return true
}

// playWeighted returns the value of opening a cell. It starts from winning every layout in which the cell is safe, and
// takes off the losses of each number in turn.
func (s Weighted) playWeighted(set []uint64, cell, floor int, live uint64) (wins int) {
	s.work -= len(set)
	shows := func(layout uint64) int { return bits.OnesCount64(layout & s.neighbours[cell]) }
	var weights [9]int
	for _, layout := range set {
		if layout>>cell&1 == 0 {
			weights[shows(layout)] += s.of(layout)
			wins += s.of(layout)
		}
	}
	top := len(s.stack)
	for number, weight := range weights {
		if weight == 0 || wins <= floor {
			continue
		}
		for _, layout := range set {
			if layout>>cell&1 == 0 && shows(layout) == number {
				s.stack = append(s.stack, layout)
			}
		}
		wins += s.searchWeighted(s.stack[top:], floor-(wins-weight), live&^(1<<cell)) - weight
		s.stack = s.stack[:top]
	}
	return wins
}
