// Package endgame finds the best play over a list of layouts.
//
// A guess loses the layouts in which its cell is a mine. The cells that are then safe split the others by the numbers that
// they show, until each part needs a guess again. The value of a set is how many of its layouts best play wins (value.go).
// The search is exact: every shortcut in it is proved to lose nothing.
package endgame

import (
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/random"
)

// Problem is a position of at most 64 unknown cells. Bit i of every mask is cell i.
type Problem struct {
	Layouts    []uint64
	Neighbours []uint64 // of each cell, without itself
	Tied       []uint64 // for each cell, those that share with it a safe neighbour outside the problem; nil for none
	Pairs      []Pair
}

// Pair is two touching cells that every open number sees alike.
type Pair struct {
	A, B      uint8
	Witnesses uint64 // the unknown cells that touch one and not the other
}

// Result is a search's answer.
type Result struct {
	Cell int
	Wins int // layouts won by playing Cell, then perfectly
	// Optimal says that no move wins more. Otherwise the work ran out, and Cell is the best of Tried moves.
	Optimal bool
	Tried   int
}

// Search holds a search's memory. The zero Search is ready.
type Search struct {
	// Stop, if set, is asked now and then whether to give up, as if the work had run out.
	Stop func() bool

	cells      uint64 // all of them
	neighbours [64]uint64
	tied       [64]uint64
	pairs      []Pair
	layouts    []layout
	weights    []int   // of each layout, in a Weighted search
	stack      set     // all the layouts, and then the subsets that are being searched
	trials     []trial // a stack too: those of each position that is being searched
	narrow     bool
	work       int // left; once it is negative, values mean nothing
	memo       memo
}

// Solve searches a problem that has a layout. Work is counted in layouts visited. The cells in first, if any, are
// tried before the others, which matters only for speed and for a search that does not finish.
func (s *Search) Solve(p *Problem, work int, first []uint8) Result {
	s.begin(p, work)
	v := s.survey(s.all())
	if safe := s.cells &^ v.some; safe != 0 {
		wins := s.search(s.all(), 0)
		return Result{Cell: bits.TrailingZeros64(safe), Wins: wins, Optimal: s.work >= 0}
	}
	return s.guess(s.all(), v, 0, first)
}

// Wins returns how many layouts are won by opening a cell and then playing perfectly, or false if the work ran out.
func (s *Search) Wins(p *Problem, cell, work int) (wins int, finished bool) {
	s.begin(p, work)
	return s.WinsOver(cell, 0)
}

// WinsOver is Wins for another cell of the problem that was last searched, and goes on with that search's memory and
// the work that it had left. A result that is not above the floor says only that the cell wins no more.
func (s *Search) WinsOver(cell, floor int) (wins int, finished bool) {
	wins = s.play(s.all(), cell, floor)
	return wins, s.work >= 0
}

// Narrow begins a search, to be run by WinsOver, that tries only the few safest guesses in each position. That is many
// times quicker and seldom misses much, but proves nothing: the wins that it finds can be had, and perhaps more.
func (s *Search) Narrow(p *Problem, work int) {
	s.begin(p, work)
	s.narrow = true
}

// breadthFor returns the most guesses that are tried in one position. Trying a second guess costs far more in a
// large set than in a small one, and gains less.
func (s *Search) breadthFor(set set) int {
	const smallSet = 100
	switch {
	case !s.narrow:
		return len(s.neighbours)
	case len(set) <= smallSet:
		return 3
	}
	return 1
}

// WorkLeft returns how much of its work the last search did not need.
func (s *Search) WorkLeft() int { return max(0, s.work) }

func (s *Search) begin(p *Problem, work int) {
	copy(s.neighbours[:], p.Neighbours)
	clear(s.tied[copy(s.tied[:], p.Tied):])
	s.cells = uint64(1)<<len(p.Neighbours) - 1
	s.pairs, s.work, s.narrow = p.Pairs, work, false
	s.layouts, s.stack = slices.Grow(s.layouts[:0], len(p.Layouts)), s.stack[:0]
	for i, mines := range p.Layouts {
		s.layouts, s.stack = append(s.layouts, newLayout(mines, &s.neighbours)), append(s.stack, int32(i))
	}
	s.memo.reset(min(work/16, 8*len(p.Layouts)))
}

// all returns the set of all the layouts.
func (s *Search) all() set { return s.stack[:len(s.layouts)] }

// keyOf hashes a set that needs a guess. The cells that are mines in every layout make no difference to its value, nor do
// those that are safe in all. So they are left out, and a corner of the board is searched only once, however the rest of
// the board was played.
func (s *Search) keyOf(set set, every uint64) (key uint64) {
	for _, i := range set {
		key += random.Mix(s.layouts[i].mines &^ every)
	}
	return key
}

// memo remembers the values of sets. What it holds depends only on the current search, so that the work counted,
// and with it the move, does not depend on earlier ones.
type memo struct {
	entries []entry
	search  uint32
}

type entry struct {
	key    uint64
	search uint32
	wins   int32 // negated if it is only a ceiling
}

func (m *memo) reset(entries int) {
	size := 1 << min(22, max(8, bits.Len(uint(entries))))
	if m.search++; size > cap(m.entries) || m.search == 0 {
		m.entries, m.search = make([]entry, size), 1
	}
	m.entries = m.entries[:size]
}

// find returns a set's value, or a ceiling on it that is at most floor.
func (m *memo) find(key uint64, floor int) (wins int, found bool) {
	e := &m.entries[key&uint64(len(m.entries)-1)]
	wins = int(max(e.wins, -e.wins))
	return wins, e.key == key && e.search == m.search && (e.wins > 0 || wins <= floor)
}

func (m *memo) store(key uint64, wins, floor int) {
	if wins <= floor {
		wins = -wins
	}
	m.entries[key&uint64(len(m.entries)-1)] = entry{key, m.search, int32(wins)}
}
