package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sapper/sapper/cmd/internal/analysisjson"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/noguess"
)

// thinkingTime is how long one request may wait for the solver and use it.
const thinkingTime = 20 * time.Second

// thinker lends one solver to one request at a time, which bounds a session's work and memory. It is given
// positions, never games, so no advice can depend on a hidden mine.
type thinker struct {
	idle  chan *solver.Solver // holds the solver while nobody uses it
	limit time.Duration
}

func newThinker(spec solver.Spec) *thinker {
	t := &thinker{make(chan *solver.Solver, 1), thinkingTime}
	t.idle <- spec.New()
	return t
}

// borrow waits for the solver and calls use with it, all within the time limit.
func (t *thinker) borrow(ctx context.Context, use func(context.Context, *solver.Solver) error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, t.limit)
	defer cancel()
	select {
	case s := <-t.idle:
		defer func() { t.idle <- s }()
		err = use(ctx, s)
	case <-ctx.Done():
		err = ctx.Err()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return &refusal{statusOutOfTime, fmt.Sprintf("the solver was stopped at its limit of %v", t.limit)}
	}
	return err
}

// analyze describes a position. If time runs out during the search for the best move, it gives what it has, with a warning.
func (t *thinker) analyze(ctx context.Context, p *engine.Position, options solver.AnalysisOptions) (*analysisView, error) {
	var a *solver.Analysis
	err := t.borrow(ctx, func(ctx context.Context, s *solver.Solver) (err error) {
		a, err = s.Analyze(ctx, p, options)
		return err
	})
	if impossible, ok := errors.AsType[*solver.ImpossibleError](err); ok {
		return describeImpossible(p, impossible), nil
	}
	if a == nil {
		return nil, err
	}
	view := describe(p, a)
	if a.Unfinished {
		view.Unfinished = true
		view.Warnings = slices.Insert(view.Warnings, 0, "the solver ran out of time, so there may be a better move")
	}
	return view, nil
}

// plan analyses a position just far enough to move: the result has either Best, or proved Safe cells.
func (t *thinker) plan(ctx context.Context, p *engine.Position, rule engine.Rule) (a *solver.Analysis, err error) {
	err = t.borrow(ctx, func(ctx context.Context, s *solver.Solver) (err error) {
		a, err = s.Analyze(ctx, p, solver.AnalysisOptions{Rule: rule, OddsOnly: true})
		if err != nil || len(a.Safe) > 0 {
			return err
		}
		a, err = s.Analyze(ctx, p, solver.AnalysisOptions{Rule: rule})
		if err == nil && a.Best == nil {
			return errors.New("the solver found no move")
		}
		return err
	})
	return a, err
}

// dealNoGuess makes a board that needs no guess. That does not use the solver, but it is held to the same limits.
func (t *thinker) dealNoGuess(ctx context.Context, series noguess.Series, index uint64) (layout *engine.Layout, err error) {
	err = t.borrow(ctx, func(ctx context.Context, _ *solver.Solver) (err error) {
		layout, err = noguess.Deal(ctx, series, index)
		return err
	})
	return layout, err
}

// judge says what could be known of a move before it was made, and sets it beside the advice that a hint gives in
// that position. It returns nil if the solver cannot say in time.
func (t *thinker) judge(ctx context.Context, before *engine.Position, rule engine.Rule, c engine.Cell) *lastMove {
	var move solver.Move
	err := t.borrow(ctx, func(ctx context.Context, s *solver.Solver) (err error) {
		move, err = s.Judge(ctx, before, c, solver.AnalysisOptions{Rule: rule, IgnoreFlags: true})
		return err
	})
	if err != nil && move.Reason == "" {
		return nil
	}
	return &lastMove{
		Cell: c, Kind: move.Kind, Safety: analysisjson.Figure(move.Safety, move.Unreliable), Exact: move.Exact,
		Reason: move.Reason, Numbers: move.Numbers,
	}
}
