package deal

import (
	"context"

	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/sim"
)

// eachPrepared calls visit for each game in order, with boards that have that game ready. No-guess boards are slow to
// make, so several workers make them ahead of time.
func eachPrepared(ctx context.Context, boards sim.Boards, games uint64, workers int, visit func(uint64, sim.Boards) error) error {
	indexes := func(yield func(uint64) bool) {
		for index := range games {
			if ctx.Err() != nil || !yield(index) {
				return
			}
		}
	}
	if boards.NoGuess {
		newWorker := func() preparer { return preparer{boards} }
		return ordered.Map(ctx, indexes, workers, newWorker, func(p prepared) error { return visit(p.index, p.boards) })
	}
	for index := range indexes {
		if err := visit(index, boards); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// preparer is a worker that gets games ready.
type preparer struct{ boards sim.Boards }

// prepared is a game's number, with boards that have it ready.
type prepared struct {
	index  uint64
	boards sim.Boards
}

// Do implements [ordered.Worker].
func (p preparer) Do(ctx context.Context, index uint64) (prepared, error) {
	ready, err := p.boards.Prepare(ctx, index)
	return prepared{index, ready}, err
}
