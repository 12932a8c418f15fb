package session

import (
	"context"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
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
func (h *history) awaitsBoard() bool {
	return h.noGuess != nil && h.game.OpenCount() == 0 && h.game.Layout() == nil
}

// play does a step. If that is the first click of a game that needs no guess, it makes the board first.
func (s *Session) play(ctx context.Context, next step) error {
	h := s.current
	first := slices.IndexFunc(next.Actions, func(a notation.Action) bool { return a.Kind == notation.Open })
	if !h.awaitsBoard() || first < 0 {
		return h.do(next)
	}
	start := next.Actions[first].Cell
	if h.game.At(start) == engine.Flagged && !next.BySolver { // the solver takes the flag off, but a click does nothing
		return nil
	}
	series := noguess.Series{Size: h.game.Size(), Rule: h.game.Rule(), Start: start, Seed: h.noGuess.Seed, Kind: h.noGuess.Kind}
	layout, err := s.thinker.dealNoGuess(ctx, series, h.noGuess.Game)
	if err != nil {
		return err
	}
	var laid engine.Game
	if err := laid.Load(layout, series.Rule); err != nil {
		return err
	}
	copyFlags(&laid, h.game)
	next.From, err = laid.Save()
	if err != nil {
		return err
	}
	return h.do(next)
}
