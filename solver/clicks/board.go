package clicks

import (
	"slices"

	"github.com/sapper/sapper/engine"
)

// role is what a cell means for the count of clicks.
type role uint8

const (
	outside role = iota // off the board
	mine
	zero   // part of an opening
	border // a number that an opening reveals
	lone   // a number that no opening reveals, so that it is one unit of 3BV
)

// board is a layout, prepared for counting clicks. Cells are indexes into a grid with a rim of outside cells, so every
// cell of the board has eight neighbours. An opening is named by one of its zeros.
type board struct {
	layout    *engine.Layout
	stride    int
	steps     [8]int // from a cell to its neighbours
	roles     []role
	opening   []int32 // for a zero, the name of its opening
	candidate []bool  // the numbers that may still be worth a chord
}

func newBoard(layout *engine.Layout) *board {
	size := layout.Size
	s := size.Width + 2
	cells := s * (size.Height + 2)
	b := &board{
		layout: layout, stride: s, steps: [8]int{-s - 1, -s, -s + 1, -1, 1, s - 1, s, s + 1},
		roles: make([]role, cells), opening: make([]int32, cells), candidate: make([]bool, cells),
	}
	for c := range size.All() {
		at := b.index(c)
		switch {
		case layout.IsMine(c):
			b.roles[at] = mine
		case layout.Number(c) == 0:
			b.roles[at] = zero
		default:
			b.roles[at], b.candidate[at] = lone, true
		}
	}
	for at, r := range b.roles {
		if r == zero && b.opening[at] == 0 {
			b.flood(at)
		}
	}
	return b
}

// flood names an opening after its first zero, and marks its border.
func (b *board) flood(first int) {
	b.opening[first] = int32(first)
	for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
		for _, n := range b.around(queue[0]) {
			if b.roles[n] == lone {
				b.roles[n] = border
			} else if b.roles[n] == zero && b.opening[n] == 0 {
				b.opening[n] = int32(first)
				queue = append(queue, n)
			}
		}
	}
}

func (b *board) index(c engine.Cell) int { return (c.Y+1)*b.stride + c.X + 1 }

func (b *board) cell(at int) engine.Cell { return engine.Cell{X: at%b.stride - 1, Y: at/b.stride - 1} }

func (b *board) around(at int) [8]int {
	cells := b.steps
	for i := range cells {
		cells[i] += at
	}
	return cells
}

// near reports whether two cells are the same or neighbours.
func (b *board) near(one, other int) bool {
	gap := max(one-other, other-one)
	return gap <= 1 || b.stride-1 <= gap && gap <= b.stride+1
}

// openings appends the openings that a cell borders. There are at most two.
func (b *board) openings(names []int, at int) []int {
	if b.roles[at] != border {
		return names
	}
	first := len(names)
	for _, n := range b.around(at) {
		if name := int(b.opening[n]); name != 0 && !slices.Contains(names[first:], name) {
			names = append(names, name)
		}
	}
	return names
}

// borders reports whether a cell touches a zero of an opening.
func (b *board) borders(at, opening int) bool {
	if b.roles[at] != border {
		return false
	}
	for _, step := range b.steps {
		if int(b.opening[at+step]) == opening {
			return true
		}
	}
	return false
}

// shareOpening reports whether two cells lie on the border of one opening.
func (b *board) shareOpening(one, other int) bool {
	if b.roles[one] != border || b.roles[other] != border {
		return false
	}
	return slices.ContainsFunc(b.openings(make([]int, 0, 2), one), func(name int) bool { return b.borders(other, name) })
}

// linked reports whether a chord on either of two numbers opens the other.
func (b *board) linked(one, other int) bool { return b.near(one, other) || b.shareOpening(one, other) }

// units appends the 3BV that a chord on a number takes care of: its openings, and the lone cells at and around it.
func (b *board) units(names []int, at int) []int {
	if b.roles[at] == lone {
		names = append(names, at)
	}
	for _, n := range b.around(at) {
		if b.roles[n] == lone {
			names = append(names, n)
		}
	}
	return b.openings(names, at)
}

// isUnit reports whether a cell is a lone cell or the name of an opening. The 3BV is the count of these.
func (b *board) isUnit(at int) bool {
	return b.roles[at] == lone || b.roles[at] == zero && int(b.opening[at]) == at
}

// candidatesAround counts the candidates that touch a cell.
func (b *board) candidatesAround(at int) (count int) {
	for _, step := range b.steps {
		if b.candidate[at+step] {
			count++
		}
	}
	return count
}
