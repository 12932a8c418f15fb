package engine

import "fmt"

// Layout is where a board's mines are.
type Layout struct {
	Size  Size
	Mined []bool // row by row; Size.Mines of them are true
}

// NewLayout returns a layout with the given mines. It refuses one that is off the board or listed twice.
func NewLayout(width, height int, mines []Cell) (*Layout, error) {
	size := Size{width, height, len(mines)}
	if err := size.checkLimits(1); err != nil {
		return nil, err
	}
	l := &Layout{size, make([]bool, size.Cells())}
	for _, c := range mines {
		if !size.Contains(c) {
			return nil, fmt.Errorf("the mine at %v is off the %dx%d board", c, width, height)
		}
		if l.IsMine(c) {
			return nil, fmt.Errorf("the mine at %v is listed twice", c)
		}
		l.Mined[size.Index(c)] = true
	}
	return l, nil
}

// Check reports why a layout does not fit its own size.
func (l *Layout) Check() error {
	if err := l.Size.checkLimits(1); err != nil {
		return err
	}
	mines := 0
	for _, mined := range l.Mined {
		if mined {
			mines++
		}
	}
	if len(l.Mined) != l.Size.Cells() || mines != l.Size.Mines {
		return fmt.Errorf("a layout of %d cells and %d mines does not fit board %v", len(l.Mined), mines, l.Size)
	}
	return nil
}

// CheckShows reports the first cell at which a position could not be a view of the layout.
func (l *Layout) CheckShows(p *Position) error {
	if err := p.Check(); err != nil {
		return err
	}
	if p.Size != l.Size {
		return fmt.Errorf("the position is of board %v, but the mines are of board %v", p.Size, l.Size)
	}
	for c := range p.Size.All() {
		switch shown := p.At(c); {
		case !shown.IsOpen():
		case l.IsMine(c):
			return fmt.Errorf("cell %v is open, but holds a mine", c)
		case int(shown) != l.Number(c):
			return fmt.Errorf("cell %v shows %d, but the mines around it number %d", c, shown, l.Number(c))
		}
	}
	return nil
}

// IsMine reports whether c is on the board and holds a mine.
func (l *Layout) IsMine(c Cell) bool { return l.Size.Contains(c) && l.Mined[l.Size.Index(c)] }

// Mines lists the mines, row by row.
func (l *Layout) Mines() []Cell {
	mines := make([]Cell, 0, l.Size.Mines)
	for c := range l.Size.All() {
		if l.IsMine(c) {
			mines = append(mines, c)
		}
	}
	return mines
}

// Number counts the mines that touch c.
func (l *Layout) Number(c Cell) (mines int) {
	for n := range l.Size.Neighbours(c) {
		if l.IsMine(n) {
			mines++
		}
	}
	return mines
}
