package sim

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/clock"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim/internal/panics"
	"github.com/sapper/sapper/solver"
)

// patience is how long a job that is cut short waits for the games in progress.
const patience = 100 * time.Millisecond

// worker plays batches with players and scratch memory of its own.
type worker struct {
	*schedule
	table   table
	timer   clock.GameTimer
	players []solver.Player
	failure error // why it plays no more

	// closing is held while players are made or closed, and while one that is a Closer plays. So they can be
	// closed safely even though the worker is deep in another player's game.
	closing sync.Mutex
	closers []io.Closer
}

// start makes the worker's players, one for each entrant.
func (w *worker) start(ctx context.Context) (err error) {
	defer panics.RecoverAs(&err)
	w.closing.Lock()
	defer w.closing.Unlock()
	for _, entrant := range w.Entrants {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		player, err := entrant.New(ctx)
		if err != nil {
			return err
		}
		w.players = append(w.players, player)
		if closer, ok := player.(io.Closer); ok {
			w.closers = append(w.closers, closer)
		}
	}
	if !slices.ContainsFunc(w.players, func(p solver.Player) bool { return !isBuiltin(p) }) {
		w.table.game.SkipLog() // only the referee reads it
	}
	return nil
}

// Close closes those of the players that need it.
func (w *worker) Close() {
	w.closing.Lock()
	defer w.closing.Unlock()
	for _, closer := range w.closers {
		if err := closePlayer(closer); err != nil {
			w.closeErr.CompareAndSwap(nil, &err)
		}
	}
}

func closePlayer(player io.Closer) (err error) {
	defer panics.RecoverAs(&err)
	return player.Close()
}

// Do plays a batch. A player's error goes in the batch, since the games before it still count.
//
// A player cannot be stopped in the middle of a game. So the games run on a goroutine of their own, which is left
// behind if it outlasts the job.
func (w *worker) Do(ctx context.Context, b *batch) (*batch, error) {
	return ordered.Await(ctx, patience, func() (*batch, error) {
		if w.failure == nil && w.players == nil {
			w.failure = w.start(ctx)
		}
		if w.failure == nil {
			w.failure = w.playBatch(ctx, b)
		}
		b.err = w.failure
		return b, nil
	})
}

func isBuiltin(player solver.Player) bool {
	_, ok := player.(*solver.Solver)
	return ok
}

func (w *worker) playBatch(ctx context.Context, b *batch) error {
	// The timer reads the thread's clock. Players that wait on something else are timed by the wall clock, and
	// would only be slowed by the lock.
	if slices.ContainsFunc(w.players, isBuiltin) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
	}
	defer w.pace(b, time.Now())
	w.timer.Reset()
	for index := b.first; index < b.first+b.count; index++ {
		if err := w.prepare(ctx, index); err != nil {
			return err
		}
		row := len(b.games)
		for i, player := range w.players {
			game, err := w.playGame(ctx, player, index)
			if err != nil {
				b.games = b.games[:row]
				return fmt.Errorf("%s: %w", w.Entrants[i].Name, w.Boards.gameError(index, err))
			}
			b.games = append(b.games, game)
			if i == 0 && w.Audit != nil {
				b.guesses = w.table.appendGuesses(b.guesses)
			}
		}
	}
	return nil
}

// prepare deals a no-guess board once for all the players, and keeps the time that this takes out of theirs.
func (w *worker) prepare(ctx context.Context, index uint64) (err error) {
	if w.Boards.NoGuess {
		w.table.boards, err = w.Boards.Prepare(ctx, index)
		w.timer.Lap()
	}
	return err
}

func (w *worker) playGame(ctx context.Context, player solver.Player, index uint64) (results.Game, error) {
	if _, ok := player.(io.Closer); ok {
		w.closing.Lock()
		defer w.closing.Unlock()
	}
	if ctx.Err() != nil {
		return results.Game{}, ctx.Err()
	}
	err := w.table.play(player, index)
	forfeited := w.Forfeit && errors.Is(err, ErrForfeit) && w.table.game.State() == engine.Playing
	if err != nil && !forfeited {
		return results.Game{}, err
	}
	wall, busy := w.timer.Lap()
	game, err := w.table.judge(player, index)
	if isBuiltin(player) {
		game.Time = busy
	} else {
		game.Time = wall
		w.timer.Lap() // the referee's time is not the next player's
	}
	return game, err
}
