package session

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
)

// gameOfVersion1 is how a snapshot of version 1 holds a game's moves: as a start, and the steps played since.
type gameOfVersion1 struct {
	Start json.RawMessage `json:"start,omitempty"` // a saved game
	Steps []struct {
		Actions  string          `json:"actions"` // such as "open:3,1 flag:4,1"; a flag on a flag takes it off
		BySolver bool            `json:"by_solver"`
		From     json.RawMessage `json:"from"` // a saved game with the mines of a board that needs no guess
	} `json:"steps,omitempty"`
}

// replayOn plays the game again, and so gives it a log.
func (old gameOfVersion1) replayOn(h *history) error {
	if err := h.game.Restore(old.Start); err != nil {
		return err
	}
	h.Fixed, h.Undealt = len(h.game.Actions()), newHistory(h.game).Undealt
	if h.Last != nil {
		h.Last.Place = wire.Place(h.Last.Cell)
	}
	if h.NoGuess != nil && h.NoGuess.Kind == fromFile {
		h.NoGuess = nil
		h.game.MarkNoGuess()
	}
	for _, step := range old.Steps {
		if step.From != nil {
			laid := new(engine.Game)
			if err := laid.Restore(step.From); err != nil {
				return err
			}
			laid.MarkNoGuess()
			h.carryOver(laid.Rewound(0))
		}
		from := len(h.game.Actions())
		for _, word := range strings.Fields(step.Actions) {
			name, place, _ := strings.Cut(word, ":")
			cell, err := engine.ParseCell(place)
			var kind engine.ActionKind
			if err != nil || kind.UnmarshalText([]byte(name)) != nil {
				return fmt.Errorf("%.40q is not an action", word)
			}
			h.game.Do(h.clickOf(kind, cell))
		}
		if step.BySolver {
			h.creditSolver(from, true)
		}
	}
	return nil
}
