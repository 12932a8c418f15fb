package session

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// history is a game that can be taken back: it keeps the start and every step since, and undoes a step by playing
// the others again.
type history struct {
	game  *engine.Game
	start []byte // a saved game
	steps []step
	last  *lastMove // what there is to say of the latest move

	noGuess *noGuessDeal // nil for an ordinary game
}

// A step is what one undo takes back: a click, or a whole run of the solver's moves.
type step struct {
	Actions  actionList `json:"actions"`
	BySolver bool       `json:"by_solver,omitzero"`
	// From is a saved game that replaces the game before the actions. It lays the mines of a board that needs no guess.
	From json.RawMessage `json:"from,omitzero"`
}

// newHistory takes over a game. Its moves after the first can be undone too, unless a flag that is now gone
// changed what they opened. The first stays, since only for that click did the deal keep its promise.
func newHistory(game *engine.Game) (*history, error) {
	saved, err := game.Save()
	if err != nil {
		return nil, err
	}
	retraced := retrace(game)
	if retraced != nil {
		again, err := retraced.game.Save()
		if err == nil && bytes.Equal(again, saved) {
			return retraced, nil
		}
	}
	return &history{game: game, start: saved}, nil
}

// retrace plays a game's moves afresh, with its flags set beforehand. It returns nil if there are none.
func retrace(game *engine.Game) *history {
	h, moves := &history{game: new(engine.Game)}, game.Moves()
	if len(moves) == 0 || h.game.Load(game.Layout(), game.Rule()) != nil {
		return nil
	}
	copyFlags(h.game, game)
	h.game.Reveal(moves[0])
	start, err := h.game.Save()
	if err != nil {
		return nil
	}
	h.start = start
	for _, c := range moves[1:] {
		if h.do(step{Actions: actionList{{Kind: notation.Open, Cell: c}}}) != nil {
			return nil
		}
	}
	return h
}

// copyFlags puts one game's flags on another game, which has none.
func copyFlags(to, from *engine.Game) {
	for c := range from.Size().All() {
		if from.At(c) == engine.Flagged {
			to.Flag(c)
		}
	}
}

// do plays a step, and records it if it changed anything.
func (h *history) do(s step) error {
	moves, flags := len(h.game.Moves()), h.game.FlagCount()
	if err := s.apply(h.game); err != nil {
		return err
	}
	if len(h.game.Moves()) != moves || h.game.FlagCount() != flags {
		h.steps = append(h.steps, s)
	}
	return nil
}

// joinSolverSteps makes one step of the last two, if both are the solver's.
func (h *history) joinSolverSteps() {
	last := len(h.steps) - 1
	if last > 0 && h.steps[last-1].BySolver && h.steps[last].BySolver {
		h.steps[last-1].Actions = append(h.steps[last-1].Actions, h.steps[last].Actions...)
		h.steps = h.steps[:last]
	}
}

func (s step) apply(game *engine.Game) error {
	if s.From != nil {
		if err := game.Restore(s.From); err != nil {
			return err
		}
	}
	for _, action := range s.Actions {
		action.Apply(game)
	}
	return nil
}

func (h *history) undo() error {
	if len(h.steps) == 0 {
		return errors.New("there is nothing to undo")
	}
	h.steps, h.last = h.steps[:len(h.steps)-1], nil
	return h.replay()
}

// replay sets the game to the start, and plays every step.
func (h *history) replay() error {
	if err := h.game.Restore(h.start); err != nil {
		return err
	}
	for _, s := range h.steps {
		if err := s.apply(h.game); err != nil {
			return err
		}
	}
	return nil
}

// rule is the first-click rule that a player may rely on. Mines that are already laid move for no click.
func (h *history) rule() engine.Rule {
	if len(h.game.Moves()) == 0 && h.game.Layout() != nil {
		return engine.None
	}
	return h.game.Rule()
}

// underWay reports whether the game has been started and not finished.
func (h *history) underWay() bool { return h.game.State() == engine.Playing && h.game.OpenCount() > 0 }
