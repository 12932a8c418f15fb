package noguess

import (
	"context"
	"slices"
	"sync"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
)

// prover plays games without guessing. Its proofs come from board, which is told only what a player would see.
type prover struct {
	game  engine.Game
	board deduce.Board
	odds  odds.Odds
}

// provers lets one call reuse the memory of another, since making it takes longer than checking a board.
var provers = sync.Pool{New: func() any {
	p := new(prover)
	p.game.SkipLog()
	return p
}}

// begin makes the first click of the untouched game.
func (p *prover) begin(start engine.Cell) {
	p.board.Reset(p.game.Size())
	p.reveal(start)
}

// playOn opens the cells that proofs of a level show to be safe, until none is left.
func (p *prover) playOn(ctx context.Context, level Level) (cleared bool, err error) {
	b := &p.board
	for ctx.Err() == nil && p.game.State() == engine.Playing {
		exact := p.prove(level)
		if len(b.Proved) == 0 && !exact {
			return false, ErrUndecided
		} else if len(b.Proved) == 0 {
			break
		}
		for _, cell := range b.Proved {
			p.reveal(b.Cell(int(cell)))
		}
		b.Proved = b.Proved[:0]
	}
	return p.game.State() == engine.Won, ctx.Err()
}

// rate is playOn for a player who turns to a harder kind of proof only when the easier ones have run out, and who
// stops at the given level. It returns the board's level, or "" if that player does not clear it.
func (p *prover) rate(ctx context.Context, hardest Level) (Level, error) {
	for _, level := range levels[:slices.Index(levels, hardest)+1] {
		cleared, err := p.playOn(ctx, level)
		if err != nil {
			return "", err
		}
		if cleared {
			return level, nil
		}
	}
	return "", nil
}

// prove looks for safe cells, and leaves them in the board's Proved. If there is none, exact says that none was missed.
func (p *prover) prove(level Level) (exact bool) {
	b := &p.board
	switch level {
	case OneNumber:
		b.Singles()
		return true
	case TwoNumbers:
		infer.Local(b)
		return true
	case SeveralNumbers:
		defer p.hideTotal()()
	}
	infer.Next(b, &p.odds)
	return p.odds.Exact
}

// hideTotal makes the mine total tell nothing, until the function that it returns is called. It pretends that there is
// a mine for every unknown cell, and that the board has more than as many unknown cells again, which touch no number.
// However many mines the numbers leave over, those cells can then hold them.
func (p *prover) hideTotal() (restore func()) {
	b := &p.board
	cells, mines := b.Unknowns+2, b.Unknowns+1-b.Mines
	b.Unknowns, b.Mines = b.Unknowns+cells, b.Mines+mines
	return func() { b.Unknowns, b.Mines = b.Unknowns-cells, b.Mines-mines }
}

func (p *prover) reveal(c engine.Cell) {
	for _, opened := range p.game.Reveal(c) {
		p.board.Show(p.board.Index(opened.Cell), opened.Number)
	}
}

// tile returns what the last game proved about a cell.
func (p *prover) tile(c engine.Cell) deduce.Tile { return p.board.Tiles[p.board.Index(c)] }

// safeLeft returns how many safe cells the last game did not open.
func (p *prover) safeLeft() int {
	size := p.game.Size()
	return size.Cells() - size.Mines - p.game.OpenCount()
}
