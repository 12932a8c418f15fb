package session

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/sapper/sapper/engine"
)

// history is a game that can be taken back. Its moves are in the game's own log, so this holds only what a log does
// not say. Its JSON form is part of a snapshot.
type history struct {
	game *engine.Game

	// Fixed counts the entries at the start of the log that cannot be undone.
	Fixed int `json:"fixed,omitzero"`
	// Runs are the stretches of the log that the solver played, in order. One undo takes back a whole run.
	Runs []run `json:"solver_runs,omitempty"`
	// Undealt is the saved game from before its mines were laid, if there was such a time. Undoing the first click goes
	// back to it, so that the next first click is as safe as the last.
	Undealt json.RawMessage `json:"undealt,omitempty"`
	NoGuess *noGuessDeal    `json:"no_guess,omitzero"` // nil unless the session dealt the board to need no guess
	Last    *lastMove       `json:"last,omitzero"`     // what there is to say of the latest move
}

// A run is the entries of a log from From up to, but not including, To.
type run struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// newHistory takes over a game. Its moves after the first can be undone too. The first stays, since only for that
// click did the deal keep its promise.
func newHistory(game *engine.Game) *history {
	firstMove := slices.IndexFunc(game.Log(), func(e engine.Entry) bool { return len(e.Revealed) > 0 })
	h := &history{game: game, Fixed: max(game.Given(), firstMove+1)}
	if game.Layout() == nil {
		h.Undealt, _ = game.Rewound(0).Save() // only the zero Game cannot be saved
	}
	return h
}

// clickOf returns the action of a click. To flag a cell that has a flag is to take it off.
func (h *history) clickOf(kind engine.ActionKind, c engine.Cell) engine.Action {
	if kind == engine.Flag && h.game.At(c) == engine.Flagged {
		kind = engine.Unflag
	}
	return engine.Action{Kind: kind, Cell: c}
}

// creditSolver notes that the solver made the log's entries from some index on. Unless they start a new run, they join
// one that ends just before them.
func (h *history) creditSolver(from int, newRun bool) {
	if newRun || len(h.Runs) == 0 || h.Runs[len(h.Runs)-1].To != from {
		h.Runs = append(h.Runs, run{From: from})
	}
	h.Runs[len(h.Runs)-1].To = len(h.game.Actions())
}

// lastChange returns where in the log the latest click is that changed something and can be undone, or -1.
func (h *history) lastChange() int {
	for i, entry := range slices.Backward(h.game.Log()) {
		if entry.Changed && i >= h.Fixed {
			return i
		}
	}
	return -1
}

// undo takes back the latest change, or the whole run of the solver that made it, and any wasted clicks since.
func (h *history) undo() error {
	keep := h.lastChange()
	if keep < 0 {
		return errors.New("there is nothing to undo")
	}
	if last := len(h.Runs) - 1; last >= 0 && keep < h.Runs[last].To {
		keep, h.Runs = min(keep, h.Runs[last].From), h.Runs[:last]
	}
	h.game, h.Last = h.game.Rewound(keep), nil
	if len(h.game.Moves()) > 0 || h.Undealt == nil {
		return nil
	}
	undealt := new(engine.Game)
	if err := undealt.Restore(h.Undealt); err != nil {
		return err
	}
	h.carryOver(undealt)
	return nil
}

// carryOver replaces a game that has no open cell with an untouched one, on which it makes the same clicks.
func (h *history) carryOver(to *engine.Game) {
	for _, action := range h.game.Actions() {
		to.Do(action)
	}
	h.game = to
}

// rule is the first-click rule that a player may rely on. Mines that are already laid move for no click.
func (h *history) rule() engine.Rule {
	if len(h.game.Moves()) == 0 && h.game.Layout() != nil {
		return engine.None
	}
	return h.game.Rule()
}

// seconds returns the time of the latest click that has one.
func (h *history) seconds() float64 {
	for _, action := range slices.Backward(h.game.Actions()) {
		if action.Timed {
			return max(0, action.Time.Seconds())
		}
	}
	return 0
}

// underWay reports whether the game has been started and not finished.
func (h *history) underWay() bool { return h.game.State() == engine.Playing && h.game.OpenCount() > 0 }
