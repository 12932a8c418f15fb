package clicks

import "math/bits"

// frontSlots is the greatest width of a front.
const frontSlots = 64

// slots is a set of the cells of the front. Each cell has one bit, from the first step that concerns it to the last,
// after which the bit serves another cell.
type slots = uint64

// front follows a sweep across the board, and hands out the slots.
type front struct {
	board *board
	uses  map[int]use
	cells [frontSlots]int // the cell in each slot

	taken, mines, lones, openings slots
	undecided                     slots // the candidates whose turn is still to come, and the openings

	// links holds, for an undecided slot, the others that would be in its chain if both were chosen. For an opening
	// those are the cells of its border.
	links [frontSlots]slots
}

// step is what the choice of one candidate does, in terms of slots.
type step struct {
	newOpenings slots // the openings that enter the front, each as a chain of its own
	touches     slots // the candidate and its openings: a chain that reaches one of these is joined by the chord
	reach       slots // the undecided cells that the chord links to
	mines       slots // those that it needs flagged
	lones       slots // those that it opens
	leaving     slots // the cells that no later step concerns
}

// enter moves the front on to a candidate, which is number i in the order.
func (f *front) enter(i, at int) (s step) {
	f.taken &^= f.leavingBefore(i)
	f.mines, f.lones, f.openings = f.mines&f.taken, f.lones&f.taken, f.openings&f.taken
	var self slots
	for _, c := range f.board.concerns(make([]int, 0, 11), at) {
		u := f.uses[c]
		if u.last < i {
			continue
		}
		bit := f.slotOf(c)
		if bit == 0 {
			bit = f.admit(c)
			s.newOpenings |= bit & f.openings
		}
		if c == at {
			self = bit
		}
		if u.last == i {
			s.leaving |= bit
		}
		s.reach |= bit
	}
	s.mines, s.lones, s.touches = s.reach&f.mines, s.reach&f.lones, s.reach&f.openings|self
	f.undecided &^= self | s.leaving
	s.reach &= f.undecided
	return s
}

// leavingBefore returns the slots whose last step came before step i.
func (f *front) leavingBefore(i int) (gone slots) {
	for rest := f.taken; rest != 0; rest &= rest - 1 {
		if f.uses[f.cells[bits.TrailingZeros64(rest)]].last < i {
			gone |= rest & -rest
		}
	}
	return gone
}

// slotOf returns the bit of a cell, or 0 if it is not in the front.
func (f *front) slotOf(cell int) slots {
	for rest := f.taken; rest != 0; rest &= rest - 1 {
		if f.cells[bits.TrailingZeros64(rest)] == cell {
			return rest & -rest
		}
	}
	return 0
}

// admit gives a cell a free slot.
func (f *front) admit(cell int) slots {
	b, slot := f.board, bits.TrailingZeros64(^f.taken)
	bit := slots(1) << slot
	f.taken |= bit
	f.cells[slot], f.links[slot] = cell, 0
	switch b.roles[cell] {
	case mine:
		f.mines |= bit
	case lone:
		f.lones |= bit
	case zero:
		f.openings |= bit
	}
	if !b.candidate[cell] && b.roles[cell] != zero {
		return bit
	}
	for rest := f.undecided; rest != 0; rest &= rest - 1 {
		other := bits.TrailingZeros64(rest)
		f.links[other] &^= bit
		if f.areLinked(cell, f.cells[other]) {
			f.links[other] |= bit
			f.links[slot] |= rest & -rest
		}
	}
	f.undecided |= bit
	return bit
}

func (f *front) areLinked(one, other int) bool {
	switch b := f.board; {
	case b.roles[one] == zero:
		return b.borders(other, one)
	case b.roles[other] == zero:
		return b.borders(one, other)
	default:
		return b.linked(one, other)
	}
}

// complete returns what a chain reaches after the front has moved. A chain that holds an opening reaches all its border.
func (f *front) complete(chain slots) slots {
	for rest := chain & f.openings; rest != 0; rest &= rest - 1 {
		chain |= f.links[bits.TrailingZeros64(rest)]
	}
	return chain & f.undecided
}

// mostChains returns an upper bound on how many separate chains some undecided cells can lie in. It sorts them into
// groups whose members are all linked, since such a group can lie in only one.
func (f *front) mostChains(cells slots) (groups int) {
	for ; cells != 0; groups++ {
		for joining := cells; joining != 0; {
			slot := bits.TrailingZeros64(joining)
			cells &^= 1 << slot
			joining &= f.links[slot]
		}
	}
	return groups
}
