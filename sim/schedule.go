package sim

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/results"
)

// A batch should take about batchTime: long enough that handing it over costs nothing, and short enough that results
// flow steadily. Slow games go one at a time.
const (
	batchTime = 10 * time.Millisecond
	maxBatch  = 448
)

// batch is a stretch of games that one worker plays.
type batch struct {
	first, count uint64
	games        []results.Game // a row of entrants for each board; short if the worker stopped early
	guesses      []auditedGuess // of the first entrant, if the job has an Audit
	err          error          // why it stopped
}

type auditedGuess struct {
	safety          float64
	exact, survived bool
}

// schedule cuts a job into batches for its workers.
type schedule struct {
	Job
	fitting  atomic.Uint64         // how many games have lately fitted in batchTime
	spare    sync.Pool             // batches that have been visited, whose memory is used again
	closeErr atomic.Pointer[error] // the first error from closing a player
}

// run plays the job, and visits its games in board order until the end or the first gap.
func (s *schedule) run(ctx context.Context, visit func([]results.Game) error) error {
	var boards uint64
	newWorker := func() *worker { return &worker{schedule: s, table: table{boards: s.Boards}} }
	err := ordered.Map(ctx, s.batches, s.Workers, newWorker, func(b *batch) error {
		defer s.spare.Put(b)
		for _, guess := range b.guesses {
			s.Audit(guess.safety, guess.exact, guess.survived)
		}
		for row := range slices.Chunk(b.games, len(s.Entrants)) {
			boards++
			if s.Progress != nil {
				s.Progress(boards)
			}
			if err := visit(row); err != nil {
				return err
			}
		}
		if b.err != nil {
			return cmp.Or(ctx.Err(), b.err)
		}
		return nil
	})
	switch {
	case errors.Is(err, ErrStop):
		return nil
	case err == nil && s.closeErr.Load() != nil:
		return *s.closeErr.Load()
	}
	return err
}

// batches yields the job's games. The batches shrink toward the end, so that the workers finish together.
func (s *schedule) batches(yield func(*batch) bool) {
	for next, end := s.First, s.First+s.Games; next < end; {
		count := max(1, min(s.fitting.Load(), (end-next)/uint64(2*s.Workers)))
		b := s.spare.Get().(*batch)
		*b = batch{first: next, count: count, games: slices.Grow(b.games[:0], int(count)*len(s.Entrants)), guesses: b.guesses[:0]}
		if !yield(b) {
			return
		}
		next += count
	}
}

// pace sizes the coming batches by the time that one took. They grow by steps, since a few games may be quick by luck.
func (s *schedule) pace(b *batch, began time.Time) {
	s.fitting.Store(min(4*b.count, maxBatch, b.count*uint64(batchTime)/uint64(time.Since(began)+1)))
}
