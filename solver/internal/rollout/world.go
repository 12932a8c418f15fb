package rollout

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
)

// World is an imagined game: a position, and mines that were drawn to fit it. Its player never dies, since a guess
// that would hit a mine has the mines dealt again. Guesses are chosen from the Board alone.
type World struct {
	Board deduce.Board

	mined []bool // for each tile; only those of unknown cells mean anything
	// order lists the interior as it was when the mines were drawn, shuffled. The interior's mines are always its
	// first cells in this order, so two worlds that were dealt again in different ways still agree on nearly all of it.
	order   []int32
	moved   []int32 // each cell that has gained or lost a mine since they were drawn, once for each change
	seed    uint64  // of the second deals
	redeal  redeal
	scratch []int32
}

// Draw makes the world a copy of a board, with one of the layouts that fit, each drawn with its true chance. The odds
// must be the board's, and exact.
func (w *World) Draw(b *deduce.Board, o *odds.Odds, stream *random.Stream) {
	w.Board.CopyFrom(b)
	w.mined = slices.Grow(w.mined[:0], len(b.Tiles))[:len(b.Tiles)]
	clear(w.mined)
	if o.IsUneven() {
		w.drawWeighted(o, noCell, stream)
		w.moved, w.seed = w.moved[:0], stream.Uint64()
		return
	}
	w.order = slices.DeleteFunc(b.AppendUnknown(w.order[:0]), func(cell int32) bool { return o.BoxOf(int(cell)) >= 0 })
	random.Shuffle(stream, w.order)
	w.redeal.drawn = o.Draw(w.redeal.drawn, stream)
	boxes := o.Boxes()
	for i := range boxes {
		w.fillBox(o.Cells(&boxes[i]), w.redeal.drawn[i], noCell, stream)
	}
	for _, cell := range w.order[:w.redeal.drawn[len(boxes)]] {
		w.mined[cell] = true
	}
	w.moved, w.seed = w.moved[:0], stream.Uint64()
}

const noCell = -1

// drawWeighted deals all the mines afresh, but none on the spared cell, where the xp rule makes some layouts likelier
// than others. The cells of a box are not alike then, so a redeal cannot keep most of the old layout.
func (w *World) drawWeighted(o *odds.Odds, spared int, stream *random.Stream) {
	drawn := make([]bool, len(w.mined))
	o.DrawLayout(drawn, stream)
	for spared != noCell && drawn[spared] {
		o.DrawLayout(drawn, stream)
	}
	w.order = nil // other worlds may share the old one
	for cell := range w.Board.UnknownCells {
		w.setMine(int32(cell), drawn[cell])
		if o.BoxOf(cell) < 0 {
			w.order = append(w.order, int32(cell))
		}
	}
	random.Shuffle(stream, w.order)
	slices.SortStableFunc(w.order, func(a, b int32) int { return count(drawn[b]) - count(drawn[a]) })
}

func (w *World) copyFrom(other *World) {
	w.Board.CopyFrom(&other.Board)
	w.mined, w.moved = append(w.mined[:0], other.mined...), append(w.moved[:0], other.moved...)
	w.order, w.seed = other.order, other.seed
}

// Guess opens an unknown cell, having first dealt the mines again if one was there. The odds must be the board's, and
// exact.
func (w *World) Guess(o *odds.Odds, cell int) {
	if w.mined[cell] {
		stream := random.New(w.seed, uint64(cell))
		if o.IsUneven() {
			w.drawWeighted(o, cell, &stream)
		} else {
			w.redeal.spare(w, o, cell, &stream)
		}
	}
	w.open(cell)
	infer.Local(&w.Board)
}

func (w *World) open(cell int) {
	t := w.Board.Tiles[cell]
	number := t.Flags()
	for ring := t.Unknown(); ring != 0; ring &= ring - 1 {
		number += count(w.mined[w.Board.Neighbour(cell, ring)])
	}
	w.Board.Show(cell, number)
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// Advance plays every certain move, and reports whether a guess is then needed. If so, o holds the odds.
func (w *World) Advance(o *odds.Odds) (stuck bool) {
	for !w.isWon() {
		if !w.step(o) {
			return true
		}
	}
	return false
}

// isWon reports whether the unknown cells are all safe or all mines.
func (w *World) isWon() bool { return w.Board.Mines == 0 || w.Board.Mines >= w.Board.Unknowns }

// step opens the cells that are proved safe, or else tries to prove some. It reports whether it could do either. If not,
// o holds the odds.
func (w *World) step(o *odds.Odds) (progress bool) {
	b := &w.Board
	if len(b.Proved) == 0 {
		return infer.Step(b, o)
	}
	for _, cell := range b.Proved {
		w.open(int(cell))
	}
	b.Proved = b.Proved[:0]
	infer.Local(b)
	return true
}

// setMine puts a mine on a cell, or takes one off.
func (w *World) setMine(cell int32, mine bool) {
	if w.mined[cell] != mine {
		w.mined[cell], w.moved = mine, append(w.moved, cell)
	}
}

// positionHash hashes what bears on the rest of the game: the unknown cells, the mines left, and what each number still
// needs. It leaves out where the mines that are already proved lie, since second deals make those differ.
func (w *World) positionHash() uint64 {
	b := &w.Board
	var cells uint64
	w.scratch = b.AppendUnknown(w.scratch[:0])
	for _, cell := range w.scratch {
		cells += uint64(cell) * uint64(cell) * uint64(cell)
	}
	hash := random.Mix(cells + b.HashTotals())
	if b.MayBeUneven() { // under the xp rule, the proved mines at the top left change the odds
		hash += b.Hash()
	}
	w.scratch = b.Numbers(w.scratch[:0])
	for _, number := range w.scratch {
		t := b.Tiles[number]
		hash += random.Mix(uint64(number)<<16 | uint64(t.Need())<<8 | uint64(t.Unknown()))
	}
	return hash
}

// movedHashes tell apart the mines of worlds that came from one draw: all of them, and those on unknown cells.
func (w *World) movedHashes() (all, hidden uint64) {
	for _, cell := range w.moved {
		hash := random.Mix(uint64(cell))
		all ^= hash
		if w.Board.Tiles[cell].IsUnknown() {
			hidden ^= hash
		}
	}
	return all, hidden
}

// Position returns what the player sees, with proved mines flagged.
func (w *World) Position() *engine.Position {
	b := &w.Board
	p := &engine.Position{Size: b.Size, Squares: make([]engine.Square, 0, b.Size.Cells())}
	for c := range b.Size.All() {
		cell, square := b.Index(c), engine.Hidden
		if b.Tiles[cell].IsMine() {
			square = engine.Flagged
		} else if b.Tiles[cell].IsShown() {
			square = 0
			for _, step := range b.Steps {
				t := b.Tiles[cell+step]
				square += engine.Square(count(t.IsMine() || t.IsUnknown() && w.mined[cell+step]))
			}
		}
		p.Squares = append(p.Squares, square)
	}
	return p
}
