// Package solver plays and analyses Minesweeper. It sees a game only as a player does.
package solver

import (
	"errors"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
)

// Player is anything that plays Minesweeper.
type Player interface {
	// Play reveals cells until the game is won or lost. The game may already have open cells. An error means
	// that the player broke, not that it lost.
	Play(game engine.View) error
}

// Solver is a built-in player, made by [Spec.New]. Its guesses are a pure function of the position. It is not
// safe for concurrent use.
type Solver struct {
	naive   bool
	board   deduce.Board
	odds    odds.Odds
	chooser guess.Chooser
	first   firstClick
	guesses []Guess
	inexact bool
}

// firstClick is the opening move for the board and rule last played.
type firstClick struct {
	size engine.Size
	rule engine.Rule
	cell int
}

var (
	errImpossible = errors.New("no layout of the mines fits the position")
	errUnsound    = errors.New("a cell that was proved safe held a mine")
)

// Play implements Player. It plays certain moves for as long as there are any, and then guesses.
func (s *Solver) Play(game engine.View) error {
	b := &s.board
	s.guesses, s.inexact = s.guesses[:0], false
	if game.State() != engine.Playing {
		return nil
	}
	b.Reset(game.Size())
	if game.OpenCount() == 0 {
		cell := s.firstMove(game.Rule())
		if size := game.Size(); game.Rule() == engine.None && size.Mines > 0 {
			s.guesses = append(s.guesses, blindGuess(size, b.Cell(cell)))
		}
		game.Reveal(b.Cell(cell))
	}
	showOpen(b, game)
	for game.State() == engine.Playing {
		if !s.prove() {
			return errImpossible
		}
		if len(b.Proved) == 0 {
			d := s.decide()
			s.record(d)
			reveal(b, game, d.Cell)
			continue
		}
		for _, cell := range b.Proved {
			if !b.Tiles[cell].IsShown() {
				reveal(b, game, int(cell))
			}
		}
		b.Proved = b.Proved[:0]
		if game.State() == engine.Lost {
			return errUnsound
		}
	}
	return nil
}

// Next returns the solver's next moves: some cells proved safe, or else one guess or first click, or nothing if
// no safe cell is left. Flags are read as hidden cells. Playing its moves reaches the same guesses, and the same
// result, as Play.
func (s *Solver) Next(position *engine.Position, rule engine.Rule) ([]engine.Cell, error) {
	if err := position.Check(); err != nil {
		return nil, err
	}
	b := &s.board
	b.Load(position, false)
	if b.Unknowns == position.Size.Cells() && b.Mines < b.Unknowns {
		return []engine.Cell{b.Cell(s.firstMove(rule))}, nil
	}
	if !s.proveLoaded() {
		return nil, errImpossible
	}
	if len(b.Proved) == 0 && b.Unknowns > b.Mines {
		return []engine.Cell{b.Cell(s.decide().Cell)}, nil
	}
	var cells []engine.Cell
	for _, cell := range b.Proved {
		cells = append(cells, b.Cell(int(cell)))
	}
	return cells, nil
}

// reveal opens a cell, and tells the board what that showed.
func reveal(b *deduce.Board, game engine.View, cell int) {
	for _, opened := range game.Reveal(b.Cell(cell)) {
		b.Show(b.Index(opened.Cell), opened.Number)
	}
}

// showOpen tells an untouched board what is open. It goes row by row, so that the moves that follow a first click
// are the same whoever made it.
func showOpen(b *deduce.Board, game engine.View) {
	left := game.OpenCount()
	for c := range game.Size().All() {
		if left == 0 {
			return
		}
		if square := game.At(c); square.IsOpen() {
			b.Show(b.Index(c), int(square))
			left--
		}
	}
}

// firstMove needs an untouched board.
func (s *Solver) firstMove(rule engine.Rule) (cell int) {
	if s.first.size != s.board.Size || s.first.rule != rule {
		s.first = firstClick{s.board.Size, rule, s.chooser.First(&s.board, rule).Cell}
	}
	return s.first.cell
}

// prove tries ever dearer ways to prove a cell safe, and stops at the first that does. If none does, the odds are
// those of the board. It reports whether any layout fits.
func (s *Solver) prove() (possible bool) {
	b := &s.board
	for {
		if b.Singles(); len(b.Proved) > 0 || b.Broken {
			return !b.Broken
		}
		if !s.naive && b.Pair() {
			continue
		}
		if !s.odds.Solve(b) {
			return false
		}
		s.inexact = s.inexact || !s.odds.Exact
		// The naive solver asks for the odds only to report them, but it too can read a mine counter at zero.
		if s.naive && b.Mines > 0 || !s.odds.Settle() {
			return true
		}
	}
}

// proveLoaded is prove for a position just loaded. It first finds all that the solver's local rules can, so that
// its caller gets many cells at once.
func (s *Solver) proveLoaded() (possible bool) {
	if !s.naive {
		s.board.Propagate()
	}
	return s.prove()
}

// decide chooses a guess, once prove has found nothing.
func (s *Solver) decide() guess.Decision {
	if !s.naive {
		return s.chooser.Remembered(&s.board, &s.odds)
	}
	stream := random.Stream(guess.Key(&s.board))
	skip, chosen := stream.Below(s.board.Unknowns), 0
	for chosen = range s.board.UnknownCells {
		if skip--; skip < 0 {
			break
		}
	}
	return guess.Decision{Cell: chosen}
}
