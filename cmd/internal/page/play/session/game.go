package session

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/noguess"
)

// command is the body of a request to change the game.
type command struct {
	Action   string `json:"action"`
	Revision *int   `json:"revision"` // if given, the command is refused unless the game is still at it

	Cell    *engine.Cell   `json:"cell"`           // for open, flag and chord
	Time    *float64       `json:"time"`           // for those and solve: the seconds of play so far
	Hint    *hint          `json:"hint"`           // for open and chord: the advice that was shown, if any
	Board   *engine.Size   `json:"board"`          // for new
	Rule    *engine.Rule   `json:"first_click"`    // for new
	NoGuess *bool          `json:"no_guess"`       // for new
	Level   *noguess.Level `json:"no_guess_level"` // for new
	Kind    noguess.Kind   `json:"no_guess_kind"`  // for new
	NewRun  bool           `json:"new_run"`        // for solve: an undo stops here, and spares the solver's earlier steps
	Index   int            `json:"index"`          // for resume: which of the games set aside
}

// maxSeconds is the longest time of play, which is over a year.
const maxSeconds = 1e8

// timed gives an action the command's time, if it has one. The game's clock never runs backward.
func (c command) timed(action engine.Action, h *history) engine.Action {
	if c.Time == nil {
		return action
	}
	seconds := min(max(*c.Time, h.seconds()), maxSeconds)
	return action.At(time.Duration(seconds * float64(time.Second)).Round(time.Millisecond))
}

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
	if kind := new(engine.ActionKind); kind.UnmarshalText([]byte(c.Action)) == nil {
		return s.click(ctx, *kind, c)
	}
	switch c.Action {
	case "solve":
		return s.solverStep(ctx, c)
	case "undo":
		return s.current.undo()
	case "new":
		return s.newGame(c)
	case "resume":
		return s.resume(c.Index)
	}
	return fmt.Errorf("%.40q is not an action: choose from open, flag, unflag, chord, undo, solve, new, resume", c.Action)
}

// click makes a move of the player's, and judges it if it loses.
func (s *Session) click(ctx context.Context, kind engine.ActionKind, c command) error {
	h := s.current
	switch {
	case c.Cell == nil:
		return fmt.Errorf(`%v needs a "cell", such as [0, 0]`, kind)
	case !h.game.Size().Contains(*c.Cell):
		return fmt.Errorf("cell %v is off board %v", c.Cell, h.game.Size())
	case h.game.State() != engine.Playing:
		return nil
	}
	action := c.timed(h.clickOf(kind, *c.Cell), h)
	if len(h.game.Targets(action)) > 0 {
		if err := s.makeBoardFor(ctx, action.Cell); err != nil {
			return err
		}
	}
	h.game.Do(action)
	h.Last = nil
	if h.game.State() == engine.Lost {
		h.Last = s.verdict(ctx, h, c.Hint)
	}
	return nil
}

// solverStep flags every proved mine, then opens every proved cell or else makes one guess. Unless it starts a new
// run, it is undone together with the solver's step before it.
func (s *Session) solverStep(ctx context.Context, c command) error {
	h := s.current
	if h.game.State() != engine.Playing {
		return nil
	}
	var a *solver.Analysis // the same as a hint would give
	err := s.thinker.borrow(ctx, func(ctx context.Context, player *solver.Solver) (err error) {
		a, err = player.Analyze(ctx, h.game.View().Position(), solver.AnalysisOptions{Rule: h.rule(), NoGuess: h.needsNoGuess()})
		return err
	})
	if err != nil || a.Best == nil {
		return cmp.Or(err, errors.New("the solver found no move"))
	}
	best, toOpen := wire.NewAdvice(a.Best), a.Safe
	if best.Kind != solver.Certain {
		toOpen = []engine.Cell{best.Cell()}
	}
	if err := s.makeBoardFor(ctx, toOpen[0]); err != nil {
		return err
	}
	from, click := len(h.game.Actions()), c.timed(engine.Action{}, h)
	clickIf := func(cell engine.Cell, shows engine.Square, kind engine.ActionKind) {
		if h.game.At(cell) == shows {
			click.Kind, click.Cell = kind, cell
			h.game.Do(click)
		}
	}
	for _, mine := range a.Mines {
		clickIf(mine, engine.Hidden, engine.Flag)
	}
	for _, cell := range toOpen {
		clickIf(cell, engine.Flagged, engine.Unflag)
		clickIf(cell, engine.Hidden, engine.Open) // a flood may have got there first
	}
	h.creditSolver(from, c.NewRun)
	verdict := wire.Verdict{
		Place: best.Place, Kind: best.Kind, Safety: best.Safety, Exact: a.Exact || best.Kind == solver.Certain, Reason: best.Reason, Numbers: best.Numbers,
	}
	h.Last = &lastMove{Verdict: verdict, Cell: best.Cell(), BySolver: true}
	return nil
}
