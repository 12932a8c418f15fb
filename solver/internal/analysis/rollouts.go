package analysis

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/rollout"
)

const (
	// A rollout plays the whole game and counts layouts hundreds of times, so it needs a board of modest size, and
	// has a low limit on each count.
	mostRolloutCells = 10_000
	rolloutLimit     = firstLimit
	bytesPerWorker   = 2 * rolloutLimit * bytesPerEdge
)

// Rollouts asks an adviser for the chance of winning after each move that it weighs. The zero value asks for nothing.
type Rollouts struct {
	Games   int // how many to play on from each cell
	Workers int // 0 means one for each CPU
	Model   *guess.Model
}

// batchLayouts returns how many layouts a worker plays at a time. Each batch starts afresh and the batches are added up in
// order, so the result is the same with any number of workers. A longer batch remembers more of its guesses.
func (r Rollouts) batchLayouts() int { return min(256, max(64, r.Games/8)) }

// rollOut plays on from each cell, on the same layouts. If ctx ends, the tally has the batches that were finished. If
// the position does not allow rollouts, it says why.
func (a *Adviser) rollOut(ctx context.Context, cells []engine.Cell) (tally rollout.Tally, whyNot string) {
	if !a.position.TotalKnown() {
		return tally, "No rollouts were played: they need the whole board and its mine total."
	}
	if a.Board.Unknowns > mostRolloutCells || a.position.Size.Cells() > 25*mostRolloutCells {
		return tally, fmt.Sprintf("No rollouts were played: their limit is %s unproved cells, on a board of %s.",
			text.Grouped(mostRolloutCells), text.Counted(25*mostRolloutCells, "cell"))
	}
	if !a.Odds.Exact || !a.newPlayout(ctx, cells).begin(cells[0]) {
		return tally, "No rollouts were played: they need exact odds that are quick to count, and this position is too tangled."
	}
	games, batchLayouts := a.Rollouts.Games, a.Rollouts.batchLayouts()
	firstLayouts := func(yield func(int) bool) {
		for first := 0; first < games && yield(first); {
			first += batchLayouts
		}
	}
	batches := (games + batchLayouts - 1) / batchLayouts
	workers := min(cmp.Or(a.Rollouts.Workers, runtime.GOMAXPROCS(0)), batches, a.fitting(bytesPerWorker, a.Odds.Bytes()))
	// The only error is that of ctx, which the adviser's caller reports.
	_ = ordered.Map(ctx, firstLayouts, workers, func() *playout { return a.newPlayout(ctx, cells) }, func(batch [][]float64) error {
		for _, results := range batch {
			tally.Add(results)
		}
		return nil
	})
	return tally, ""
}

// playout is one worker's share of the rollouts. It only reads the adviser.
type playout struct {
	adviser *Adviser
	ctx     context.Context
	cells   []engine.Cell
	start   infer.State
	player  rollout.Player
}

func (a *Adviser) newPlayout(ctx context.Context, cells []engine.Cell) *playout {
	p := &playout{adviser: a, ctx: ctx, cells: cells}
	p.start.Odds.Limit = rolloutLimit
	p.player.Chooser.Settings = rollout.Quick(a.Rollouts.Model)
	p.player.Stop = func() bool { return ctx.Err() != nil }
	return p
}

// begin sets the position that games start from, and reports whether its odds are exact. The cell matters only as a
// first click, since the rule then keeps mines away from it.
func (p *playout) begin(c engine.Cell) (exact bool) {
	a, b := p.adviser, &p.start.Board
	b.CopyFrom(&a.Board)
	if a.untouched() && a.Rule != engine.None {
		b.Reset(a.position.Size)
		b.SetRule(a.Rule, c)
		b.MarkSafe(b.Index(c))
		for neighbour := range b.Size.Neighbours(c) {
			if a.Rule == engine.Opening {
				b.MarkSafe(b.Index(neighbour))
			}
		}
	}
	possible := infer.All(b, &p.start.Odds).Possible
	p.player.Begin(b, &p.start.Odds)
	return possible && p.start.Odds.Exact
}

// Do plays the batch that starts at a layout, and returns each cell's result on each of its layouts.
func (p *playout) Do(_ context.Context, firstLayout int) ([][]float64, error) {
	batch := make([][]float64, min(p.adviser.Rollouts.batchLayouts(), p.adviser.Rollouts.Games-firstLayout))
	for i := range batch {
		batch[i] = make([]float64, len(p.cells))
	}
	together := len(p.cells)
	if p.adviser.untouched() { // each first click has layouts of its own
		together = 1
	}
	for from := 0; from < len(p.cells); from += together {
		p.begin(p.cells[from])
		var tiles []int
		for _, c := range p.cells[from : from+together] {
			tiles = append(tiles, p.start.Board.Index(c))
		}
		for i, results := range batch {
			p.player.Play(firstLayout+i, tiles, results[from:from+together])
			if err := p.ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	return batch, nil
}
