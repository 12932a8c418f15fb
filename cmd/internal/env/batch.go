package env

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/sapper/sapper/solver"
)

// batch is all the games, and the workers that share them.
type batch struct {
	*settings
	episodes []episode
	reply    []byte // the record of each episode, in order
	workers  []*worker
}

func newBatch(s *settings, spec solver.Spec, envs, workers int) *batch {
	length := recordLength(s.size, s.odds)
	b := &batch{settings: s, episodes: make([]episode, envs), reply: make([]byte, envs*length)}
	for i := range b.episodes {
		b.episodes[i].record = b.reply[i*length : (i+1)*length]
		b.episodes[i].game.SkipLog()
	}
	for range workers {
		b.workers = append(b.workers, newWorker(s, spec))
	}
	return b
}

// serve answers requests until the input ends. That happens when the client exits, however it does, so serve keeps
// reading while it works, and gives up a slow deal that nobody is waiting for.
func (b *batch) serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	requests := make(chan []byte)
	go func() {
		for {
			request := make([]byte, len(b.episodes)*orderLength)
			if _, err := io.ReadFull(in, request); err != nil {
				stop(err)
				return
			}
			select {
			case requests <- request:
			case <-ctx.Done():
				return
			}
		}
	}()
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case request := <-requests:
			err := b.answer(ctx, request)
			if err == nil {
				_, err = out.Write(b.reply)
			}
			if err != nil {
				stop(err)
			}
		}
	}
	if err := context.Cause(ctx); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// answer carries out the orders of one request. Each worker takes a run of the episodes.
func (b *batch) answer(ctx context.Context, request []byte) error {
	share := func(w int) error {
		for i := w * len(b.episodes) / len(b.workers); i < (w+1)*len(b.episodes)/len(b.workers); i++ {
			if err := b.workers[w].obey(ctx, &b.episodes[i], readOrder(request[i*orderLength:])); err != nil {
				return fmt.Errorf("environment %d: %w", i, err)
			}
		}
		return nil
	}
	var others errgroup.Group
	for w := 1; w < len(b.workers); w++ {
		others.Go(func() error { return share(w) })
	}
	return cmp.Or(share(0), others.Wait())
}
