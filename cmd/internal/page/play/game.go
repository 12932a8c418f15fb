package play

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

// command is the body of a request to change the game.
type command struct {
	Action   string       `json:"action"`
	Cell     *engine.Cell `json:"cell"`
	Board    *engine.Size `json:"board"`
	Rule     *engine.Rule `json:"first_click"`
	Revision *int         `json:"revision"` // if given, the command is refused unless the game is still at it
}

var clickKinds = map[string]notation.ActionKind{"open": notation.Open, "flag": notation.Flag, "chord": notation.Chord}

func (s *Server) getGame(*http.Request, []byte) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view(), nil
}

func (s *Server) postGame(r *http.Request, body []byte) (any, error) {
	var c command
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c); err != nil {
		return nil, fmt.Errorf("cannot read the command: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.Revision != nil && *c.Revision != s.revision {
		return nil, &refusal{http.StatusConflict, "the game was changed elsewhere, so that move was not made"}
	}
	last, err := s.obey(r.Context(), c)
	if err != nil {
		return nil, err
	}
	s.last = last
	s.revision++
	return s.view(), nil
}

// obey carries out a command, and returns what there is to say about its move.
func (s *Server) obey(ctx context.Context, c command) (*lastMove, error) {
	if kind, ok := clickKinds[c.Action]; ok {
		return s.click(ctx, kind, c.Cell)
	}
	switch c.Action {
	case "solve":
		return s.solverStep(ctx)
	case "undo":
		return nil, s.current.undo()
	case "new":
		size, rule := s.current.game.Size(), s.rule
		if c.Board != nil {
			size = *c.Board
		}
		if c.Rule != nil {
			rule = *c.Rule
		}
		return nil, s.deal(size, rule)
	case "resume":
		if s.setAside == nil {
			return nil, errors.New("no game was set aside")
		}
		resumed := s.setAside
		s.setAside = nil
		s.switchTo(resumed)
		return nil, nil
	}
	return nil, fmt.Errorf("%.40q is not an action: choose from open, flag, chord, undo, solve, new, resume", c.Action)
}

func (s *Server) click(ctx context.Context, kind notation.ActionKind, cell *engine.Cell) (*lastMove, error) {
	game := s.current.game
	switch {
	case cell == nil:
		return nil, fmt.Errorf(`%v needs a "cell", such as [0, 0]`, kind)
	case !game.Size().Contains(*cell):
		return nil, fmt.Errorf("cell %v is off board %v", cell, game.Size())
	case game.State() != engine.Playing:
		return s.last, nil
	}
	before, rule := game.Position(), s.current.rule()
	s.current.do(step{actions: []notation.Action{{Kind: kind, Cell: *cell}}})
	if game.State() != engine.Lost {
		return nil, nil
	}
	return s.thinker.judge(ctx, before, rule, fatalMove(game)), nil
}

// solverStep flags every proved mine, then opens every proved cell or else makes one guess.
func (s *Server) solverStep(ctx context.Context) (*lastMove, error) {
	game := s.current.game
	if game.State() != engine.Playing {
		return s.last, nil
	}
	a, err := s.thinker.plan(ctx, game.View().Position(), s.current.rule())
	if err != nil {
		return nil, err
	}
	toOpen, last := choose(a)
	var actions []notation.Action
	for _, c := range a.Mines {
		if game.At(c) != engine.Flagged {
			actions = append(actions, notation.Action{Kind: notation.Flag, Cell: c})
		}
	}
	for _, c := range toOpen {
		if game.At(c) == engine.Flagged {
			actions = append(actions, notation.Action{Kind: notation.Flag, Cell: c})
		}
		actions = append(actions, notation.Action{Kind: notation.Open, Cell: c})
	}
	s.current.do(step{actions, true})
	return last, nil
}

// choose returns the cells that a plan opens, and why.
func choose(a *solver.Analysis) ([]engine.Cell, *lastMove) {
	if best := a.Best; best != nil {
		return []engine.Cell{best.Cell}, &lastMove{best.Cell, best.Kind, best.Safety, a.Exact, best.Reason, nil, true}
	}
	proof, _ := a.Proof(a.Safe[0])
	return a.Safe, &lastMove{a.Safe[0], solver.Certain, 1, true, proof.Reason, proof.Numbers, true}
}

// deal starts the next game of the seed or, without one, a game from a seed that is used for nothing else.
func (s *Server) deal(size engine.Size, rule engine.Rule) error {
	var secret [8]byte
	rand.Read(secret[:])
	seed := binary.LittleEndian.Uint64(secret[:])
	if s.seed != nil {
		seed = *s.seed
	}
	game := new(engine.Game)
	if err := CheckSize(size); err != nil {
		return err
	}
	if err := game.Deal(size, rule, seed, s.nextGame); err != nil {
		return err
	}
	s.nextGame++
	s.rule = rule
	return s.adopt(game)
}

func (s *Server) adopt(game *engine.Game) error {
	h, err := newHistory(game)
	if err == nil {
		s.switchTo(h)
	}
	return err
}

// switchTo changes games. One that was under way is set aside, so that a slip of the hand does not lose it.
func (s *Server) switchTo(h *history) {
	if s.current != nil && s.current.underWay() {
		s.setAside = s.current
	}
	s.current = h
}
