package deduce

import "math/bits"

// Tile is all that is known of one cell and its surroundings, packed so that one addition tells it that a
// neighbour was settled.
//
//	   29     28     27      26      25..21  20..16      15..8             7..0
//	| safe | shown | mine | unknown | spare | need | safe neighbours | unknown neighbours |
//
// On a shown number, need counts the mines and spare the safe cells still to be found around it. Each is stored
// plus 16, so that a contradiction can take it below zero. On every other tile they start at idle, from where
// eight neighbours cannot bring them to zero. A tile off the board has none of the four top bits.
type Tile uint32

const (
	needShift   = 16
	spareShift  = 21
	counterBits = 31
	counterBias = 16
	idle        = 15

	unknownRing Tile = 255
	needIsZero  Tile = 15 << needShift // the bits that are clear when need is zero
	spareIsZero Tile = 15 << spareShift
	counters    Tile = counterBits<<needShift | counterBits<<spareShift // also their idle value

	unknownBit Tile = 1 << 26
	mineBit    Tile = 1 << 27
	shownBit   Tile = 1 << 28
	safeBit    Tile = 1 << 29
)

// IsUnknown reports whether the cell is on the board and not yet settled.
func (t Tile) IsUnknown() bool { return t&unknownBit != 0 }

// IsMine reports whether the cell is settled as a mine.
func (t Tile) IsMine() bool { return t&mineBit != 0 }

// IsSafe reports whether the cell is settled as safe, whether or not its number is shown.
func (t Tile) IsSafe() bool { return t&safeBit != 0 }

// IsShown reports whether the cell's number is known.
func (t Tile) IsShown() bool { return t&shownBit != 0 }

// Unknown returns the neighbours that are not settled.
func (t Tile) Unknown() Ring { return Ring(t) }

// Safe returns the neighbours that are settled as safe.
func (t Tile) Safe() Ring { return Ring(t >> 8) }

// Need returns the mines still to be found around a number that has unknown neighbours.
func (t Tile) Need() int { return int(t>>needShift&counterBits) - counterBias }

// Flags returns the settled mines around a cell that is not shown.
func (t Tile) Flags() int { return idle - t.Need() }

func (t Tile) spare() int { return int(t>>spareShift&counterBits) - counterBias }

// Ring is a set of a cell's neighbours, one bit each:
//
//	0 1 2
//	3 . 4
//	5 6 7
type Ring uint8

// Len returns the number of neighbours in the ring.
func (r Ring) Len() int { return bits.OnesCount8(uint8(r)) }

// Window returns the ring as a 3x3 window.
func (r Ring) Window() Window { return Window(ringWindows[r]) }

// Window is a set of cells in a small square, one byte a row, with the top left cell at bit 0. Shifting a window
// moves it, so windows of different cells can be laid over each other.
type Window uint64

// Centre is the place of the middle cell in a 3x3 window, and so the shift that centres one in a 5x5 window.
const Centre = 9

// Len returns the number of cells in the window.
func (w Window) Len() int { return bits.OnesCount64(uint64(w)) }

// First returns the place of the window's first cell.
func (w Window) First() int { return bits.TrailingZeros64(uint64(w)) & 63 }

var ringWindows = func() (windows [256]uint32) {
	for r := range uint32(256) {
		windows[r] = r&7 | r>>3&1<<8 | r>>4&1<<10 | r>>5<<16
	}
	return windows
}()

// verdict is what settling a cell does.
type verdict struct {
	bit     Tile    // to its own tile
	news    [8]Tile // added to each neighbour
	counter Tile    // the bits of a neighbour that are clear once it is due
}

// The indexes of verdicts.
const asSafe, asMine = 0, 1

var verdicts = func() [2]verdict {
	v := [2]verdict{asSafe: {bit: safeBit, counter: spareIsZero}, asMine: {bit: mineBit, counter: needIsZero}}
	for d := range 8 {
		back := Tile(1) << (7 - d) // the cell, as that neighbour sees it
		v[asSafe].news[d], v[asMine].news[d] = back<<8-back-1<<spareShift, -back-1<<needShift
	}
	return v
}()

// showing is what it does to a tile to learn its number.
type showing struct {
	bits   Tile // shownBit and the counters
	active byte // 1 if the number has unknown neighbours; otherwise it is finished at once
	due    Ring // the number, as the cell on its left sees it, if the one-number rules can finish it
	broken bool
}

// showings is indexed by a number's unknown neighbours, and by the mines that it needs among them, modulo 32.
var showings = func() (table [16][32]showing) {
	const toTheRight = 4
	for unknown := range table {
		for need := range table[unknown] {
			spare := unknown - need
			s := showing{bits: shownBit | counters, broken: spare < 0}
			if unknown > 0 {
				s.bits = shownBit | Tile(need+counterBias)<<needShift | Tile(spare+counterBias)<<spareShift
				s.active, s.due = 1, Ring(one(need == 0 || spare == 0))<<toTheRight
			}
			table[unknown][need] = s
		}
	}
	return table
}()
