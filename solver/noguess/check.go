package noguess

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
)

// ErrUndecided means that play reached a position whose layouts are too tangled to count within the solver's work
// limit, so that a proof may have been missed.
var ErrUndecided = errors.New("a position is too tangled to tell whether it needs a guess")

// Verdict says how far logic gets on a board.
type Verdict struct {
	NeedsGuess bool

	// Position is where logic runs out: every cell that can be proved safe is open, and every cell that can be proved
	// a mine has a flag. Nothing is open if the first click is on a mine. It is nil if the board needs no guess.
	Position *engine.Position
}

// Check plays a board from its first click by proofs alone, and reports whether that clears it. The error is
// [ErrUndecided] if neither answer could be proved.
func Check(ctx context.Context, layout *engine.Layout, start engine.Cell) (Verdict, error) {
	if !layout.Size.Contains(start) {
		return Verdict{}, fmt.Errorf("the first click, %v, is off board %v", start, layout.Size)
	}
	p := provers.Get().(*prover)
	defer provers.Put(p)
	cleared, err := p.playLayout(ctx, layout, start)
	if err != nil || cleared {
		return Verdict{}, err
	}
	position := p.game.Position()
	for c := range layout.Size.All() {
		if p.tile(c).IsMine() {
			position.Squares[layout.Size.Index(c)] = engine.Flagged
		}
	}
	return Verdict{NeedsGuess: true, Position: position}, nil
}

// prover plays games without guessing. Its proofs come from board, which is told only what a player would see.
type prover struct {
	game  engine.Game
	board deduce.Board
	odds  odds.Odds
}

// provers lets one call reuse the memory of another, since making it takes longer than checking a board.
var provers = sync.Pool{New: func() any { return new(prover) }}

// playLayout is play on a given layout.
func (p *prover) playLayout(ctx context.Context, layout *engine.Layout, start engine.Cell) (cleared bool, err error) {
	if err := p.game.Load(layout, engine.None); err != nil {
		return false, err
	}
	return p.play(ctx, start)
}

// playDeal is play on an ordinary deal of the series' size and rule.
func (p *prover) playDeal(ctx context.Context, s Series, seed uint64) (cleared bool, err error) {
	if err := p.game.Deal(s.Size, s.Rule, seed, 0); err != nil {
		return false, err
	}
	return p.play(ctx, s.Start)
}

// play makes the first click of an untouched game, and then opens proved cells until none is left.
func (p *prover) play(ctx context.Context, start engine.Cell) (cleared bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	b := &p.board
	b.Reset(p.game.Size())
	p.reveal(start)
	for p.game.State() == engine.Playing {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		infer.Next(b, &p.odds)
		if len(b.Proved) == 0 {
			if !p.odds.Exact {
				return false, ErrUndecided
			}
			return false, nil
		}
		for _, cell := range b.Proved {
			p.reveal(b.Cell(int(cell)))
		}
		b.Proved = b.Proved[:0]
	}
	return p.game.State() == engine.Won, nil
}

func (p *prover) reveal(c engine.Cell) {
	for _, opened := range p.game.Reveal(c) {
		p.board.Show(p.board.Index(opened.Cell), opened.Number)
	}
}

// tile returns what the last game proved about a cell.
func (p *prover) tile(c engine.Cell) deduce.Tile { return p.board.Tiles[p.board.Index(c)] }
