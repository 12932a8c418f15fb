package rollout

import (
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/odds"
)

// roomyInterior is the size from which the interior can take or give a few mines with no bias to speak of.
const roomyInterior = 40

// redeal makes a mined cell safe, so that the layout is uniform among those in which it is, yet moves few mines:
// every mine moved is noise in the comparison of two guesses.
//
// It draws a second layout in which the cell is safe, and takes from it only the cluster of boxes, tied by numbers,
// where the two disagree around the cell. Exchanging such a cluster turns two independent layouts into two equally
// likely ones. More clusters follow until the mine total is right, unless the interior can make it up.
type redeal struct {
	world      *World
	odds       *odds.Odds
	had, drawn []int // mines in each box, and last in the interior
	taken      []bool
	surplus    int
}

// spare deals the mines of a world again, so that a cell which held one is safe.
func (r *redeal) spare(w *World, o *odds.Odds, cell int, stream *random.Stream) {
	r.world, r.odds = w, o
	boxes := o.Boxes()
	interior := len(boxes)
	home, size := interior, o.Interior
	if box := o.BoxOf(cell); box >= 0 {
		home, size = box, int(boxes[box].Size)
	}
	for r.drawn = o.Draw(r.drawn, stream); stream.Below(size) < r.drawn[home]; {
		r.drawn = o.Draw(r.drawn, stream)
	}
	inside := w.Board.Mines
	r.had, r.taken, r.surplus = r.had[:0], r.taken[:0], 0
	for i := range boxes {
		r.had, r.taken = append(r.had, w.minesIn(o.Cells(&boxes[i]))), append(r.taken, false)
		inside -= r.had[i]
	}
	r.had, r.taken = append(r.had, inside), append(r.taken, false)

	if home != interior {
		r.take(home)
	}
	if o.Interior >= roomyInterior && inside-r.surplus >= 0 && inside-r.surplus < o.Interior {
		r.drawn[interior], r.taken[interior] = inside-r.surplus, true
	} else {
		r.take(home)
		for unit := interior; r.surplus != 0; unit-- {
			r.take(unit)
		}
	}

	w.setMine(int32(cell), false)
	for i := range boxes {
		if r.taken[i] {
			w.fillBox(o.Cells(&boxes[i]), r.drawn[i], cell, stream)
		}
	}
	if r.taken[interior] {
		w.fillInterior(o, r.drawn[interior], cell)
	}
}

// take marks the cluster of a box, or the interior, to be taken from the second layout.
func (r *redeal) take(unit int) {
	if r.taken[unit] {
		return
	}
	r.taken[unit], r.surplus = true, r.surplus+r.drawn[unit]-r.had[unit]
	b, boxes := &r.world.Board, r.odds.Boxes()
	if unit == len(boxes) || r.drawn[unit] == r.had[unit] {
		return
	}
	cell := int(r.odds.Cells(&boxes[unit])[0])
	for numbers := b.Tiles[cell].Safe(); numbers != 0; numbers &= numbers - 1 {
		number := b.Neighbour(cell, numbers)
		if !b.Tiles[number].IsShown() {
			continue
		}
		for ring := b.Tiles[number].Unknown(); ring != 0; ring &= ring - 1 {
			r.take(r.odds.BoxOf(b.Neighbour(number, ring)))
		}
	}
}

func (w *World) minesIn(cells []int32) (mines int) {
	for _, cell := range cells {
		mines += count(w.mined[cell])
	}
	return mines
}

// fillBox adds or removes mines at random until a box has as many as it should, but none on the spared cell.
func (w *World) fillBox(cells []int32, mines, spared int, stream *random.Stream) {
	for had := w.minesIn(cells); had != mines; had = w.minesIn(cells) {
		if cell := cells[stream.Below(len(cells))]; int(cell) != spared {
			w.setMine(cell, had < mines)
		}
	}
}

// fillInterior puts the given number of mines on the first cells of the interior, but none on the spared cell.
func (w *World) fillInterior(o *odds.Odds, mines, spared int) {
	for _, cell := range w.order {
		if w.Board.Tiles[cell].IsUnknown() && o.BoxOf(int(cell)) < 0 && int(cell) != spared {
			w.setMine(cell, mines > 0)
			mines--
		}
	}
}
