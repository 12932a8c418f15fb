package endgame

import (
	"math/bits"
	"slices"
)

// layout is one layout, with the number that each of its safe cells would show. The numbers are held a binary digit to a
// word, so that a few operations compare all 64 cells of two layouts:
//
//	         cell 63  ...  2  1  0
//	mines          0  ...  1  0  0
//	ones           1  ...  0  1  0     here cell 1 shows 3, and cell 0 shows 4
//	twos           0  ...  0  1  0
//	fours          0  ...  0  0  1     the digits of a mine are all 0
//	eights         0  ...  0  0  0
//
// Mines outside the problem add the same to a number in every layout, so they are not counted.
type layout struct{ mines, ones, twos, fours, eights uint64 }

func newLayout(mines uint64, neighbours *[64]uint64) layout {
	var ones, twos, fours, eights uint64
	for rest := mines; rest != 0; rest &= rest - 1 {
		carry := neighbours[first(rest)] &^ mines
		ones, carry = ones^carry, ones&carry
		twos, carry = twos^carry, twos&carry
		fours, eights = fours^carry, eights|fours&carry
	}
	return layout{mines, ones, twos, fours, eights}
}

// differences returns the cells whose digits differ in two layouts.
func (l *layout) differences(other *layout) uint64 {
	return (l.ones ^ other.ones) | (l.twos ^ other.twos) | (l.fours ^ other.fours) | (l.eights ^ other.eights)
}

// isToldFrom reports whether some cell that is safe in two layouts shows different numbers, so that both can be won.
func (l *layout) isToldFrom(other *layout) bool {
	return l.differences(other)&^(l.mines|other.mines) != 0
}

// set is some of a search's layouts, by their indexes.
type set []int32

// survey says what the layouts of a set have in common.
type survey struct {
	some, every uint64 // the cells that are mines in some of them, and in every one
	telling     uint64 // the cells that are safe in all, and whose numbers are not the same in all
}

// varying returns the cells that are mines in some layouts and safe in others.
func (v survey) varying() uint64 { return v.some &^ v.every }

func (s *Search) survey(set set) survey {
	layouts := s.layouts
	head := layouts[set[0]]
	some, every, differing := head.mines, head.mines, uint64(0)
	for _, i := range set[1:] {
		l := &layouts[i]
		some, every, differing = some|l.mines, every&l.mines, differing|l.differences(&head)
	}
	return survey{some, every, differing &^ some}
}

// live returns the cells that can show two numbers. Any other is dead: it teaches nothing in any subset, so it is never
// better than a live one.
func (s *Search) live(set set) uint64 {
	var some layout                                                  // the digits that are 1 in some layout
	all := layout{0, ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)} // and those that are 1 wherever the cell is safe
	for _, i := range set {
		l := &s.layouts[i]
		some.ones, all.ones = some.ones|l.ones, all.ones&(l.ones|l.mines)
		some.twos, all.twos = some.twos|l.twos, all.twos&(l.twos|l.mines)
		some.fours, all.fours = some.fours|l.fours, all.fours&(l.fours|l.mines)
		some.eights, all.eights = some.eights|l.eights, all.eights&(l.eights|l.mines)
	}
	return some.ones&^all.ones | some.twos&^all.twos | some.fours&^all.fours | some.eights&^all.eights
}

// reserve returns room for a set on the search's stack. The caller gives it back by cutting the stack to its old length.
func (s *Search) reserve(n int) set {
	top := len(s.stack)
	s.stack = slices.Grow(s.stack, n)[:top+n]
	return s.stack[top:]
}

// matching puts on the stack the layouts of a set that have just the given mines among some cells, and returns them.
func (s *Search) matching(set set, cells, mines uint64) set {
	kept, layouts, n := s.reserve(len(set)), s.layouts, 0
	for _, i := range set {
		kept[n] = i
		n += one(layouts[i].mines&cells == mines)
	}
	return kept[:n]
}

// peel moves to the front of a set the layouts in which some safe cells show what they show in its first.
func (s *Search) peel(set set, cells uint64) (alike, rest set) {
	head, n := &s.layouts[set[0]], 1
	for at := 1; at < len(set); at++ {
		i := set[at]
		set[at], set[n] = set[n], i
		n += one(s.layouts[i].differences(head)&cells == 0)
	}
	return set[:n], set[n:]
}

// counts holds, for each cell, in how many layouts of a set it is a mine. Like a layout's numbers, it has a word for each
// binary digit.
type counts struct {
	digits [32]uint64
	length int // how many digits are in use
}

// count adds up the layouts seven at a time, since the three digits of such a sum fit in registers.
func (s *Search) count(set set, c *counts) {
	c.length = max(3, bits.Len(uint(len(set))))
	clear(c.digits[:c.length])
	for len(set) > 0 {
		var ones, twos, fours uint64
		seven := set[:min(7, len(set))]
		for _, i := range seven {
			carry := s.layouts[i].mines
			ones, carry = ones^carry, ones&carry
			twos, fours = twos^carry, fours|twos&carry
		}
		var carry uint64
		for place, digit := range c.digits[:c.length] {
			c.digits[place], carry = digit^ones^carry, digit&ones|carry&(digit^ones)
			ones, twos, fours = twos, fours, 0
		}
		set = set[len(seven):]
	}
}

// of returns one cell's count.
func (c *counts) of(cell int) (count int) {
	for place, digit := range c.digits[:c.length] {
		count |= int(digit>>(cell&63)&1) << (place & 31)
	}
	return count
}

// safest returns the first of some cells that has the least count.
func (c *counts) safest(cells uint64) int {
	for place := c.length - 1; place >= 0; place-- {
		if lower := cells &^ c.digits[place&31]; lower != 0 {
			cells = lower
		}
	}
	return first(cells)
}

func first(mask uint64) int { return bits.TrailingZeros64(mask) & 63 }

func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
