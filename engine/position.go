package engine

import (
	"fmt"
	"slices"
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

// Position is what a player sees of a board, or of part of one. It need not be one that any layout could show.
type Position struct {
	Size    Size     // the mine total includes flagged mines
	Squares []Square // row by row
	// FirstClick is the open cell that was revealed first, or nil if that is not known. Only the odds under the rule
	// [XP] depend on it, so a game gives it only under that rule.
	FirstClick *Cell
	// TotalUnknown says that nobody gave the mine total. Size.Mines then means nothing.
	TotalUnknown bool
	// OpenEdges are the sides beyond which the board may go on. A number on such a side may have mines that are not
	// in the position, and the total is unknown whatever TotalUnknown says.
	OpenEdges Edges
}

// TotalKnown reports whether Size.Mines is the number of mines in the position.
func (p *Position) TotalKnown() bool { return !p.TotalUnknown && p.OpenEdges == 0 }

// Clone returns a copy that shares no memory with p.
func (p *Position) Clone() *Position {
	clone := *p
	clone.Squares = slices.Clone(p.Squares)
	if p.FirstClick != nil {
		clone.FirstClick = new(*p.FirstClick)
	}
	return &clone
}

// WithoutFlags returns a copy in which the flags are hidden cells.
func (p *Position) WithoutFlags() *Position {
	bare := p.Clone()
	for i, square := range bare.Squares {
		bare.Squares[i] = max(square, Hidden)
	}
	return bare
}

// NewPosition returns an untouched board.
func NewPosition(size Size) (*Position, error) {
	if err := size.checkLimits(1); err != nil {
		return nil, err
	}
	return &Position{Size: size, Squares: slices.Repeat([]Square{Hidden}, size.Cells())}, nil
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
	if p.OpenEdges > AllEdges {
		return fmt.Errorf("%#b is not a set of edges", uint8(p.OpenEdges))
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

// Board returns the size as "WxHxM", or as "WxH" if the total is not known.
func (p *Position) Board() string {
	if !p.TotalKnown() {
		return fmt.Sprintf("%dx%d", p.Size.Width, p.Size.Height)
	}
	return p.Size.String()
}

// Rows returns the squares as in a .mine file: rows of digits, H (hidden) and F (flagged).
func (p *Position) Rows() []string {
	letters := make([]byte, len(p.Squares))
	for i, s := range p.Squares {
		letters[i] = "FH012345678?"[min(uint8(s-Flagged), 11)]
	}
	rows := make([]string, 0, max(0, p.Size.Height))
	for row := range slices.Chunk(letters, max(1, p.Size.Width)) {
		rows = append(rows, string(row))
	}
	return rows
}

// String returns the position as a .mine file: its [Position.Board], then its [Position.Rows]. It leaves out the open
// edges and the first click, which package notation writes.
func (p *Position) String() string {
	return strings.Join(append([]string{p.Board()}, p.Rows()...), "\n") + "\n"
}
