package session

import (
	"context"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/noguess"
)

// noGuessDeal names a board that needs no guess, all but its first click. The board is made for that click, so
// until then an ordinary deal with no mines laid stands in for it.
type noGuessDeal struct {
	Kind noguess.Kind `json:"kind"`
	Seed uint64       `json:"seed,string"`
	Game uint64       `json:"game,string"`
}

// fromFile is the kind of a board whose file says that it needs no guess.
const fromFile noguess.Kind = "from a file"

// awaitsBoard reports whether the game is one that needs no guess, and its board is still to be made.
func (h *history) awaitsBoard() bool { return h.NoGuess != nil && h.game.Layout() == nil }

// makeBoardFor makes the board for a first click, if the game awaits one.
func (s *Session) makeBoardFor(ctx context.Context, start engine.Cell) error {
	h := s.current
	if !h.awaitsBoard() {
		return nil
	}
	series := noguess.Series{Size: h.game.Size(), Rule: h.game.Rule(), Start: start, Seed: h.NoGuess.Seed, Kind: h.NoGuess.Kind}
	layout, err := s.thinker.dealNoGuess(ctx, series, h.NoGuess.Game)
	if err != nil {
		return err
	}
	laid := new(engine.Game)
	if err := laid.Load(layout, series.Rule); err != nil {
		return err
	}
	laid.MarkNoGuess()
	h.carryOver(laid)
	return nil
}
