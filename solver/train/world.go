package train

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// world is a game in which the player never dies: a guess that would hit a mine has the mines dealt again.
// Guesses are chosen from the board alone; only the trainer reads the mines.
type world struct {
	board deduce.Board
	mined []bool // for each tile
	// order lists every cell. The interior's mines are always its first cells in this order, so two worlds that
	// were dealt again still agree on nearly all of it.
	order []int32
}

func (w *world) deal(size engine.Size, rule engine.Rule, first engine.Cell, stream *random.Stream) {
	b := &w.board
	b.Reset(size)
	w.mined, w.order = slices.Grow(w.mined[:0], len(b.Tiles))[:len(b.Tiles)], w.order[:0]
	clear(w.mined)
	for c := range size.All() {
		if c == first || rule == engine.Opening && max(c.X-first.X, first.X-c.X, c.Y-first.Y, first.Y-c.Y) == 1 {
			continue
		}
		w.order = append(w.order, int32(b.Index(c)))
	}
	shuffle(w.order, stream)
	for _, cell := range w.order[:size.Mines] {
		w.mined[cell] = true
	}
	w.open(b.Index(first))
}

func shuffle[T any](items []T, stream *random.Stream) {
	for i := range items {
		j := i + stream.Below(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
}

func (w *world) copyFrom(other *world) {
	w.board.CopyFrom(&other.board)
	w.mined, w.order = append(w.mined[:0], other.mined...), other.order
}

// minesAround counts the mines among a cell's unknown neighbours.
func (w *world) minesAround(cell int) (mines int) {
	for ring := w.board.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
		if w.mined[w.board.Neighbour(cell, ring)] {
			mines++
		}
	}
	return mines
}

func (w *world) open(cell int) { w.board.Show(cell, w.board.Tiles[cell].Flags()+w.minesAround(cell)) }

// advance plays every certain move, and reports whether a guess is then needed. If so, o holds the odds.
func (w *world) advance(o *odds.Odds) (stuck bool) {
	for b := &w.board; ; {
		for b.Singles(); len(b.Proved) > 0; b.Singles() {
			for _, cell := range b.Proved {
				w.open(int(cell))
			}
			b.Proved = b.Proved[:0]
		}
		if b.Mines == 0 || b.Mines == b.Unknowns {
			return false
		}
		if !b.Pair() && o.Solve(b) && !o.Settle() {
			return true
		}
	}
}

// key hashes all that the rest of the game depends on.
func (w *world) key() (key uint64) {
	for cell := range w.board.UnknownCells {
		fact := uint64(cell)<<9 | uint64(w.board.Tiles[cell].Safe())
		if w.mined[cell] {
			fact |= 1 << 8
		}
		key += random.Mix(fact)
	}
	return key
}

// roomyInterior is the size from which the mine total ties the components too loosely to matter.
const roomyInterior = 150

// spare deals the mines again, uniformly among the layouts in which a cell is safe, but moving few of them.
func (w *world) spare(cell int, o *odds.Odds, stream *random.Stream) {
	home := -1
	if box := o.BoxOf(cell); box >= 0 {
		home = o.ComponentOf(box)
	}
	var counts []int
	for loose := o.Interior >= roomyInterior; ; {
		counts = o.DrawCounts(counts[:0], stream)
		inside := w.board.Mines
		for i, count := range counts {
			if had := w.minesIn(o.ComponentCells(i)); i != home && (loose || had == count) {
				counts[i] = had
			}
			inside -= counts[i]
		}
		if inside < 0 || inside > o.Interior {
			loose = false
			continue
		}
		if home >= 0 {
			if o.DrawComponent(home, counts[home], w.mined, stream); w.mined[cell] {
				continue
			}
		} else if stream.Below(o.Interior) < inside {
			continue
		}
		for i, count := range counts {
			if w.minesIn(o.ComponentCells(i)) != count {
				o.DrawComponent(i, count, w.mined, stream)
			}
		}
		w.fillInterior(inside, cell)
		return
	}
}

func (w *world) minesIn(cells []int32) (mines int) {
	for _, cell := range cells {
		if w.mined[cell] {
			mines++
		}
	}
	return mines
}

func (w *world) fillInterior(mines, spared int) {
	w.mined[spared] = false
	for _, cell := range w.order {
		if t := w.board.Tiles[cell]; t.IsUnknown() && t.Safe() == 0 && int(cell) != spared {
			w.mined[cell] = mines > 0
			mines--
		}
	}
}

// position returns what the player sees, with proved mines flagged.
func (w *world) position() *engine.Position {
	b := &w.board
	p := &engine.Position{Size: b.Size, Squares: make([]engine.Square, 0, b.Size.Cells())}
	for c := range b.Size.All() {
		cell, square := b.Index(c), engine.Hidden
		if b.Tiles[cell].IsMine() {
			square = engine.Flagged
		} else if b.Tiles[cell].IsShown() {
			square = 0
			for _, step := range b.Steps {
				if w.mined[cell+step] {
					square++
				}
			}
		}
		p.Squares = append(p.Squares, square)
	}
	return p
}
