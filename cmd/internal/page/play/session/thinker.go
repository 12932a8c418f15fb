package session

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// thinkingTime is how long one request may wait for the solver and use it.
const thinkingTime = 20 * time.Second

// thinker lends one solver to one request at a time, which bounds a session's work and memory. The solver is
// given positions, never games, so no advice can depend on a hidden mine.
type thinker struct {
	idle  chan *solver.Solver // holds the solver while nobody uses it
	limit time.Duration

	mu           sync.Mutex
	stopRollouts context.CancelFunc // ends the latest request for rollouts
}

func newThinker(spec solver.Spec) *thinker {
	t := &thinker{idle: make(chan *solver.Solver, 1), limit: thinkingTime, stopRollouts: func() {}}
	t.idle <- spec.New()
	return t
}

// A task is work that needs the solver.
type task func(context.Context, *solver.Solver) error

// borrow does a task, and stops any rollouts that have the solver.
func (t *thinker) borrow(ctx context.Context, use task) error {
	t.interrupt(func() {})
	return t.inTurn(ctx, use)
}

// borrowUntilNeeded does a task that only refines an answer, and so is stopped as soon as another request comes.
func (t *thinker) borrowUntilNeeded(ctx context.Context, use task) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	t.interrupt(cancel)
	return t.inTurn(ctx, use)
}

// interrupt stops any rollouts, and notes how the next request can stop this one.
func (t *thinker) interrupt(stop context.CancelFunc) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stopRollouts()
	t.stopRollouts = stop
}

// inTurn waits for the solver and calls use with it, all within the time limit.
func (t *thinker) inTurn(ctx context.Context, use task) (err error) {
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
	borrow := t.borrow
	if options.Rollouts > 0 {
		borrow = t.borrowUntilNeeded
	}
	var a *solver.Analysis
	err := borrow(ctx, func(ctx context.Context, s *solver.Solver) (err error) {
		a, err = s.Analyze(ctx, p, options)
		return err
	})
	if impossible, ok := errors.AsType[*solver.ImpossibleError](err); ok {
		return describeImpossible(p, options.Rule, impossible), nil
	}
	if a == nil {
		return nil, err
	}
	return describe(a), nil
}
