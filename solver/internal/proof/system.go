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

// A constraint is one number: so many of these variables are mines.
type constraint struct {
	cell         engine.Cell
	need, flags  int // the number is their sum
	variables    few
	active, used bool // marks of the search
}

// A variable is a hidden, unflagged cell.
type variable struct {
	cell        engine.Cell
	constraints few
}

// system is the part of a position around some cell, gathered breadth-first, so that nearer constraints come first.
type system struct {
	position    *engine.Position
	index       []int32 // for each cell of the board, 1 + its place in constraints or variables, or 0
	constraints []constraint
	variables   []variable
	explored    int // the variables before this one have all their constraints
}

func (s *system) reset() {
	for i := range s.constraints {
		*s.slot(s.constraints[i].cell) = 0
	}
	for i := range s.variables {
		*s.slot(s.variables[i].cell) = 0
	}
	s.constraints, s.variables, s.explored = s.constraints[:0], s.variables[:0], 0
}

func (s *system) slot(c engine.Cell) *int32 { return &s.index[s.position.Size.Index(c)] }

func (s *system) addVariable(c engine.Cell) int32 {
	slot := s.slot(c)
	if *slot == 0 {
		s.variables = append(s.variables, variable{cell: c})
		*slot = int32(len(s.variables))
	}
	return *slot - 1
}

func (s *system) addConstraint(c engine.Cell) {
	index := int32(len(s.constraints))
	r := constraint{cell: c, need: int(s.position.At(c))}
	for n := range s.position.Size.Neighbours(c) {
		switch s.position.At(n) {
		case engine.Flagged:
			r.need--
			r.flags++
		case engine.Hidden:
			variable := s.addVariable(n)
			s.variables[variable].constraints.add(index)
			r.variables.add(variable)
		}
	}
	s.constraints = append(s.constraints, r)
	*s.slot(c) = index + 1
}

// explore adds the constraints of the next variable.
func (s *system) explore() {
	for n := range s.position.Size.Neighbours(s.variables[s.explored].cell) {
		if s.position.At(n).IsOpen() && *s.slot(n) == 0 {
			s.addConstraint(n)
		}
	}
	s.explored++
}

// grow explores until there are about as many constraints as asked for, and reports whether any may be left.
func (s *system) grow(constraints int) (more bool) {
	for s.explored < len(s.variables) && len(s.constraints) < constraints {
		s.explore()
	}
	return s.explored < len(s.variables)
}

func (s *system) allConstraints() []int32 {
	all := make([]int32, len(s.constraints))
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

// shared counts the variables that two constraints have in common.
func (s *system) shared(a, b int32) (count int) {
	for _, variable := range s.constraints[a].variables.all() {
		if s.constraints[b].variables.has(variable) {
			count++
		}
	}
	return count
}

// cells returns the cells of some constraints.
func (s *system) cells(constraints []int32) []engine.Cell {
	cells := make([]engine.Cell, len(constraints))
	for i, r := range constraints {
		cells[i] = s.constraints[r].cell
	}
	return cells
}
