package solver

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// Guess is a move that was not proved safe, as judged before it was made. A first click counts only under
// the rule engine.None.
type Guess struct {
	Cell    engine.Cell
	Safety  float64 // the chance that the cell is safe
	Exact   bool    // whether Safety is exact, not an estimate
	Unknown float64 // the share of the board's cells that were neither open nor proved to be mines
	Forced  bool    // part of a forced 50/50, which no other move could ever settle
	Blunder bool    // some cell was proved safe, and the guess was not Forced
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

// FirstGuess describes a first click as a guess. It returns false if the rule, or a board without mines, makes the
// click safe.
func FirstGuess(size engine.Size, rule engine.Rule, click engine.Cell) (g Guess, risky bool) {
	if rule != engine.None || size.Mines == 0 {
		return Guess{}, false
	}
	return Guess{Cell: click, Safety: float64(size.Cells()-size.Mines) / float64(size.Cells()), Exact: true, Unknown: 1}, true
}

// describe judges the solver's own guess, and adds what its search found.
func (s *Solver) describe(d guess.Decision) Guess {
	o := &s.state.Odds
	anySafe := s.naive && (slices.Contains(o.BoxRisks(), 0) || o.Interior > 0 && o.InteriorRisk == 0)
	forced := d.Why == guess.Forced || s.fiftyFifties.At(&s.state.Board, o, d.Cell) != nil
	g := judge(&s.state, d.Cell, forced, anySafe)
	g.Solved = d.Why == guess.Solved
	g.Endgame = g.Solved || d.Why == guess.Sealed || d.Why == guess.Searched
	if g.Solved {
		g.WinChance = d.WinChance
	}
	return g
}

func judge(s *infer.State, cell int, forced, anySafe bool) Guess {
	b := &s.Board
	return Guess{
		Cell: b.Cell(cell), Safety: s.Safety(cell), Exact: s.Odds.Exact, Unknown: float64(b.Unknowns) / float64(b.Size.Cells()),
		Forced: forced, Blunder: anySafe && !forced,
	}
}

// Referee works out the exact odds of any player's moves. The zero Referee is ready to use. It is not safe
// for concurrent use.
type Referee struct {
	state        infer.State
	fiftyFifties tactics.FiftyFifties
	guesses      []Guess
}

// Guesses plays moves on a game and lists those that were not provably safe. The next call overwrites the
// slice.
func (r *Referee) Guesses(game engine.View, moves []engine.Cell) []Guess {
	b, size := &r.state.Board, game.Size()
	r.guesses = r.guesses[:0]
	b.Reset(size)
	showOpen(b, game)
	for _, move := range moves {
		if game.State() != engine.Playing || !size.Contains(move) {
			continue
		}
		cell := b.Index(move)
		if game.OpenCount() == 0 {
			b.SetRule(game.Rule(), move)
			if g, risky := FirstGuess(size, game.Rule(), move); risky {
				r.guesses = append(r.guesses, g)
			}
		} else if !r.proves(cell) {
			forced := r.fiftyFifties.At(b, &r.state.Odds, cell) != nil
			r.guesses = append(r.guesses, judge(&r.state, cell, forced, len(b.Proved) > 0))
		}
		showAll(b, game.Reveal(move))
	}
	return r.guesses
}

// proves reports whether a cell is provably safe. If not, the odds are those of the board.
func (r *Referee) proves(cell int) bool {
	b := &r.state.Board
	if !b.Tiles[cell].IsSafe() {
		b.Propagate()
	}
	if !b.Tiles[cell].IsSafe() {
		infer.All(b, &r.state.Odds)
	}
	if b.Tiles[cell].IsSafe() {
		return true
	}
	b.Proved = slices.DeleteFunc(b.Proved, func(proved int32) bool { return b.Tiles[proved].IsShown() })
	return false
}
