// Package deduce keeps what a player knows of a board, and proves cells from one number or two.
package deduce

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
)

// border is the rows and columns of off-board tiles around the board, enough for a 5x5 window at any cell.
const border = 2

const tileBytes = int(unsafe.Sizeof(Tile(0)))

// Board is a player's knowledge. Cells are indexes into a padded grid whose rows are a power of two apart.
// The zero Board is ready for Reset or Load.
type Board struct {
	Size     engine.Size
	Tiles    []Tile
	Unknowns int  // cells not yet settled
	Mines    int  // mines among them
	Outside  int  // how many of those cells have no tile; see AddOutside
	Broken   bool // a contradiction was found; never so in a real game
	// Proved collects the cells proved safe. Whoever plays opens them, calls Show, and empties it.
	Proved []int32
	// History hashes the size and every number and trusted flag since Reset, in order.
	History uint64

	Stride  int
	Steps   [8]int     // from a cell to each neighbour of its Ring
	first   [256]int32 // from a cell to the first neighbour in each Ring; quicker than scanning its bits
	shift   uint
	places  [64]int32    // from a window's top left cell to each place in it
	blank   []Tile       // Tiles of an untouched board
	active  []byte       // bit set of the numbers that still have unknown neighbours
	due     []dueNumbers // a stack
	checked []Ring       // each number's unknown neighbours when the pair rule last looked at it
	cursor  int          // the word of active at which the pair rule goes on
	xpClick int          // the first click under the xp rule (see xp.go), and 0 under any other
}

// dueNumbers is some numbers that the one-number rules can finish, all of them beside one cell:
//
//	       63..8           7..0
//	| the cell's index | the numbers, as a Ring |
type dueNumbers uint64

// Reset makes the board an untouched one.
func (b *Board) Reset(size engine.Size) {
	b.resize(size)
	b.Unknowns, b.Mines, b.Broken = size.Cells(), size.Mines, false
	b.Proved, b.due, b.cursor, b.xpClick, b.Outside = b.Proved[:0], b.due[:0], 0, 0, 0
	copy(b.Tiles, b.blank)
	clear(b.active)
	b.History = b.HashTotals()
}

// HashTotals hashes the sides, which [engine.MaxSide] keeps within 16 bits, and the mines left.
func (b *Board) HashTotals() uint64 {
	return random.Mix(uint64(b.Size.Width)<<48 | uint64(b.Size.Height)<<32 | uint64(b.Mines))
}

// Hash hashes all that bears on the rest of a game, however it came about: the size, the mines left, every cell
// but the numbers that are finished, and what the xp rule does to the odds.
func (b *Board) Hash() uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	key := b.HashTotals()
	for cell, t := range b.Tiles {
		if !t.IsSafe() || t.Unknown() != 0 {
			mixed := (uint64(cell)<<32 | uint64(t)) * multiplier
			key += (mixed ^ mixed>>29) * (mixed>>32 | 1)
		}
	}
	if b.MayBeUneven() {
		key += b.hashRun()
	}
	return random.Mix(key)
}

// resize sets the size, and makes new arrays if its sides have changed.
func (b *Board) resize(size engine.Size) {
	old := b.Size
	b.Size = size
	if size.Width == old.Width && size.Height == old.Height {
		return
	}
	b.shift = uint(max(3, bits.Len(uint(b.Size.Width+border-1))))
	b.Stride = 1 << b.shift
	s := b.Stride
	b.Steps = [8]int{-s - 1, -s, -s + 1, -1, 1, s - 1, s, s + 1}
	for r := 1; r < len(b.first); r++ {
		b.first[r] = int32(b.Steps[bits.TrailingZeros8(uint8(r))])
	}
	for place := range b.places {
		b.places[place] = int32(place>>3*s + place&7)
	}
	n := ((b.Size.Height+2*border)*s + 2*border + 63) &^ 63
	b.Tiles, b.blank, b.checked = make([]Tile, n), make([]Tile, n), make([]Ring, n)
	b.active = make([]byte, n/8+1) // one spare byte for the windows, which read two at a time
	for i := range b.blank {
		b.blank[i] = counters
	}
	for c := range b.Size.All() {
		at := b.Index(c)
		b.blank[at] |= unknownBit
		for d, step := range b.Steps {
			b.blank[at+step] |= 1 << (7 - d)
		}
	}
}

// Load makes the board a position, whose flags are taken as mines if trustFlags is set. It draws no conclusions.
func (b *Board) Load(p *engine.Position, trustFlags bool) {
	b.Reset(p.Size)
	for i, square := range p.Squares {
		if square.IsOpen() {
			b.Show(b.Index(p.Size.Cell(i)), int(square))
		} else if square == engine.Flagged && trustFlags {
			b.MarkMine(b.Index(p.Size.Cell(i)))
			b.History = random.Mix(b.History + uint64(i))
		}
	}
}

// AddOutside makes the board part of a larger one, which has some more unknown cells that touch nothing on it. The
// mines left become the given share of all the unknown cells. Such a board can be counted, but not played on.
func (b *Board) AddOutside(cells int, density float64) {
	b.Outside, b.Unknowns = b.Outside+cells, b.Unknowns+cells
	b.Mines = int(density * float64(b.Unknowns))
}

// CopyFrom makes b know what other knows.
func (b *Board) CopyFrom(other *Board) {
	b.resize(other.Size)
	b.Unknowns, b.Mines, b.Broken, b.cursor = other.Unknowns, other.Mines, other.Broken, other.cursor
	b.Proved, b.History, b.Outside = append(b.Proved[:0], other.Proved...), other.History, other.Outside
	b.due, b.xpClick = append(b.due[:0], other.due...), other.xpClick
	copy(b.Tiles, other.Tiles)
	copy(b.active, other.active)
	copy(b.checked, other.checked)
}

// Index returns the index of a cell. Indexes rise row by row.
func (b *Board) Index(c engine.Cell) int { return (c.Y+border)<<(b.shift&63) + c.X + border }

// Cell is the inverse of Index.
func (b *Board) Cell(index int) engine.Cell {
	index -= border
	return engine.Cell{X: index & (b.Stride - 1), Y: index>>(b.shift&63) - border}
}

// Neighbour returns the first cell of a ring around c.
func (b *Board) Neighbour(c int, r Ring) int { return c + int(b.first[r]) }

// Corner returns the top left cell of the window that reaches the given distance from c.
func (b *Board) Corner(c, reach int) int { return c - reach*(b.Stride+1) }

// Place returns the cell at a place in the window with the given top left corner.
func (b *Board) Place(corner, place int) int { return corner + int(b.places[place&63]) }

// InteriorAround returns the unknown neighbours of a cell that touch no safe cell.
func (b *Board) InteriorAround(c int) Ring {
	above, beside, below := b.Tiles[c-b.Stride-1:][:3], b.Tiles[c-1:][:3], b.Tiles[c+b.Stride-1:][:3]
	far := func(t Tile) Ring { return Ring(one(t.Safe() == 0)) }
	return b.Tiles[c].Unknown() & (far(above[0]) | far(above[1])<<1 | far(above[2])<<2 | far(beside[0])<<3 |
		far(beside[2])<<4 | far(below[0])<<5 | far(below[1])<<6 | far(below[2])<<7)
}

// CountAround counts the settled mines in the 5x5 square around a cell, its unknown cells, and those of them that touch no
// safe cell.
func (b *Board) CountAround(c int) (mines, unknown, interior int) {
	const safeRing = unknownRing << 8
	for row := b.Corner(c, 2); row <= c+2*b.Stride; row += b.Stride {
		for _, t := range (*[5]Tile)(b.Tiles[row:]) {
			mines, unknown = mines+one(t.IsMine()), unknown+one(t.IsUnknown())
			interior += one(t&(unknownBit|safeRing) == unknownBit)
		}
	}
	return mines, unknown, interior
}

// Show records the number of an open cell.
func (b *Board) Show(c, number int) {
	const multiplier = 0x9e3779b97f4a7c15
	b.History = (b.History + uint64(c<<4+number)) * multiplier
	b.makeRoom()
	tile := &b.Tiles[c]
	if tile.IsUnknown() {
		b.settle(c, &verdicts[asSafe])
	}
	t := *tile
	shown := &showings[t.Unknown().Len()&15][(number-t.Flags())&31]
	if shown.broken || t.IsMine() {
		b.Broken = true
		return
	}
	*tile = t&^counters | shown.bits
	b.active[c>>3] |= shown.active << (c & 7)
	b.checked[c] = 0
	b.stackDue(c-1, uint64(shown.due))
}

// Row returns the tiles of one row of the board.
func (b *Board) Row(y int) []Tile { return b.Tiles[b.Index(engine.Cell{Y: y}):][:b.Size.Width] }

// Square returns the number of a shown cell, Flagged for a settled mine, and otherwise Hidden.
func (b *Board) Square(c int) engine.Square {
	t, number := b.Tiles[c], 0
	switch {
	case t.IsMine():
		return engine.Flagged
	case !t.IsShown():
		return engine.Hidden
	case t.Unknown() != 0:
		number = t.Need()
	}
	for _, step := range &b.Steps {
		number += one(b.Tiles[c+step].IsMine())
	}
	return engine.Square(number)
}

// Mark settles an unknown cell as a mine, or as safe.
func (b *Board) Mark(c int, mine bool) {
	if mine {
		b.MarkMine(c)
	} else {
		b.MarkSafe(c)
	}
}

// MarkSafe settles an unknown cell as safe, and adds it to Proved.
func (b *Board) MarkSafe(c int) {
	b.makeRoom()
	b.Proved = append(b.Proved, int32(c))
	b.settle(c, &verdicts[asSafe])
}

// MarkMine settles an unknown cell as a mine.
func (b *Board) MarkMine(c int) {
	b.makeRoom()
	b.Mines--
	b.settle(c, &verdicts[asMine])
}

// settle tells the neighbours of c, and stacks those whose counter it brings to zero; but not one that is left with no
// unknown neighbour, since that is on the stack already. It is the solver's innermost step, so it is unrolled, has no
// branch on the data, and checks its bounds only at the ends.
func (b *Board) settle(c int, v *verdict) {
	b.Unknowns--
	tiles, stride, watched := b.Tiles, b.Stride, v.counter|unknownRing
	_, _ = tiles[c-stride-1], tiles[c+stride+1]
	three := func(first int) *[3]Tile {
		return (*[3]Tile)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(tiles)), first*tileBytes))
	}
	var idle uint64 // the ring of the neighbours that are not due, shifted in from the last to the first
	tell := func(t *Tile, change Tile) {
		changed := *t + change
		*t = changed
		_, isIdle := bits.Add64(uint64(changed&watched-1), ^uint64(unknownRing-1), 0) // carries unless that is from 1 to 255
		idle, _ = bits.Add64(idle, idle, isIdle)
	}
	above, beside, below := three(c-stride-1), three(c-1), three(c+stride-1)
	tell(&below[2], v.news[7])
	tell(&below[1], v.news[6])
	tell(&below[0], v.news[5])
	tell(&beside[2], v.news[4])
	tell(&beside[0], v.news[3])
	tell(&above[2], v.news[2])
	tell(&above[1], v.news[1])
	tell(&above[0], v.news[0])
	beside[1] ^= unknownBit | v.bit
	b.stackDue(c, idle^uint64(unknownRing))
}

// stackDue puts a ring of numbers around a cell on the stack, unless it is empty.
func (b *Board) stackDue(c int, ring uint64) {
	top := len(b.due)
	b.due[:top+1][top] = dueNumbers(c)<<8 | dueNumbers(ring)
	b.due = b.due[:top+one(ring != 0)]
}

// makeRoom lets the stack and Proved take a whole ring of cells more, so that the innermost steps need never grow them.
func (b *Board) makeRoom() {
	const ring = 8
	if min(cap(b.due)-len(b.due), cap(b.Proved)-len(b.Proved)) < ring {
		b.grow(ring)
	}
}

//go:noinline
func (b *Board) grow(room int) {
	b.due, b.Proved = slices.Grow(b.due, room), slices.Grow(b.Proved, room)
}

// nextDue takes a number off the stack: the last of the top ring.
func (b *Board) nextDue() int {
	top := &b.due[len(b.due)-1]
	side := lastSides[uint8(*top)]
	*top ^= 1 << (side & 7)
	b.due = b.due[:len(b.due)-one(Ring(*top) == 0)]
	return int(*top>>8) + b.Steps[side&7]
}

// Suppose makes a cell that is not shown look like a number that needs no mines, and draws no conclusion. Retract,
// given the result, must undo it before the board changes in any other way.
func (b *Board) Suppose(c int) (was Tile) {
	was = b.Tiles[c]
	b.Tiles[c] = was&^(unknownBit|counters) | safeBit | shownBit | counterBias<<needShift
	if was.IsUnknown() {
		for d, step := range &b.Steps {
			b.Tiles[c+step] += verdicts[asSafe].news[d]
		}
	}
	return was
}

// Retract undoes Suppose.
func (b *Board) Retract(c int, was Tile) {
	b.Tiles[c] = was
	if was.IsUnknown() {
		for d, step := range &b.Steps {
			b.Tiles[c+step] -= verdicts[asSafe].news[d]
		}
	}
}

// Numbers appends the numbers that have unknown neighbours, in rising order.
func (b *Board) Numbers(numbers []int32) []int32 {
	for word := range len(b.active) / 8 {
		set := b.activeWord(word)
		numbers = slices.Grow(numbers, bits.OnesCount64(set))
		for ; set != 0; set &= set - 1 {
			numbers = append(numbers, int32(word<<6|bits.TrailingZeros64(set)))
		}
	}
	return numbers
}

// UnknownCells yields the cells that are not settled, in rising order.
func (b *Board) UnknownCells(yield func(int) bool) {
	for c, t := range b.Tiles {
		if t.IsUnknown() && !yield(c) {
			return
		}
	}
}

// AppendUnknown appends the cells that UnknownCells yields. It is quicker, since it takes four at a time.
func (b *Board) AppendUnknown(cells []int32) []int32 {
	n, room := len(cells), b.Unknowns-b.Outside+4
	cells = slices.Grow(cells, room)[:n+room]
	for c := b.Index(engine.Cell{}); n+4 < len(cells); c += 4 {
		four := (*[4]Tile)(b.Tiles[c:])
		if (four[0]|four[1]|four[2]|four[3])&unknownBit == 0 {
			continue
		}
		into, found := (*[4]int32)(cells[n:]), 0
		for i, t := range four {
			into[found&3] = int32(c + i)
			found += one(t.IsUnknown())
		}
		n += found
	}
	return cells[:n]
}

func (b *Board) activeWord(word int) uint64 { return binary.LittleEndian.Uint64(b.active[word*8:]) }

// lastSides gives the last neighbour in each Ring.
var lastSides = func() (sides [256]uint8) {
	for r := range sides {
		sides[r] = uint8(bits.Len8(uint8(r)) - 1)
	}
	return sides
}()

func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
