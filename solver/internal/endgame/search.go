// Package endgame finds the best play over a list of layouts.
//
// A move splits the layouts in which its cell is safe by the number that it shows, and the value of a set is how
// many of its layouts best play wins. The search is exact: every shortcut below is proved to lose nothing.
//
// Large sets are lists of layouts (list.go). Once a set has at most 64, it is turned on its side, so that each
// subset is one word (word.go).
package endgame

import (
	"math/bits"

	"github.com/sapper/sapper/internal/random"
)

// Problem is a position of at most 64 unknown cells. Bit i of every mask is cell i.
type Problem struct {
	Layouts    []uint64
	Neighbours []uint64 // of each cell, without itself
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

	neighbours [64]uint64
	pairs      []Pair
	stack      []uint64 // the layouts, then the subsets that are being searched
	breadth    int      // the most guesses that are tried in one position
	work       int      // left; once it is negative, values mean nothing
	memo       memo
	sideways   sideways
}

// Solve searches a problem that has a layout. Work is counted in layouts visited. The cells in first, if any, are
// tried before the others, which matters only for speed and for a search that does not finish.
func (s *Search) Solve(p *Problem, work int, first []uint8) Result {
	s.begin(p, work)
	all := uint64(1)<<len(p.Neighbours) - 1
	some, every := extremes(p.Layouts)
	if safe := all &^ some; safe != 0 {
		wins := s.search(p.Layouts, 0, all)
		return Result{Cell: bits.TrailingZeros64(safe), Wins: wins, Optimal: s.work >= 0}
	}
	return s.guess(p.Layouts, 0, all&^every, every, first)
}

// Wins returns how many layouts are won by opening a cell and then playing perfectly, or false if the work ran out.
func (s *Search) Wins(p *Problem, cell, work int) (wins int, finished bool) {
	s.begin(p, work)
	return s.WinsOver(p, cell, 0)
}

// WinsOver is Wins for another cell of the problem that was last searched, and goes on with that search's memory and
// the work that it had left. A result that is not above the floor says only that the cell wins no more.
func (s *Search) WinsOver(p *Problem, cell, floor int) (wins int, finished bool) {
	wins = s.play(p.Layouts, cell, floor, uint64(1)<<len(p.Neighbours)-1)
	return wins, s.work >= 0
}

// Narrow begins a search, to be run by WinsOver, that tries only the few safest guesses in each position. That is many
// times quicker and seldom misses much, but proves nothing: the wins that it finds can be had, and perhaps more.
func (s *Search) Narrow(p *Problem, breadth, work int) {
	s.begin(p, work)
	s.breadth = breadth
}

// WorkLeft returns how much of its work the last search did not need.
func (s *Search) WorkLeft() int { return max(0, s.work) }

func (s *Search) begin(p *Problem, work int) {
	copy(s.neighbours[:], p.Neighbours)
	s.pairs, s.stack, s.work, s.breadth = p.Pairs, s.stack[:0], work, len(s.neighbours)
	s.memo.reset(min(work/16, 16*len(p.Layouts)))
}

// extremes returns the cells that are mines in some of the layouts, and in every one.
func extremes(layouts []uint64) (some, every uint64) {
	every = ^uint64(0)
	for _, layout := range layouts {
		some, every = some|layout, every&layout
	}
	return some, every
}

// hashOf returns a layout's part of a set's key, which is the sum over its layouts.
func hashOf(layout uint64) uint64 { return random.Mix(layout) }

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
