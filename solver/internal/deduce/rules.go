package deduce

import (
	"encoding/binary"
	"math/bits"
)

// Propagate settles every cell that one number or two can prove from what is shown now.
func (b *Board) Propagate() {
	b.Singles()
	for !b.Broken && b.Pair() {
		b.Singles()
	}
}

// Singles applies the one-number rules until they prove no more: a number that needs no mine has only safe
// neighbours left, and one that can spare no cell has only mines.
func (b *Board) Singles() {
	for len(b.due) > 0 {
		c := b.nextDue()
		t := b.Tiles[c]
		if t.Need()|t.spare() < 0 {
			b.Broken = true
		}
		b.Tiles[c] = t | counters
		b.active[c>>3] &^= 1 << (c & 7)
		// This is MarkSafe or MarkMine, without a branch that would be mispredicted half the time.
		isMine := one(t.Need() != 0)
		v := &verdicts[isMine&1]
		b.makeRoom()
		for ring := t.Unknown(); ring != 0; ring &= ring - 1 {
			cell, end := b.Neighbour(c, ring), len(b.Proved)
			b.Proved[:end+1][end] = int32(cell)
			b.Mines, b.Proved = b.Mines-isMine, b.Proved[:end+1-isMine]
			b.settle(cell, v)
		}
	}
}

// Pair makes one deduction from two overlapping numbers, and reports whether there was one. Call it after
// Singles. It looks only at numbers that changed, and goes on from where it last succeeded, so that its cost on
// a large board follows the work done and not the board's size.
func (b *Board) Pair() bool {
	words := len(b.active) / 8
	for range words {
		for set := b.activeWord(b.cursor); set != 0; set &= set - 1 {
			c := b.cursor<<6 | bits.TrailingZeros64(set)
			if ring := b.Tiles[c].Unknown(); ring != b.checked[c] {
				if b.pairWith(c) {
					return true
				}
				b.checked[c] = ring
			}
		}
		b.cursor++
		if b.cursor == words {
			b.cursor = 0
		}
	}
	return false
}

// pairWith tries c with each number that shares an unknown cell with it. If one of two numbers needs as many
// more mines than the other as it has cells of its own, those cells are mines and the other's own cells are safe.
func (b *Board) pairWith(c int) bool {
	t, corner := b.Tiles[c], b.Corner(c, 2)
	cells := t.Unknown().Window() << (2 * Centre) // in a 7x7 window, as are the partners' cells
	for partners := b.activeWindow(corner) & reaches[t.Unknown()]; partners != 0; partners &= partners - 1 {
		place := partners.First()
		partner := b.Tiles[b.Place(corner, place)]
		theirs := partner.Unknown().Window() << place
		mined, safe, more := cells&^theirs, theirs&^cells, t.Need()-partner.Need()
		if more != mined.Len() {
			mined, safe = safe, mined // try the two numbers the other way round
			if -more != mined.Len() {
				continue
			}
		}
		if mined|safe == 0 {
			continue
		}
		for corner = b.Corner(c, 3); safe != 0; safe &= safe - 1 {
			b.MarkSafe(b.Place(corner, safe.First()))
		}
		for ; mined != 0; mined &= mined - 1 {
			b.MarkMine(b.Place(corner, mined.First()))
		}
		return true
	}
	return false
}

// activeWindow returns the active numbers in a 5x5 window.
func (b *Board) activeWindow(corner int) Window {
	at, rowBytes, shift := corner>>3, b.Stride>>3, corner&7
	row := func(y int) Window {
		return Window(binary.LittleEndian.Uint16(b.active[at+y*rowBytes:]) >> shift & 31)
	}
	return row(0) | row(1)<<8 | row(2)<<16 | row(3)<<24 | row(4)<<32
}

// reaches gives, for a ring, the other cells of the 5x5 window that touch it.
var reaches = func() (windows [256]Window) {
	for r := range windows {
		for cells := Ring(r).Window(); cells != 0; cells &= cells - 1 {
			windows[r] |= Ring(255).Window() << cells.First()
		}
		windows[r] &^= 1 << (2 * Centre)
	}
	return windows
}()
