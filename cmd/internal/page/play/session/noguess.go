package session

import (
	"context"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/noguess"
)

// noGuessDeal names a board that needs no guess, all but its first click. The board is made for that click, so
// until then an ordinary deal with no mines laid stands in for it.
type noGuessDeal struct {
	Kind  noguess.Kind  `json:"kind"`
	Level noguess.Level `json:"level,omitzero"`
	Seed  uint64        `json:"seed,string"`
	Game  uint64        `json:"game,string"`
}

// fromFile is the kind of a board whose file says that it needs no guess.
const fromFile noguess.Kind = "from a file"

// needsNoGuess reports whether the game's board is one that needs no guess, or will be.
func (h *history) needsNoGuess() bool { return h.NoGuess != nil || h.game.NoGuess() }

// awaitsBoard reports whether the game is one that needs no guess, and its board is still to be made.
func (h *history) awaitsBoard() bool { return h.NoGuess != nil && h.game.Layout() == nil }

// series returns the boards among which the game's is, given its first click.
func (h *history) series(start engine.Cell) noguess.Series {
	deal := h.NoGuess
	return noguess.Series{Size: h.game.Size(), Rule: h.game.Rule(), Start: start, Seed: deal.Seed, Kind: deal.Kind, Level: deal.Level}
}

// makeBoardFor makes the board for a first click, if the game awaits one.
func (s *Session) makeBoardFor(ctx context.Context, start engine.Cell) error {
	h := s.current
	if !h.awaitsBoard() {
		return nil
	}
	laid := new(engine.Game)
	err := s.thinker.borrow(ctx, func(ctx context.Context, _ *solver.Solver) error { // for its limits on time and memory
		layout, err := noguess.Deal(ctx, h.series(start), h.NoGuess.Game)
		if err != nil {
			return err
		}
		return laid.Load(layout, h.game.Rule())
	})
	if err != nil {
		return err
	}
	laid.MarkNoGuess()
	laid.SetStart(start)
	h.carryOver(laid)
	return nil
}
