// Package stuck gives tests the positions of real games in which a guess is needed.
package stuck

import (
	"iter"
	"math/rand/v2"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// Position is a game in which no cell is proved safe, with all that a solver knows of it.
type Position struct {
	Game  engine.Game
	Board deduce.Board
	Odds  odds.Odds
}

// Positions yields those of some games in which every guess is a random safe cell. The size must be valid.
func Positions(size engine.Size, games uint64) iter.Seq[*Position] {
	return func(yield func(*Position) bool) {
		p, r := &Position{}, rand.New(rand.NewPCG(7, 7))
		for index := range games {
			if err := p.Game.Deal(size, engine.Safe, 1_000_000, index); err != nil {
				panic(err)
			}
			p.Game.Reveal(engine.Cell{})
			for layout := p.Game.Layout(); p.advance(); {
				if !yield(p) {
					return
				}
				for {
					if c := size.Cell(r.IntN(size.Cells())); !layout.IsMine(c) && len(p.Game.Reveal(c)) > 0 {
						break
					}
				}
			}
		}
	}
}

// advance makes every certain move, and reports whether the game goes on.
func (p *Position) advance() bool {
	for p.Game.State() == engine.Playing {
		p.Board.Load(p.Game.Position(), false)
		infer.All(&p.Board, &p.Odds)
		if len(p.Board.Proved) == 0 {
			return true
		}
		for _, cell := range p.Board.Proved {
			p.Game.Reveal(p.Board.Cell(int(cell)))
		}
	}
	return false
}

// Layouts lists the position's layouts by brute force.
func (p *Position) Layouts() oracle.Layouts {
	position := p.Game.Position()
	for c := range position.Size.All() {
		if p.Board.Tiles[p.Board.Index(c)].IsMine() {
			position.Set(c, engine.Flagged)
		}
	}
	return oracle.List(position)
}
