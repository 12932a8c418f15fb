// Package solver plays and analyses Minesweeper. It sees a game only as a player does.
package solver

import (
	"errors"

	"github.com/sapper/sapper/engine"
)

// Player is anything that plays Minesweeper.
type Player interface {
	// Play reveals cells until the game is won or lost. The game may already have open cells. An error means
	// that the player broke, not that it lost.
	Play(game engine.View) error
}

// Spec names a built-in solver and its options.
type Spec struct{ name string }

// Parse reads NAME or NAME:key=value,key=value, in any letter case.
func Parse(text string) (Spec, error) { return Spec{text}, nil }

// String returns the text that Parse reads back, with aliases resolved and default options left out.
func (s Spec) String() string { return s.name }

// New returns a solver with scratch memory of its own.
func (s Spec) New() *Solver { return &Solver{} }

// Info describes a built-in solver.
type Info struct {
	Name    string   `json:"name"`
	Summary string   `json:"summary"`
	AliasOf string   `json:"alias_of,omitempty"`
	Options []Option `json:"options"`
}

// Option describes one option of a solver.
type Option struct {
	Name    string `json:"name"`
	Default string `json:"default"`
	Summary string `json:"summary"`
}

// Catalog lists the built-in solvers, weakest first.
func Catalog() []Info { return nil }

// Solver is a built-in player. Its guesses are a pure function of the position. It is not safe for concurrent
// use.
type Solver struct{}

var errPending = errors.New("the solver is not written yet")

// Play implements Player.
func (s *Solver) Play(game engine.View) error { return errPending }

// Next returns the solver's next moves: some cells proved safe, or else one guess or first click. Flags are
// read as hidden cells. Playing its moves reaches the same guesses, and the same result, as Play.
func (s *Solver) Next(position *engine.Position, rule engine.Rule) ([]engine.Cell, error) {
	return nil, errPending
}

// Guess is a move that was not proved safe, as judged before it was made. A first click counts only under
// the rule engine.None.
type Guess struct {
	Cell    engine.Cell
	Safety  float64 // the chance that the cell is safe
	Exact   bool    // whether Safety is exact, not an estimate
	Unknown float64 // the share of the board's cells that were neither open nor proved to be mines
	Forced  bool    // a coin toss that no later move could have settled
	Endgame bool    // chosen by the endgame search, of the whole board or of a sealed region
	// Solved says that the search covered the whole position. The solver then plays perfectly to the end,
	// and wins with probability WinChance exactly.
	Solved    bool
	WinChance float64
}

// Guesses lists the guesses of the last Play, in order. In a lost game the last one hit the mine, unless the
// game was over before Play. The next Play overwrites the slice.
func (s *Solver) Guesses() []Guess { return nil }

// Inexact reports whether the last Play had to estimate any odds.
func (s *Solver) Inexact() bool { return false }

// Referee works out the exact odds of any player's moves. The zero Referee is ready to use. It is not safe
// for concurrent use.
type Referee struct{}

// Guesses plays moves on a game and lists those that were not provably safe. The next call overwrites the
// slice.
func (r *Referee) Guesses(game engine.View, moves []engine.Cell) []Guess { return nil }
