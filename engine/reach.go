package engine

import (
	"errors"
	"fmt"
)

// Reach brings a game that has just been loaded to a position of its board. The actions that this takes are logged
// as given (see [Game.Given]), since nobody played them.
func (g *Game) Reach(p *Position) error {
	if !g.laid || g.open+g.flags > 0 {
		return errors.New("only a game that has just been loaded can be set to a position")
	}
	if err := g.Layout().CheckShows(p); err != nil {
		return err
	}
	var moves []Cell // the zeros come first, since their floods open most of the rest
	for _, zerosOnly := range []bool{true, false} {
		for c := range p.Size.All() {
			if p.At(c).IsOpen() && (p.At(c) == 0) == zerosOnly {
				moves = append(moves, c)
			}
		}
	}
	fence := g.fence(p)
	for _, c := range moves {
		if !g.At(c).IsOpen() {
			g.Reveal(c)
		}
	}
	for _, c := range fence {
		g.Do(Action{Kind: Unflag, Cell: c})
	}
	g.markGiven()
	if p.FirstClick != nil {
		g.givenClick = new(*p.FirstClick)
	}
	return nil
}

// fence sets a position's flags. A position may also show a hidden cell beside a zero, which a flood would open, so
// each such cell gets a flag for the time being. It returns those cells.
func (g *Game) fence(p *Position) (temporary []Cell) {
	for c := range p.Size.All() {
		fenced := p.At(c) == Hidden && touchesZero(p.Size, p.At, c)
		if fenced {
			temporary = append(temporary, c)
		}
		if fenced || p.At(c) == Flagged {
			g.Do(Action{Kind: Flag, Cell: c})
		}
	}
	return temporary
}

// retrace makes a log for an untouched game of which only the moves and the last position are known. Nothing says
// when the flags were set, so they are given at the start.
func (g *Game) retrace(moves []Cell, end *Position) error {
	// A move beside a zero that was already open shows that a flag, since removed, held the flood back. To find those
	// moves, a trial keeps every move under a flag until its turn.
	trial := g.Clone()
	trial.SkipLog()
	trial.fence(end)
	for _, c := range moves {
		trial.Do(Action{Kind: Flag, Cell: c})
	}
	for i, c := range moves {
		if touchesZero(g.size, trial.At, c) {
			g.Do(Action{Kind: Flag, Cell: c})
		}
		if trial.View().Reveal(c); len(trial.moves) != i+1 {
			return fmt.Errorf("move %d, at %v, is a repeat or comes after the end", i+1, c)
		}
	}
	fence := g.fence(end)
	g.markGiven()

	// No flag can come off after the end, so the fence falls before a move that ends the game.
	beforeEnd := len(moves)
	if trial.state != Playing {
		beforeEnd = max(0, beforeEnd-1)
	}
	for _, c := range moves[:beforeEnd] {
		g.View().Reveal(c)
	}
	for _, c := range fence {
		g.Do(Action{Kind: Unflag, Cell: c})
	}
	for _, c := range moves[beforeEnd:] {
		g.View().Reveal(c)
	}
	return nil
}

func touchesZero(size Size, at func(Cell) Square, c Cell) bool {
	for n := range size.Neighbours(c) {
		if at(n) == 0 {
			return true
		}
	}
	return false
}
