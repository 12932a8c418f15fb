// Package solver plays and analyses Minesweeper. It sees a game only as a player does.
package solver

import (
	"errors"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/tactics"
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
	naive        bool
	board        deduce.Board
	odds         odds.Odds
	chooser      guess.Chooser
	first        firstClick
	cache        tactics.Cache[Guess]
	fiftyFifties tactics.FiftyFifties
	guesses      []Guess
	inexact      bool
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
		if s.applyRules(); len(b.Proved) == 0 && !s.proveOrGuess(game) {
			return errImpossible
		}
		if len(b.Proved) > 0 && !revealProved(b, game) {
			return errUnsound
		}
	}
	return nil
}

// proveOrGuess goes on from where the local rules stop: it proves a cell safe, or else plays a guess. It reports
// whether any layout fits.
func (s *Solver) proveOrGuess(game engine.View) (possible bool) {
	b := &s.board
	if g, found := s.cache.Get(b); found {
		s.guesses = append(s.guesses, g)
		reveal(b, game, b.Index(g.Cell))
		return true
	}
	if possible = s.applyOdds(); !possible || len(b.Proved) > 0 {
		return possible
	}
	if g, found := s.cache.Get(b); found {
		s.guesses = append(s.guesses, g)
		reveal(b, game, b.Index(g.Cell))
		return true
	}
	d := s.decide()
	s.record(d)
	if s.odds.Exact && !s.naive {
		s.cache.Put(b, s.guesses[len(s.guesses)-1])
	}
	reveal(b, game, d.Cell)
	return true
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
	showAll(b, game.Reveal(b.Cell(cell)))
}

// revealProved opens the cells that are proved safe, and reports whether they were.
func revealProved(b *deduce.Board, game engine.View) bool {
	for _, cell := range b.Proved {
		if opened := game.Reveal(b.Cell(int(cell))); len(opened) == 1 { // the usual case
			b.Show(int(cell), opened[0].Number)
		} else {
			showAll(b, opened)
		}
	}
	b.Proved = b.Proved[:0]
	return game.State() != engine.Lost
}

func showAll(b *deduce.Board, opened []engine.Opened) {
	for _, o := range opened {
		b.Show(b.Index(o.Cell), o.Number)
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
		s.first = firstClick{s.board.Size, rule, s.chooseFirst(rule).Cell}
	}
	return s.first.cell
}

func (s *Solver) chooseFirst(rule engine.Rule) tactics.Move {
	return new(tactics.Endgame).FirstClick(&s.board, rule, tactics.Limits{Layouts: s.chooser.Layouts, Work: s.chooser.Work})
}

// applyRules applies the local rules until they prove a cell safe, or can prove no more.
func (s *Solver) applyRules() {
	if s.naive {
		s.board.Singles()
	} else {
		infer.Local(&s.board)
	}
}

// applyOdds follows applyRules, and stops once a cell is proved safe. If none is, the odds are those of the board. It
// reports whether any layout fits.
func (s *Solver) applyOdds() (possible bool) {
	b := &s.board
	// The naive solver asks for the odds only to report them, but it too can read a mine counter at zero.
	if s.naive && b.Mines > 0 && len(b.Proved) == 0 {
		possible = s.odds.Solve(b)
		s.inexact = s.inexact || !s.odds.Exact
		return possible
	}
	result := infer.Next(b, &s.odds)
	s.inexact = s.inexact || result.Estimated
	return result.Possible
}

// proveLoaded takes both steps for a position just loaded. It first finds all that the solver's local rules can, so
// that its caller gets many cells at once.
func (s *Solver) proveLoaded() (possible bool) {
	if !s.naive {
		s.board.Propagate()
	}
	s.applyRules()
	return s.applyOdds()
}

// decide chooses a guess, once applyOdds has found nothing.
func (s *Solver) decide() guess.Decision {
	if !s.naive {
		return s.chooser.Choose(&s.board, &s.odds)
	}
	stream := random.Stream(s.board.Hash())
	skip, chosen := stream.Below(s.board.Unknowns), 0
	for chosen = range s.board.UnknownCells {
		if skip--; skip < 0 {
			break
		}
	}
	return guess.Decision{Cell: chosen}
}
