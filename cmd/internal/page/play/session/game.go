package session

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// command is the body of a request to change the game.
type command struct {
	Action   string `json:"action"`
	Revision *int   `json:"revision"` // if given, the command is refused unless the game is still at it

	Cell    *engine.Cell `json:"cell"`        // for open, flag and chord
	Hint    *hint        `json:"hint"`        // for open and chord: the advice that was shown, if any
	Board   *engine.Size `json:"board"`       // for new
	Rule    *engine.Rule `json:"first_click"` // for new
	NoGuess *bool        `json:"no_guess"`    // for new
	NewRun  bool         `json:"new_run"`     // for solve: an undo stops here, and spares the solver's earlier steps
	Index   int          `json:"index"`       // for resume: which of the games set aside
}

var clickKinds = map[string]notation.ActionKind{"open": notation.Open, "flag": notation.Flag, "chord": notation.Chord}

func (s *Session) getGame(context.Context, Request) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view(), nil
}

func (s *Session) postGame(ctx context.Context, r Request) (any, error) {
	var c command
	decoder := json.NewDecoder(bytes.NewReader(r.Body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c); err != nil {
		return nil, fmt.Errorf("cannot read the command: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.Revision != nil && *c.Revision != s.revision {
		return nil, &refusal{statusStale, "the game was changed elsewhere, so that move was not made"}
	}
	if err := s.obey(ctx, c); err != nil {
		return nil, err
	}
	s.revision++
	return s.view(), nil
}

// obey carries out a command.
func (s *Session) obey(ctx context.Context, c command) error {
	if kind, ok := clickKinds[c.Action]; ok {
		return s.click(ctx, kind, c.Cell, c.Hint)
	}
	switch c.Action {
	case "solve":
		return s.solverStep(ctx, c.NewRun)
	case "undo":
		return s.current.undo()
	case "new":
		return s.newGame(c)
	case "resume":
		return s.resume(c.Index)
	}
	return fmt.Errorf("%.40q is not an action: choose from open, flag, chord, undo, solve, new, resume", c.Action)
}

// click makes a move of the player's, and judges it if it loses.
func (s *Session) click(ctx context.Context, kind notation.ActionKind, cell *engine.Cell, shown *hint) error {
	h := s.current
	switch {
	case cell == nil:
		return fmt.Errorf(`%v needs a "cell", such as [0, 0]`, kind)
	case !h.game.Size().Contains(*cell):
		return fmt.Errorf("cell %v is off board %v", cell, h.game.Size())
	case h.game.State() != engine.Playing:
		return nil
	}
	action := notation.Action{Kind: kind, Cell: *cell}
	before, rule := h.game.Position(), h.rule()
	if err := s.play(ctx, step{Actions: actionList{action}}); err != nil {
		return err
	}
	h.last = nil
	if h.game.State() == engine.Lost {
		h.last = s.verdict(ctx, h.game, before, rule, action, shown)
	}
	return nil
}

// solverStep flags every proved mine, then opens every proved cell or else makes one guess. Unless it starts a new
// run, it is undone together with the solver's step before it.
func (s *Session) solverStep(ctx context.Context, newRun bool) error {
	h := s.current
	if h.game.State() != engine.Playing {
		return nil
	}
	a, err := s.thinker.plan(ctx, h.game.View().Position(), h.rule())
	if err != nil {
		return err
	}
	toOpen, last := choose(a)
	var actions []notation.Action
	for _, c := range a.Mines {
		if h.game.At(c) != engine.Flagged {
			actions = append(actions, notation.Action{Kind: notation.Flag, Cell: c})
		}
	}
	for _, c := range toOpen {
		if h.game.At(c) == engine.Flagged {
			actions = append(actions, notation.Action{Kind: notation.Flag, Cell: c})
		}
		actions = append(actions, notation.Action{Kind: notation.Open, Cell: c})
	}
	if err := s.play(ctx, step{Actions: actions, BySolver: true}); err != nil {
		return err
	}
	if !newRun {
		h.joinSolverSteps()
	}
	h.last = last
	return nil
}

// choose returns the cells that a plan opens, and why.
func choose(a *solver.Analysis) ([]engine.Cell, *lastMove) {
	if a.Best != nil {
		return []engine.Cell{a.Best.Cell}, &lastMove{
			Cell: a.Best.Cell, Kind: a.Best.Kind, Safety: wire.Figure(a.Best.Safety, a.Best.Unreliable), Exact: a.Exact,
			Reason: a.Best.Reason, BySolver: true,
		}
	}
	proof, _ := a.Proof(a.Safe[0])
	return a.Safe, &lastMove{
		Cell: a.Safe[0], Kind: solver.Certain, Safety: new(1.0), Exact: true, Reason: proof.Reason, Numbers: proof.Numbers, BySolver: true,
	}
}
