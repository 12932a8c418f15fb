package grid

import (
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
)

// oddness says how far a possible reading is from what people bring to a solver.
type oddness int

const (
	ordinary  oddness = iota
	pointless         // nothing is left hidden, or there are flags but no open cell
	unflooded         // a zero borders a hidden cell, which the game would have opened
)

// checkPosition looks for a plain reason why no game could show a position, whose mine total may be unknown. It is no
// solver: it holds each number against its own neighbours, which is nearly always enough to expose a wrong reading.
func checkPosition(p *engine.Position, total *int) (odd oddness, fault error) {
	// A number that its flags satisfy makes its other neighbours safe.
	safe := make([]bool, len(p.Squares))
	for i, number := range p.Squares {
		if !number.IsOpen() {
			continue
		}
		c := p.Size.Cell(i)
		flags, unknown := around(p, c, nil)
		if flags > int(number) {
			return 0, fmt.Errorf("cell %v shows %d, but has more flags than that around it", c, number)
		}
		if flags == int(number) && unknown > 0 {
			if number == 0 {
				odd = unflooded
			}
			for n := range p.Size.Neighbours(c) {
				safe[p.Size.Index(n)] = true
			}
		}
	}
	var allFlags, room, mostNeeded, open int
	for i, square := range p.Squares {
		switch {
		case square == engine.Flagged:
			allFlags++
		case square == engine.Hidden && !safe[i]:
			room++
		case square.IsOpen():
			flags, unknown := around(p, p.Size.Cell(i), safe)
			if flags+unknown < int(square) {
				return 0, fmt.Errorf("cell %v shows %d, but has too few cells around it that could be mines", p.Size.Cell(i), square)
			}
			open, mostNeeded = open+1, max(mostNeeded, int(square)-flags)
		}
	}
	switch {
	case total != nil && *total > allFlags+room:
		return 0, fmt.Errorf("there is no room for a mine total of %d", *total)
	case total != nil && *total < allFlags+mostNeeded:
		return 0, fmt.Errorf("the numbers and flags need more than a mine total of %d", *total)
	}
	if !slices.Contains(p.Squares, engine.Hidden) || open == 0 && allFlags > 0 {
		odd = max(odd, pointless)
	}
	return odd, nil
}

// around counts the flags beside a cell, and the hidden cells that are not known to be safe.
func around(p *engine.Position, c engine.Cell, safe []bool) (flags, unknown int) {
	for n := range p.Size.Neighbours(c) {
		switch i := p.Size.Index(n); {
		case p.Squares[i] == engine.Flagged:
			flags++
		case p.Squares[i] == engine.Hidden && (safe == nil || !safe[i]):
			unknown++
		}
	}
	return flags, unknown
}

// checkBoard is checkPosition for a grid that shows every mine. It is either a map, with one symbol for all safe
// cells, or a solution, whose numbers must be right.
//
// With no mine total to confirm it, a board is odd if most of it is mines: they are more likely hidden cells.
func checkBoard(shown *engine.Position, layout *engine.Layout, total *int) (odd oddness, fault error) {
	if slices.Max(shown.Squares) > 0 {
		fault = disagreement(shown, layout)
	}
	if fault == nil && total != nil && *total != layout.Size.Mines {
		fault = totalError{layout.Size.Mines, *total}
	}
	if total == nil && 2*layout.Size.Mines > layout.Size.Cells() {
		odd = pointless
	}
	return odd, fault
}

// totalError says that a board is sound but for the mine total that came with it.
type totalError struct{ mines, total int }

func (e totalError) Error() string {
	return fmt.Sprintf("the mines number %d, and not %d", e.mines, e.total)
}

// disagreement reports the first number of a position that a layout contradicts.
func disagreement(p *engine.Position, layout *engine.Layout) error {
	for i, number := range p.Squares {
		if c := p.Size.Cell(i); number.IsOpen() && int(number) != layout.Number(c) {
			return fmt.Errorf("cell %v shows %d, but the mines around it number %d", c, number, layout.Number(c))
		}
	}
	return nil
}
