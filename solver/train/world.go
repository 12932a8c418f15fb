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
	order   []int32
	unknown []int32 // scratch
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
	w.unknown = w.board.AppendUnknown(w.unknown[:0])
	for _, cell := range w.unknown {
		fact := uint64(cell)<<9 | uint64(w.board.Tiles[cell].Safe())
		if w.mined[cell] {
			fact |= 1 << 8
		}
		key += random.Mix(fact)
	}
	return key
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
