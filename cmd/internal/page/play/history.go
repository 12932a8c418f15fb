package play

import (
	"bytes"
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
}

// A step is what one undo takes back: a click, or a whole run of the solver's moves.
type step struct {
	actions  []notation.Action
	bySolver bool
}

// newHistory takes over a game. Its moves after the first can be undone too, unless a flag that is now gone
// changed what they opened. The first stays, since only for that click did the deal keep its promise.
func newHistory(game *engine.Game) (*history, error) {
	saved, err := game.Save()
	if err != nil {
		return nil, err
	}
	if h := retrace(game); h != nil {
		if again, err := h.game.Save(); err == nil && bytes.Equal(again, saved) {
			return h, nil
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
	for c := range game.Size().All() {
		if game.At(c) == engine.Flagged {
			h.game.Flag(c)
		}
	}
	h.game.Reveal(moves[0])
	var err error
	if h.start, err = h.game.Save(); err != nil {
		return nil
	}
	for _, c := range moves[1:] {
		h.do(step{actions: []notation.Action{{Kind: notation.Open, Cell: c}}})
	}
	return h
}

// do plays a step, and records it if it changed anything.
func (h *history) do(s step) {
	moves, flags := len(h.game.Moves()), h.game.FlagCount()
	s.apply(h.game)
	if len(h.game.Moves()) == moves && h.game.FlagCount() == flags {
		return
	}
	if last := len(h.steps) - 1; last >= 0 && s.bySolver && h.steps[last].bySolver {
		h.steps[last].actions = append(h.steps[last].actions, s.actions...)
	} else {
		h.steps = append(h.steps, s)
	}
}

func (s step) apply(game *engine.Game) {
	for _, action := range s.actions {
		action.Apply(game)
	}
}

func (h *history) undo() error {
	if len(h.steps) == 0 {
		return errors.New("there is nothing to undo")
	}
	if err := h.game.Restore(h.start); err != nil {
		return err
	}
	h.steps = h.steps[:len(h.steps)-1]
	for _, s := range h.steps {
		s.apply(h.game)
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
