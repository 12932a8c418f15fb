package endgame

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
// It is the search of value.go without its speed-ups. It needs few, because the first number that settles the top left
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
	s.beginWeighted(p, work)
	v := s.survey(s.all())
	if safe := s.cells &^ v.some; safe != 0 {
		wins := s.searchWeighted(s.all(), 0)
		return Result{Cell: first(safe), Wins: wins, Optimal: s.work >= 0}
	}
	return s.guessWeighted(s.all(), v, 0)
}

// Wins is [Search.Wins].
func (s Weighted) Wins(p *Problem, cell, work int) (wins int, finished bool) {
	if s.Base == 0 {
		return s.Search.Wins(p, cell, work)
	}
	s.beginWeighted(p, work)
	wins = s.playWeighted(s.all(), cell, 0)
	return wins, s.work >= 0
}

func (s Weighted) beginWeighted(p *Problem, work int) {
	s.begin(p, work)
	s.weights = s.weights[:0]
	for _, layout := range p.Layouts {
		s.weights = append(s.weights, s.of(layout))
	}
}

// totalOf returns the weight of a set, and whether all its layouts weigh the same.
func (s *Search) totalOf(set set) (total int, equal bool) {
	weights, differences := s.weights, 0
	head := weights[set[0]]
	for _, i := range set {
		total, differences = total+weights[i], differences|(weights[i]^head)
	}
	return total, differences == 0
}

// searchWeighted returns the value of a set.
func (s *Search) searchWeighted(set set, floor int) int {
	s.work -= len(set)
	if _, equal := s.totalOf(set); equal || s.work < 0 {
		weight := s.weights[set[0]]
		return weight * s.search(set, floor/weight)
	}
	v := s.survey(set)
	if v.telling != 0 {
		alike, rest := s.peel(set, v.telling&-v.telling)
		most, _ := s.totalOf(rest)
		wins := s.searchWeighted(alike, floor-most)
		if wins+most <= floor {
			return wins + most
		}
		return wins + s.searchWeighted(rest, floor-wins)
	}
	key := ^s.keyOf(set, 0) // weights depend on every mine, and the key must differ from all of the fast search's
	wins, found := s.memo.find(key, floor)
	if !found {
		wins = s.guessWeighted(set, v, floor).Wins
		s.memo.store(key, wins, floor)
	}
	return wins
}

// guessWeighted tries the live cells of a set that has no telling one, safest first.
func (s *Search) guessWeighted(set set, v survey, floor int) Result {
	if s.Stop != nil && s.Stop() {
		s.work = -1
	}
	var mines [64]int // the weight of the layouts with a mine in each cell
	total, heaviest := 0, set[0]
	for _, i := range set {
		weight := s.weights[i]
		total += weight
		for cells := s.layouts[i].mines &^ v.every; cells != 0; cells &= cells - 1 {
			mines[first(cells)] += weight
		}
		if weight > s.weights[heaviest] {
			heaviest = i
		}
	}
	// Of a pair that nothing can tell apart, any play loses one twin. Opening the safer cell loses the lighter one.
	if pair := s.forcedPair(set, v); pair != 0 {
		cell := lightest(&mines, pair)
		wins := s.playWeighted(set, cell, floor)
		return Result{Cell: cell, Wins: wins, Optimal: s.work >= 0}
	}
	// If no cell teaches anything, the best play is to bet on the likeliest layout.
	best := Result{Cell: lightest(&mines, v.varying()&^s.layouts[heaviest].mines), Wins: s.weights[heaviest]}
	for untried := s.live(set); untried != 0; {
		cell, bar := lightest(&mines, untried), max(best.Wins, floor)
		if safe := total - mines[cell]; safe <= bar {
			best.Wins = max(best.Wins, safe)
			break
		}
		untried &^= 1 << cell
		wins := s.playWeighted(set, cell, bar)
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

// lightest returns the first of some cells that has the least weight.
func lightest(weights *[64]int, cells uint64) int {
	best := first(cells)
	for ; cells != 0; cells &= cells - 1 {
		if weights[first(cells)] < weights[best] {
			best = first(cells)
		}
	}
	return best
}

// playWeighted returns the value of opening a cell.
func (s *Search) playWeighted(set set, cell, floor int) (wins int) {
	top := len(s.stack)
	if survivors := s.matching(set, 1<<cell, 0); len(survivors) > 0 {
		wins = s.searchWeighted(survivors, floor)
	}
	s.stack = s.stack[:top]
	return wins
}
