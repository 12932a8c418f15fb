package play

import (
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// gameView is all that a browser learns of the game. It never holds a seed.
type gameView struct {
	Revision  int         `json:"revision"`
	Board     engine.Size `json:"board"`
	Rule      engine.Rule `json:"first_click"`
	State     string      `json:"state"`
	Rows      []string    `json:"rows"`
	Open      int         `json:"open"`
	Flags     int         `json:"flags"`
	CanUndo   bool        `json:"can_undo"`
	CanResume bool        `json:"can_resume"`
	Last      *lastMove   `json:"last"`

	// These are set only once the game is over.
	Mines    []engine.Cell `json:"mines,omitzero"`
	Exploded *engine.Cell  `json:"exploded,omitzero"`
	BBBV     int           `json:"bbbv,omitzero"`
}

// lastMove is a judgement of the latest move: one of the solver's, or the one that lost.
type lastMove struct {
	Cell     engine.Cell   `json:"cell"`
	Kind     solver.Kind   `json:"kind"`
	Safety   float64       `json:"safety"`
	Exact    bool          `json:"exact"`
	Reason   string        `json:"reason"`
	Numbers  []engine.Cell `json:"numbers,omitempty"` // the open cells that the reason rests on
	BySolver bool          `json:"by_solver"`
}

// view describes the game. The caller holds the lock.
func (s *Server) view() *gameView {
	game := s.current.game
	v := &gameView{
		Revision: s.revision, Board: game.Size(), Rule: s.current.rule(), State: game.State().String(),
		Rows: rows(game.Position()), Open: game.OpenCount(), Flags: game.FlagCount(),
		CanUndo: len(s.current.steps) > 0, CanResume: s.setAside != nil, Last: s.last,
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

func fatalMove(lost *engine.Game) engine.Cell { return lost.Moves()[len(lost.Moves())-1] }

// rows returns a position as rows of digits, H and F.
func rows(p *engine.Position) []string { return strings.Fields(p.String())[1:] }
