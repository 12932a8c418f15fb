package comparereport

import (
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// Parting is the first choice that two sides do not share. A side is nil if it plays on by certain moves there.
type Parting struct {
	A *Choice `json:"a"`
	B *Choice `json:"b"`
}

// Choice is a first click or a guess. The order of certain moves is no choice, since it changes nothing.
type Choice struct {
	Move   int         `json:"move"` // from 1
	Cell   engine.Cell `json:"cell"`
	Safety float64     `json:"safety"`
	Exact  bool        `json:"exact"`

	open int // how many cells were open before it
}

// ListChoices finds the choices among the moves of game number index.
func ListChoices(boards sim.Boards, index uint64, moves []engine.Cell) (choices []Choice, _ error) {
	var game engine.Game
	if _, _, err := boards.Setup(&game, index); err != nil {
		return nil, err
	}
	guesses := new(solver.Referee).Guesses(game.View(), moves)
	if len(guesses) == 0 || guesses[0].Cell != moves[0] {
		guesses = slices.Insert(guesses, 0, solver.Guess{Cell: moves[0], Safety: 1, Exact: true})
	}
	if _, _, err := boards.Setup(&game, index); err != nil {
		return nil, err
	}
	for i, cell := range moves {
		if len(guesses) > 0 && guesses[0].Cell == cell {
			choices = append(choices, Choice{i + 1, cell, guesses[0].Safety, guesses[0].Exact, game.View().OpenCount()})
			guesses = guesses[1:]
		}
		game.Reveal(cell)
	}
	return choices, nil
}

// FindParting takes the choices of two games with different results, which must part somewhere.
func FindParting(a, b []Choice) *Parting {
	for len(a) > 0 && len(b) > 0 && a[0].Cell == b[0].Cell && a[0].open == b[0].open {
		a, b = a[1:], b[1:]
	}
	var p Parting
	if len(a) > 0 && (len(b) == 0 || a[0].open <= b[0].open) {
		p.A = &a[0]
	}
	if len(b) > 0 && (len(a) == 0 || b[0].open <= a[0].open) {
		p.B = &b[0]
	}
	return &p
}

// atFirstClick reports whether the sides began on different cells, and so may have met different mines.
func (p *Parting) atFirstClick() bool { return p.A != nil && p.A.Move == 1 }

func (c *Choice) String() string {
	if c == nil {
		return "has a certain move"
	}
	safety := percent.Format(c.Safety)
	if !c.Exact {
		safety = "an estimated " + safety
	}
	return fmt.Sprintf("opens %v (move %d, %s safe)", c.Cell, c.Move, safety)
}
