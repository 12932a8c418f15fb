package analysis

import "math"

// A position without a mine total is counted as a window on a vast board. That board has so many mines, and so many
// safe cells, that every arrangement which fits the numbers is part of some layout. So the count proves exactly the
// cells that the numbers alone prove, and those are the cells that are the same for every total.
//
// The odds of the other cells depend on how dense the vast board's mines are. That density is the one thing assumed,
// and it is taken from the position's own numbers.
const (
	// usualDensity lies between those of intermediate and expert boards. It counts for as much as usualWeight cells of
	// the position, so that a few numbers cannot move the density far.
	usualDensity, usualWeight = 0.18, 100

	// The density stays below a half, so that a cell which touches no number is never taken for part of a 50/50.
	leastDensity, mostDensity = 0.05, 0.45

	// leastOutside is so many cells that the mines in the window barely change the density of the rest.
	leastOutside = 1 << 16
)

// addOutside puts the board in a vast one. At any density, that has more mines than the board has unknown cells.
func (s *Survey) addOutside() {
	s.Density = usualDensity
	s.Board.AddOutside(leastOutside+int(float64(s.Board.Unknowns)/leastDensity), s.Density)
}

// fitDensity follows a count at the usual density. It takes the share of mines that the count found, and counts again
// at that density, until the two agree. An estimated count is too slow to repeat more than once.
func (s *Survey) fitDensity() (possible bool) {
	const mostRounds = 5
	for round := 0; round == 0 || round < mostRounds && s.Odds.Exact; round++ {
		found := s.foundDensity()
		if found == s.Density {
			break
		}
		s.Density = found
		s.Board.AddOutside(0, found)
		if !s.settle() {
			return false
		}
	}
	return true
}

// foundDensity returns the share of mines, in whole percent, among the cells that the numbers say something about.
func (s *Survey) foundDensity() float64 {
	mines, cells := usualDensity*usualWeight, float64(usualWeight)
	for c := range s.position.Size.All() {
		if tile := s.index(c); !s.Board.Tiles[tile].IsUnknown() || s.Odds.BoxOf(tile) >= 0 {
			mines, cells = mines+s.Risk(c), cells+1
		}
	}
	return min(mostDensity, max(leastDensity, math.Round(100*mines/cells)/100))
}
