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
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/solver"
)

// A worker sizes its batches to take about batchTime: long enough that handing them over costs nothing, and
// short enough that results flow steadily. Slow games go one at a time.
const (
	batchTime = 10 * time.Millisecond
	maxBatch  = 256
)

// worker plays batches with players and scratch memory of its own.
type worker struct {
	*pool
	table   table
	timer   clock.GameTimer
	players []solver.Player

	// closing is held while players are made or closed, and while one that is a Closer plays. So the pool can
	// close them safely even though the worker is deep in another player's game.
	closing sync.Mutex
	closers []io.Closer
}

// start makes the worker's players, one for each entrant.
func (w *worker) start(ctx context.Context) (err error) {
	defer recoverAs(&err)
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
	return nil
}

// close closes those of the players that need it. A second call does nothing.
func (w *worker) close() (err error) {
	defer recoverAs(&err)
	w.closing.Lock()
	defer w.closing.Unlock()
	closers := w.closers
	w.closers = nil
	for _, closer := range closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

func (w *worker) work(ctx context.Context) {
	// The timer reads the thread's clock. Players that wait on something else are timed by the wall clock, and
	// would only be slowed by the lock.
	if slices.ContainsFunc(w.players, isBuiltin) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
	}
	for want := uint64(1); ctx.Err() == nil; {
		b := w.claim(ctx, want)
		if b == nil {
			return
		}
		began := time.Now()
		err := w.playBatch(ctx, b)
		want = max(1, min(2*b.count, maxBatch, b.count*uint64(batchTime)/uint64(time.Since(began)+1)))
		b.err = err
		b.done <- struct{}{}
		if err != nil {
			return
		}
	}
}

func isBuiltin(player solver.Player) bool {
	_, ok := player.(*solver.Solver)
	return ok
}

func (w *worker) playBatch(ctx context.Context, b *batch) error {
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
				w.table.audit(&b.audit)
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
