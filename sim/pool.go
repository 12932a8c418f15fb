package sim

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sapper/sapper/results"
)

const (
	// batchesPerWorker bounds memory. It is also how far the other workers can run ahead while one is in a slow game.
	batchesPerWorker = 64
	maxStock         = 4 * MaxWorkers
	// patience is how long a job that is cut short waits for the games in progress.
	patience = 100 * time.Millisecond
)

// batch is a stretch of games that one worker plays. A fixed stock of batches goes round:
//
//	free → claimed by a worker, and queued in board order → done → visited → free
type batch struct {
	first, count uint64
	games        []results.Game // a row of entrants for each board; short if the worker stopped early
	audit        results.Audit
	err          error // why it stopped
	done         chan struct{}
}

// pool hands out a job's games to its workers and puts their results back in order.
type pool struct {
	Job
	free, queue chan *batch

	claiming  sync.Mutex
	next, end uint64
}

func newPool(job Job) *pool {
	stock := min(job.Workers*batchesPerWorker, maxStock)
	p := &pool{
		Job: job, free: make(chan *batch, stock), queue: make(chan *batch, stock),
		next: job.First, end: job.First + job.Games,
	}
	room := int(p.share(maxBatch)) * len(job.Entrants)
	for range stock {
		p.free <- &batch{games: make([]results.Game, 0, room), done: make(chan struct{}, 1)}
	}
	return p
}

func (p *pool) run(parent context.Context, visit func([]results.Game) error) error {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	var group errgroup.Group
	workers := make([]*worker, p.Workers)
	for i := range workers {
		w := &worker{pool: p, table: table{boards: p.Boards}}
		workers[i] = w
		group.Go(func() error {
			if err := w.start(ctx); err != nil {
				cancel(err)
			}
			w.work(ctx)
			return w.close()
		})
	}

	err := p.deliver(ctx, visit)
	if err == nil {
		return cmp.Or(group.Wait(), context.Cause(ctx))
	}
	cancel(nil)
	for _, w := range workers {
		_ = w.close() // the first error is the one to report
	}
	if errors.Is(err, ErrStop) {
		return nil
	}
	return err
}

// claim returns a batch of up to want games, or nil when there are no more to play.
func (p *pool) claim(ctx context.Context, want uint64) *batch {
	var b *batch
	select {
	case b = <-p.free:
	case <-ctx.Done():
		return nil
	}
	p.claiming.Lock()
	defer p.claiming.Unlock()
	if p.next == p.end {
		p.free <- b
		return nil
	}
	b.first, b.count = p.next, p.share(want)
	b.games, b.audit, b.err = b.games[:0], results.Audit{}, nil
	p.next += b.count
	p.queue <- b
	return b
}

// share returns the size of the next batch. Batches shrink toward the end, so that the workers finish together.
func (p *pool) share(want uint64) uint64 {
	return max(1, min(want, (p.end-p.next)/uint64(2*p.Workers)))
}

// deliver visits the games in board order, until the end or the first gap.
func (p *pool) deliver(ctx context.Context, visit func([]results.Game) error) error {
	late, giveUp := context.WithCancel(context.Background())
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(patience, giveUp) })()

	for left := p.Games; left > 0; {
		b, ok := receive(ctx, p.queue)
		if ok {
			_, ok = receive(late, b.done)
		}
		if !ok {
			return context.Cause(ctx)
		}
		if p.Audit != nil {
			p.Audit.Merge(&b.audit)
		}
		for row := range slices.Chunk(b.games, len(p.Entrants)) {
			if err := visit(row); err != nil {
				return err
			}
		}
		if b.err != nil {
			return cmp.Or(context.Cause(ctx), b.err)
		}
		left -= b.count
		p.free <- b
	}
	return nil
}

// receive waits for a value until ctx ends. A value that is ready is taken even then.
func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value = <-from:
		return value, true
	case <-ctx.Done():
		if len(from) > 0 {
			return <-from, true
		}
		return value, false
	}
}
