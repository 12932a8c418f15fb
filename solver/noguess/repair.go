package noguess

import (
	"context"

	"github.com/sapper/sapper/engine"
)

// These constants, and every random draw in this file, decide which boards a seed deals. They must never change.
const (
	// nearbyDraws is how often repair looks for a partner among the unknown cells, before it takes one from anywhere.
	nearbyDraws = 8
	// edgeCellsPerSwap bounds the swaps that repair tries at once.
	edgeCellsPerSwap = 16
	// failuresPerLostCell is how many tries must fail in a row for each open cell that repair may then give up.
	failuresPerLostCell = 4

	// Mixing tries so many swaps for each mine, and one more for each try that the repair took. On a large board it stops
	// sooner, when the swaps times the cells reach mixWork.
	mixesPerMine = 2
	mixWork      = 1 << 23
)

// draft is a layout on its way to needing no guess. Cells are numbered row by row.
type draft struct {
	*search
	layout *engine.Layout

	// The position at which logic runs out on the layout.
	open    int   // how many cells are open
	unknown []int // the cells that are not proved either way
	edge    []int // the hidden cells that touch a number, and are unknown or touch an unknown cell
}

// dealRepaired starts from an ordinary deal, repairs it and mixes it.
func (s *search) dealRepaired(ctx context.Context) (*engine.Layout, error) {
	// Logic seldom gets past a first click that is not a zero, so the deal has an opening under either rule, if one fits.
	rule := s.Rule
	if s.Size.CheckStart(engine.Opening, s.Start) == nil {
		rule = engine.Opening
	}
	if err := s.prover.game.Deal(s.Size, rule, s.stream.Uint64(), 0); err != nil {
		return nil, err
	}
	cleared, err := s.try(ctx)
	if err != nil {
		return nil, err
	}
	d := &draft{search: s, layout: s.prover.game.Layout()}
	if cleared {
		return d.layout, nil // There is no repair to hide.
	}
	tries, err := d.repair(ctx)
	if err != nil {
		return nil, err
	}
	if err := d.mix(ctx, min(mixesPerMine*s.Size.Mines+tries, mixWork/s.Size.Cells())); err != nil {
		return nil, err
	}
	return d.layout, nil
}

// repair moves mines until the layout needs no guess, and returns how many layouts it tried.
//
// Each try swaps a mine and a free cell, one of them at the edge where logic ran out, and plays again from the first
// click. The change stays unless logic now opens fewer cells. Some dead ends can be left only by giving up ground, so
// a run of failures allows a few cells to be lost.
//
// A large board sticks in many places that have nothing to do with each other. So the swaps in a try double after a
// success and halve after a failure, which saves playing the whole board for every one of them.
func (d *draft) repair(ctx context.Context) (tries int, err error) {
	d.noteStuckPosition()
	var swaps [][2]int
	batch, failures := 1, 0
	for tries < d.limit {
		tries++
		batch = max(1, min(batch, len(d.edge)/edgeCellsPerSwap))
		swaps = swaps[:0]
		for range batch {
			cell := d.draw(d.edge)
			partner := d.drawPartner(cell)
			d.swap(cell, partner)
			swaps = append(swaps, [2]int{cell, partner})
		}
		cleared, err := d.play(ctx)
		if cleared || err != nil {
			return tries, err
		}
		if d.prover.game.OpenCount()+failures/failuresPerLostCell >= d.open {
			d.noteStuckPosition()
			batch, failures = 2*batch, 0
			continue
		}
		for i := len(swaps) - 1; i >= 0; i-- {
			d.swap(swaps[i][0], swaps[i][1])
		}
		batch, failures = batch/2, failures+1
	}
	return tries, d.notFound("repairs", "another seed, fewer mines, a smaller board or another first click")
}

// play tries the layout as it now is.
func (d *draft) play(ctx context.Context) (cleared bool, err error) {
	if err := d.prover.game.Load(d.layout, engine.None); err != nil {
		return false, err
	}
	return d.try(ctx)
}

// noteStuckPosition records the position that the prover's last game ended at.
//
// The edge is never empty, because whatever borders the unknown cells is either a number or a mine that a number
// proved. Such mines belong to the edge so that repair can break through a wall of them.
func (d *draft) noteStuckPosition() {
	d.open, d.unknown, d.edge = d.prover.game.OpenCount(), d.unknown[:0], d.edge[:0]
	for c := range d.Size.All() {
		tile := d.prover.tile(c)
		if tile.IsUnknown() {
			d.unknown = append(d.unknown, d.Size.Index(c))
		}
		touchesNumber, touchesUnknown := tile.Safe() != 0, tile.Unknown() != 0
		if touchesNumber && (tile.IsUnknown() || tile.IsMine() && touchesUnknown) {
			d.edge = append(d.edge, d.Size.Index(c))
		}
	}
}

// drawPartner draws a mine if the cell is free, and a free cell if it is a mine. While much of the board is still
// unknown the partner comes from there, where a change is least likely to spoil a proof.
func (d *draft) drawPartner(cell int) int {
	wantMine := !d.layout.Mined[cell]
	if len(d.unknown) > 2*len(d.edge) {
		for range nearbyDraws {
			partner := d.draw(d.unknown)
			if d.layout.Mined[partner] == wantMine {
				return partner
			}
		}
	}
	return d.drawAnywhere(wantMine)
}

// mix hides the repair. It swaps a random mine with a random free cell, and keeps the swap only if the layout still
// needs no guess. A swap is as likely as its reverse, so this is a Metropolis walk: the longer it runs, the nearer it
// comes to uniform among the layouts that it can reach.
func (d *draft) mix(ctx context.Context, swaps int) error {
	for range swaps {
		mine := d.drawAnywhere(true)
		free := d.drawAnywhere(false)
		d.swap(mine, free)
		cleared, err := d.play(ctx)
		if err != nil {
			return err
		}
		if !cleared {
			d.swap(mine, free)
		}
	}
	return nil
}

// drawAnywhere draws a mine or a free cell from those that the first-click rule does not protect. There is one of
// each, or else the first deal would have had only one layout, and needed no guess.
func (d *draft) drawAnywhere(wantMine bool) int {
	for {
		cell := d.stream.Below(d.Size.Cells())
		if d.layout.Mined[cell] == wantMine && !d.isProtected(d.Size.Cell(cell)) {
			return cell
		}
	}
}

func (d *draft) isProtected(c engine.Cell) bool {
	distance := max(c.X-d.Start.X, d.Start.X-c.X, c.Y-d.Start.Y, d.Start.Y-c.Y)
	return distance == 0 || distance == 1 && d.Rule == engine.Opening
}

func (d *draft) draw(cells []int) int { return cells[d.stream.Below(len(cells))] }

func (d *draft) swap(a, b int) {
	mined := d.layout.Mined
	mined[a], mined[b] = mined[b], mined[a]
}
