package proof

import (
	"slices"

	"github.com/sapper/sapper/engine"
)

// few is a list of at most eight indices.
type few struct {
	items [8]int32
	n     uint8
}

func (f *few) add(i int32)      { f.items[f.n] = i; f.n++ }
func (f *few) all() []int32     { return f.items[:f.n] }
func (f *few) has(i int32) bool { return slices.Contains(f.all(), i) }

// A rule is one number: so many of these spots are mines.
type rule struct {
	cell         engine.Cell
	need, flags  int // the number is their sum
	spots        few
	active, used bool // marks of the search
}

// A spot is a hidden, unflagged cell.
type spot struct {
	cell  engine.Cell
	rules few
}

// system is the part of a position around some cell, gathered breadth-first, so that nearer rules come first.
type system struct {
	position *engine.Position
	index    []int32 // for each cell of the board, 1 + its place in rules or spots, or 0
	rules    []rule
	spots    []spot
	explored int // the spots before this one have all their rules
}

func (s *system) reset() {
	for i := range s.rules {
		*s.slot(s.rules[i].cell) = 0
	}
	for i := range s.spots {
		*s.slot(s.spots[i].cell) = 0
	}
	s.rules, s.spots, s.explored = s.rules[:0], s.spots[:0], 0
}

func (s *system) slot(c engine.Cell) *int32 { return &s.index[s.position.Size.Index(c)] }

func (s *system) addSpot(c engine.Cell) int32 {
	slot := s.slot(c)
	if *slot == 0 {
		s.spots = append(s.spots, spot{cell: c})
		*slot = int32(len(s.spots))
	}
	return *slot - 1
}

func (s *system) addRule(c engine.Cell) {
	index := int32(len(s.rules))
	r := rule{cell: c, need: int(s.position.At(c))}
	for n := range s.position.Size.Neighbours(c) {
		switch s.position.At(n) {
		case engine.Flagged:
			r.need--
			r.flags++
		case engine.Hidden:
			spot := s.addSpot(n)
			s.spots[spot].rules.add(index)
			r.spots.add(spot)
		}
	}
	s.rules = append(s.rules, r)
	*s.slot(c) = index + 1
}

// explore adds the rules of the next spot.
func (s *system) explore() {
	for n := range s.position.Size.Neighbours(s.spots[s.explored].cell) {
		if s.position.At(n).IsOpen() && *s.slot(n) == 0 {
			s.addRule(n)
		}
	}
	s.explored++
}

// grow explores until there are about as many rules as asked for, and reports whether any may be left.
func (s *system) grow(rules int) (more bool) {
	for s.explored < len(s.spots) && len(s.rules) < rules {
		s.explore()
	}
	return s.explored < len(s.spots)
}

func (s *system) allRules() []int32 {
	all := make([]int32, len(s.rules))
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

// shared counts the spots that two rules have in common.
func (s *system) shared(a, b int32) (count int) {
	for _, spot := range s.rules[a].spots.all() {
		if s.rules[b].spots.has(spot) {
			count++
		}
	}
	return count
}

// cells returns the cells of some rules.
func (s *system) cells(rules []int32) []engine.Cell {
	cells := make([]engine.Cell, len(rules))
	for i, r := range rules {
		cells[i] = s.rules[r].cell
	}
	return cells
}
