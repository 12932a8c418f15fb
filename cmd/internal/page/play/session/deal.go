package session

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/noguess"
)

// dealer says how the next game is dealt, unless its command says otherwise.
type dealer struct {
	Seed *uint64     `json:"seed,string,omitzero"` // nil deals each game from a seed that is used for nothing else
	Next uint64      `json:"next,string"`          // the game of the seed
	Rule engine.Rule `json:"first_click"`

	NoGuess      bool          `json:"no_guess,omitzero"`
	NoGuessKind  noguess.Kind  `json:"no_guess_kind,omitzero"` // if empty, the kind that suits each size
	NoGuessLevel noguess.Level `json:"no_guess_level,omitzero"`
}

func (d dealer) seed() uint64 {
	if d.Seed != nil {
		return *d.Seed
	}
	var secret [8]byte
	rand.Read(secret[:])
	return binary.LittleEndian.Uint64(secret[:])
}

// newGame deals as a command asks, and otherwise like the last time.
func (s *Session) newGame(c command) error {
	size, d := s.current.game.Size(), s.dealer
	if c.Board != nil {
		size = *c.Board
	}
	if c.Rule != nil {
		d.Rule = *c.Rule
	}
	if c.NoGuess != nil {
		d.NoGuess = *c.NoGuess
	}
	if c.Level != nil {
		d.NoGuessLevel = *c.Level
	}
	return s.deal(size, d, c.Kind)
}

// deal starts a dealer's next game. If that succeeds, the dealer becomes the session's. A kind of board that needs
// no guess, if one is given, overrides the dealer's for this game alone.
func (s *Session) deal(size engine.Size, d dealer, kind noguess.Kind) error {
	if err := CheckSize(size); err != nil {
		return err
	}
	game, seed := new(engine.Game), d.seed()
	if err := game.Deal(size, d.Rule, seed, d.Next); err != nil {
		return err
	}
	h := newHistory(game)
	if d.NoGuess {
		h.NoGuess = &noGuessDeal{Kind: cmp.Or(kind, d.NoGuessKind), Level: d.NoGuessLevel, Seed: seed, Game: d.Next}
		series := h.series(noguess.DefaultStart(size))
		if err := series.Check(); err != nil {
			return err
		}
		h.NoGuess.Kind = series.ChosenKind()
	}
	d.Next++
	s.dealer = d
	s.switchTo(h)
	return nil
}

// switchTo changes games. One that was under way is set aside, so that a slip of the hand does not lose it.
// Past MaxSetAside the oldest is dropped, of which the page warns beforehand.
func (s *Session) switchTo(h *history) {
	if s.current != nil && s.current.underWay() {
		s.setAside = slices.Insert(s.setAside, 0, s.current)
		s.setAside = s.setAside[:min(len(s.setAside), MaxSetAside)]
	}
	s.current = h
}

// resume goes back to a game that was set aside.
func (s *Session) resume(index int) error {
	if index < 0 || index >= len(s.setAside) {
		return fmt.Errorf("there is no game %d among the %d set aside", index, len(s.setAside))
	}
	resumed := s.setAside[index]
	s.setAside = slices.Delete(s.setAside, index, index+1)
	s.switchTo(resumed)
	return nil
}
