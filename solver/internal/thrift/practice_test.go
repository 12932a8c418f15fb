package thrift

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/infer"
)

// practice plays games that cannot be lost: where nothing is proved, it opens the safest cell that is in truth safe.
type practice struct {
	game    engine.Game
	layout  *engine.Layout
	state   infer.State
	planner Planner
}

// start deals a board, and opens its corner.
func (p *practice) start(size engine.Size, seed uint64, index int) {
	p.game.SkipLog()
	if err := p.game.Deal(size, engine.Safe, seed, uint64(index)); err != nil {
		panic(err)
	}
	p.state.Board.Reset(size)
	p.planner.Start(&p.state, p.game.View().IsFlagged)
	p.planner.play(p.game.View(), move{cell: p.state.Board.Index(engine.Cell{})})
	p.layout = p.game.Layout()
}

// copyFrom makes p go on from where another game stands.
func (p *practice) copyFrom(other *practice) {
	p.game, p.layout = *other.game.Clone(), other.layout
	p.state.Board.CopyFrom(&other.state.Board)
	p.planner.reset(&p.state)
	copy(p.planner.flagged, other.planner.flagged)
}

// advance guesses until a safe cell is waiting, and leaves the odds up to date. It returns false once the game is won.
func (p *practice) advance() bool {
	b := &p.state.Board
	for p.game.State() == engine.Playing {
		if infer.All(b, &p.state.Odds); p.planner.anyWaiting() {
			return true
		}
		p.guess()
	}
	return false
}

func (p *practice) guess() {
	b, least := &p.state.Board, 2.0
	var safest move
	for cell := range b.UnknownCells {
		if risk := p.state.Risk(cell); risk < least && !p.layout.IsMine(b.Cell(cell)) {
			safest.cell, least = cell, risk
		}
	}
	p.planner.play(p.game.View(), safest)
}

// play plays a whole board as the solver would, but for the guesses.
func (p *practice) play(size engine.Size, seed uint64, index int) (clicks int) {
	b := &p.state.Board
	for p.start(size, seed, index); p.game.State() == engine.Playing; {
		if infer.Next(b, &p.state.Odds); len(b.Proved) > 0 {
			p.planner.Clear(p.game.View())
		} else {
			p.guess()
		}
	}
	return p.game.Clicks()
}

// efficiency returns the mean of 3BV over clicks on some expert boards.
func (p *practice) efficiency(games int) (mean float64) {
	for i := range games {
		clicks := p.play(engine.Expert, 2_000_000, i)
		mean += float64(p.layout.BBBV()) / float64(clicks) / float64(games)
	}
	return mean
}
