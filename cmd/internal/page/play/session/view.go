package session

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver/noguess"
)

// gameView is all that the page learns of the game. It never holds a seed.
type gameView struct {
	Revision  int           `json:"revision"`
	Board     engine.Size   `json:"board"`
	Rule      engine.Rule   `json:"first_click"`
	Start     *engine.Cell  `json:"start,omitzero"` // the first click, under the one rule whose odds depend on it
	State     string        `json:"state"`
	Rows      []string      `json:"rows"`
	Open      int           `json:"open"`
	Flags     int           `json:"flags"`
	Clicks    int           `json:"clicks"`
	Seconds   float64       `json:"seconds"`                // of play, at the latest click
	BySolver  bool          `json:"solver_played,omitzero"` // some of the clicks were the solver's
	CanUndo   bool          `json:"can_undo"`
	CanResume bool          `json:"can_resume"`
	SetAside  []gameSummary `json:"set_aside,omitempty"`
	Last      *lastMove     `json:"last"`

	// These are set only for a board that needs no guess.
	NoGuess  noguess.Kind  `json:"no_guess,omitzero"`
	Level    noguess.Level `json:"no_guess_level,omitzero"`
	OddsNote string        `json:"odds_note,omitzero"`

	// These are set only once the game is over.
	Mines    []engine.Cell `json:"mines,omitzero"`
	Exploded *engine.Cell  `json:"exploded,omitzero"`
	BBBV     int           `json:"bbbv,omitzero"`
}

// gameSummary is enough to tell one unfinished game from another.
type gameSummary struct {
	Board engine.Size `json:"board"`
	Open  int         `json:"open"`
}

// lastMove is the verdict on the latest move: one of the solver's, or the one that lost.
type lastMove struct {
	wire.Verdict
	Cell       engine.Cell   `json:"cell"` // that was opened; after a chord that lost, the mine
	BySolver   bool          `json:"by_solver"`
	WrongFlags []engine.Cell `json:"wrong_flags,omitempty"` // the flags that made the losing move look safe
}

// view describes the game. The caller holds the lock.
func (s *Session) view() *gameView {
	h, game := s.current, s.current.game
	position := game.Position()
	v := &gameView{
		Revision: s.revision, Board: game.Size(), Rule: h.rule(), State: game.State().String(),
		Start: position.FirstClick, Rows: position.Rows(), Open: game.OpenCount(), Flags: game.FlagCount(),
		Clicks: game.Clicks(), Seconds: h.seconds(), BySolver: len(h.Runs) > 0,
		CanUndo: h.lastChange() >= 0, CanResume: len(s.setAside) > 0, Last: h.Last,
	}
	for _, other := range s.setAside {
		v.SetAside = append(v.SetAside, gameSummary{other.game.Size(), other.game.OpenCount()})
	}
	if h.NoGuess != nil {
		v.NoGuess, v.Level, v.OddsNote = h.NoGuess.Kind, h.NoGuess.Level, wire.NoGuessNote
	} else if game.NoGuess() {
		v.NoGuess, v.OddsNote = fromFile, wire.NoGuessNote
	}
	if game.State() == engine.Playing {
		return v
	}
	layout := game.Layout()
	v.Mines, v.BBBV = layout.Mines(), layout.BBBV()
	if game.State() == engine.Lost {
		v.Exploded = new(fatalMove(game))
	}
	return v
}
