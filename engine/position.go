package engine

import (
	"fmt"
	"strings"
)

// Square is what a player sees of one cell: a number from 0 to 8, Hidden or Flagged.
type Square int8

// The squares that are not open.
const (
	Hidden  Square = -1
	Flagged Square = -2
)

// IsOpen reports whether the square shows a number.
func (s Square) IsOpen() bool { return s >= 0 }

// Position is what a player sees of a whole board. It need not be one that any layout could show.
type Position struct {
	Size    Size     // the mine total includes flagged mines
	Squares []Square // row by row
	// FirstClick is the open cell that was revealed first, or nil if that is not known. Only the odds under the rule
	// [XP] depend on it, so a game gives it only under that rule.
	FirstClick *Cell
}

// NewPosition returns an untouched board.
func NewPosition(size Size) (*Position, error) {
	if err := size.checkLimits(1); err != nil {
		return nil, err
	}
	p := &Position{Size: size, Squares: make([]Square, size.Cells())}
	for i := range p.Squares {
		p.Squares[i] = Hidden
	}
	return p, nil
}

// Check reports whether the fields are malformed. It does not ask whether the numbers agree.
func (p *Position) Check() error {
	if err := p.Size.checkLimits(1); err != nil {
		return err
	}
	if len(p.Squares) != p.Size.Cells() {
		return fmt.Errorf("a position of %d squares does not fit board %v", len(p.Squares), p.Size)
	}
	for i, s := range p.Squares {
		if s < Flagged || s > 8 {
			return fmt.Errorf("cell %v shows %d, which is no square", p.Size.Cell(i), s)
		}
	}
	if c := p.FirstClick; c != nil && !(p.Size.Contains(*c) && p.At(*c).IsOpen()) {
		return fmt.Errorf("the first click, %v, is not an open cell", *c)
	}
	return nil
}

// At returns the square at c, which must be on the board.
func (p *Position) At(c Cell) Square { return p.Squares[p.Size.Index(c)] }

// Set changes the square at c, which must be on the board.
func (p *Position) Set(c Cell, s Square) { p.Squares[p.Size.Index(c)] = s }

// String returns the position as a .mine file: the size, then rows of digits, H (hidden) and F (flagged).
func (p *Position) String() string {
	var b strings.Builder
	b.WriteString(p.Size.String())
	for i, s := range p.Squares {
		if i%p.Size.Width == 0 {
			b.WriteByte('\n')
		}
		b.WriteByte("FH012345678?"[min(uint8(s-Flagged), 11)])
	}
	b.WriteByte('\n')
	return b.String()
}
