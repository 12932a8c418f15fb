package deal

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/sapper/sapper/sim"
)

// aheadPerWorker bounds memory, and is how far the other workers can run ahead of a slow board.
const aheadPerWorker = 8

// eachPrepared calls visit for each game in order, with boards that have that game ready. No-guess boards are slow to
// make, so several workers make them ahead of time.
func eachPrepared(ctx context.Context, boards sim.Boards, games uint64, workers int, visit func(uint64, sim.Boards) error) error {
	next := func() (sim.Boards, error) { return boards, ctx.Err() }
	if boards.NoGuess {
		ahead, stop := context.WithCancel(ctx)
		defer stop()
		queue := make(chan chan prepared, aheadPerWorker*workers)
		go prepareAll(ahead, boards, games, workers, queue)
		next = func() (sim.Boards, error) {
			result, open := <-queue
			if !open {
				return boards, ctx.Err()
			}
			p := <-result
			return p.boards, p.err
		}
	}
	for index := range games {
		ready, err := next()
		if err != nil {
			return err
		}
		if err := visit(index, ready); err != nil {
			return err
		}
	}
	return nil
}

// prepared is the result of [sim.Boards.Prepare].
type prepared struct {
	boards sim.Boards
	err    error
}

// prepareAll queues a channel for each game in order, on which a worker then sends the result. It closes the queue
// early if ctx ends.
func prepareAll(ctx context.Context, boards sim.Boards, games uint64, workers int, queue chan<- chan prepared) {
	defer close(queue)
	var group errgroup.Group
	group.SetLimit(workers)
	for index := range games {
		result := make(chan prepared, 1)
		select {
		case queue <- result:
		case <-ctx.Done():
			return
		}
		group.Go(func() error {
			ready, err := boards.Prepare(ctx, index)
			result <- prepared{ready, err}
			return nil
		})
	}
}
