package engine

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// The limits on a board. Boards that are dealt have sides of at least MinSide; one that is given, as a
// [Layout] or a [Position], may be as narrow as one cell.
const (
	MinSide  = 3
	MaxSide  = 10_000
	MaxCells = 2048 * 2048
)

// Size is a board's width, height and mine total. Its text and JSON form is "WxHxM".
type Size struct{ Width, Height, Mines int }

// The standard difficulties.
var (
	Beginner     = Size{9, 9, 10}
	Intermediate = Size{16, 16, 40}
	Expert       = Size{30, 16, 99}
)

// ParseSize reads "WxHxM", in either letter case and with optional spaces. It refuses a size that no board
// can have; [Size.Check] applies the further limits on dealing.
func ParseSize(text string) (Size, error) {
	malformed := func() error { return fmt.Errorf("%.40q is not a board size: write WxHxM, such as 10x10x20", text) }
	parts := strings.Split(strings.ReplaceAll(strings.ReplaceAll(text, "X", "x"), "×", "x"), "x")
	if len(parts) != 3 {
		return Size{}, malformed()
	}
	var n [3]int
	for i, part := range parts {
		var err error
		n[i], err = strconv.Atoi(strings.TrimSpace(part))
		if errors.Is(err, strconv.ErrRange) {
			return Size{}, fmt.Errorf("board %.60q is too large: the limit is %d cells", text, MaxCells)
		} else if err != nil {
			return Size{}, malformed()
		}
	}
	size := Size{n[0], n[1], n[2]}
	if err := size.checkLimits(1); err != nil {
		return Size{}, err
	}
	return size, nil
}

func (s Size) checkLimits(minSide int) error {
	switch {
	case min(s.Width, s.Height) < 1:
		return fmt.Errorf("board %v is too small: each side must be at least %d, or 1 if its mines or numbers are given", s, MinSide)
	case min(s.Width, s.Height) < minSide:
		return fmt.Errorf("board %v is too small: each side must be at least %d", s, minSide)
	case max(s.Width, s.Height) > MaxSide || s.Cells() > MaxCells:
		return fmt.Errorf("board %v is too large: the limit is %d a side and %d cells", s, MaxSide, MaxCells)
	case s.Mines < 0:
		return fmt.Errorf("board %v has a negative number of mines", s)
	case s.Mines > s.Cells():
		return fmt.Errorf("board %v has more mines than its %d cells", s, s.Cells())
	}
	return nil
}

// Check reports why a board of this size cannot be dealt under the rule, wherever the first click falls.
func (s Size) Check(rule Rule) error {
	if err := s.checkLimits(MinSide); err != nil {
		return err
	}
	if err := rule.check(); err != nil {
		return err
	}
	if room := s.room(rule, Cell{}); s.Mines > room {
		return fmt.Errorf("board %v has too many mines: at most %d fit under the %v rule", s, room, rule)
	}
	return nil
}

// CheckStart is Check for one particular first click.
func (s Size) CheckStart(rule Rule, start Cell) error {
	if err := s.Check(rule); err != nil {
		return err
	}
	if !s.Contains(start) {
		return fmt.Errorf("start %v is off the board: cells run from 0,0 to %v", start, Cell{s.Width - 1, s.Height - 1})
	}
	if room := s.room(rule, start); s.Mines > room {
		return fmt.Errorf("board %v has too many mines: at most %d fit around an opening at %v", s, room, start)
	}
	return nil
}

// room is the most mines that the rule allows. Every game has at least one safe cell.
func (s Size) room(rule Rule, start Cell) int {
	room := s.Cells() - 1
	if rule == Opening {
		for range s.Neighbours(start) {
			room--
		}
	}
	return room
}

// Cells returns the number of cells.
func (s Size) Cells() int { return s.Width * s.Height }

// Contains reports whether c is on the board.
func (s Size) Contains(c Cell) bool {
	return uint(c.X) < uint(s.Width) && uint(c.Y) < uint(s.Height)
}

// Index returns the place of c when cells are listed row by row.
func (s Size) Index(c Cell) int { return c.Y*s.Width + c.X }

// Cell is the inverse of Index.
func (s Size) Cell(index int) Cell { return Cell{index % s.Width, index / s.Width} }

// All yields every cell, row by row.
func (s Size) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for y := range s.Height {
			for x := range s.Width {
				if !yield(Cell{x, y}) {
					return
				}
			}
		}
	}
}

// Neighbours yields the cells of the board that touch c, row by row.
func (s Size) Neighbours(c Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for _, step := range steps {
			if n := (Cell{c.X + step.X, c.Y + step.Y}); s.Contains(n) && !yield(n) {
				return
			}
		}
	}
}

// steps lead from a cell to its eight neighbours.
var steps = [8]Cell{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// String returns "WxHxM".
func (s Size) String() string { return fmt.Sprintf("%dx%dx%d", s.Width, s.Height, s.Mines) }

// MarshalText writes "WxHxM".
func (s Size) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText is ParseSize.
func (s *Size) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSize(string(text))
	return err
}

// Canonical returns the first cell, row by row, among c and its mirror images. A board can be flipped either way,
// and a square one along its diagonals too.
func (s Size) Canonical(c Cell) Cell {
	x, y := min(c.X, s.Width-1-c.X), min(c.Y, s.Height-1-c.Y)
	if s.Width == s.Height && y > x {
		x, y = y, x
	}
	return Cell{x, y}
}
