package solver

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// Guess is a move that was not proved safe, as judged before it was made. A first click counts only under
// the rule engine.None.
type Guess struct {
	Cell    engine.Cell
	Safety  float64 // the chance that the cell is safe
	Exact   bool    // whether Safety is exact, not an estimate
	Unknown float64 // the share of the board's cells that were neither open nor proved to be mines
	Forced  bool    // a coin toss that no later move could have settled
	Endgame bool    // chosen by the endgame search, of the whole board or of a sealed region
	// Solved says that the search covered the whole position, which best play wins with probability WinChance
	// exactly. The solver's later searches are parts of this one, so it plays that way unless one of them
	// runs out of work, which is all but unknown.
	Solved    bool
	WinChance float64
}

// Guesses lists the guesses of the last Play, in order. In a lost game the last one hit the mine, unless the
// game was over before Play. The next Play overwrites the slice.
func (s *Solver) Guesses() []Guess { return s.guesses }

// Inexact reports whether the last Play had to estimate any odds.
func (s *Solver) Inexact() bool { return s.inexact }

func (s *Solver) record(d guess.Decision) {
	if s.odds.Risk(d.Cell) == 0 {
		return // only the naive solver passes over a proof
	}
	g := judge(&s.board, &s.odds, d.Cell)
	g.Endgame = d.Why == guess.Sealed || d.Why == guess.Solved || d.Why == guess.Searched
	g.Forced = d.Why == guess.Forced || !s.chooser.Forced && s.fiftyFifties.At(&s.board, &s.odds, d.Cell) != nil
	if g.Solved = d.Why == guess.Solved; g.Solved {
		g.WinChance = d.WinChance
	}
	s.guesses = append(s.guesses, g)
}

func judge(b *deduce.Board, o *odds.Odds, cell int) Guess {
	g := Guess{Cell: b.Cell(cell), Exact: o.Exact, Unknown: float64(b.Unknowns) / float64(b.Size.Cells())}
	if b.Tiles[cell].IsUnknown() {
		g.Safety = 1 - o.Risk(cell)
	}
	return g
}

// blindGuess is a first click that no rule protects.
func blindGuess(size engine.Size, cell engine.Cell) Guess {
	return Guess{Cell: cell, Safety: float64(size.Cells()-size.Mines) / float64(size.Cells()), Exact: true, Unknown: 1}
}

// Referee works out the exact odds of any player's moves. The zero Referee is ready to use. It is not safe
// for concurrent use.
type Referee struct {
	board        deduce.Board
	odds         odds.Odds
	fiftyFifties tactics.FiftyFifties
	guesses      []Guess
}

// Guesses plays moves on a game and lists those that were not provably safe. The next call overwrites the
// slice.
func (r *Referee) Guesses(game engine.View, moves []engine.Cell) []Guess {
	b, size := &r.board, game.Size()
	r.guesses = r.guesses[:0]
	b.Reset(size)
	showOpen(b, game)
	for _, move := range moves {
		if game.State() != engine.Playing || !size.Contains(move) {
			continue
		}
		cell := b.Index(move)
		if game.OpenCount() == 0 {
			if game.Rule() == engine.None && size.Mines > 0 {
				r.guesses = append(r.guesses, blindGuess(size, move))
			}
		} else if !r.proves(cell) {
			g := judge(b, &r.odds, cell)
			g.Forced = b.Tiles[cell].IsUnknown() && len(b.Proved) == 0 && r.fiftyFifties.At(b, &r.odds, cell) != nil
			r.guesses = append(r.guesses, g)
		}
		reveal(b, game, cell)
	}
	return r.guesses
}

// proves reports whether a cell is provably safe. If not, the odds are those of the board.
func (r *Referee) proves(cell int) bool {
	b := &r.board
	if !b.Tiles[cell].IsSafe() {
		b.Propagate()
	}
	if !b.Tiles[cell].IsSafe() {
		infer.All(b, &r.odds)
	}
	if b.Tiles[cell].IsSafe() {
		return true
	}
	b.Proved = slices.DeleteFunc(b.Proved, func(proved int32) bool { return b.Tiles[proved].IsShown() })
	return false
}
