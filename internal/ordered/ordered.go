// Package ordered works through a stream on many cores, and hands over the results in the order of the stream.
package ordered

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"time"
)

// MaxWorkers is the most workers that a user may ask for.
const MaxWorkers = 1024

// aheadPerWorker bounds memory, and is how far the other workers can get ahead of a slow input.
const aheadPerWorker = 32

// Worker turns inputs into outputs, one at a time. If it also has a method Close(), that is called at the end.
type Worker[In, Out any] interface {
	Do(ctx context.Context, in In) (Out, error)
}

// Func returns a maker of workers that keep nothing of their own, and only call do.
func Func[In, Out any](do funcWorker[In, Out]) func() funcWorker[In, Out] {
	return func() funcWorker[In, Out] { return do }
}

type funcWorker[In, Out any] func(context.Context, In) (Out, error)

func (do funcWorker[In, Out]) Do(ctx context.Context, in In) (Out, error) { return do(ctx, in) }

// Range yields the numbers from first up to end, without end itself.
func Range[N int | uint64](first, end N) iter.Seq[N] {
	return func(yield func(N) bool) {
		for n := first; n < end && yield(n); n++ {
		}
	}
}

// Await does work that cannot be stopped on a goroutine of its own. If ctx ends, it waits only for the time of its
// patience, and then leaves the work behind.
func Await[Out any](ctx context.Context, patience time.Duration, work func() (Out, error)) (none Out, _ error) {
	var out Out
	done := make(chan error, 1)
	go func() {
		var err error
		out, err = work()
		done <- err
	}()
	if err, finished := receive(ctx, done); finished {
		return out, err
	}
	select {
	case err := <-done:
		return out, err
	case <-time.After(patience):
		return none, ctx.Err()
	}
}

type task[In, Out any] struct {
	in   In
	out  Out
	err  error
	done chan struct{}
}

// Map gives each input to one of some workers, or of one for each CPU if their number is 0. It calls visit with each
// output as soon as all the earlier ones have been visited, on the caller's goroutine. So it suits a program that
// sends one input and waits for the answer.
//
// Map ends at the first error in the order of the stream, or when ctx does. It waits for the workers, which should
// return soon after their context ends, but not for an input that is still being read. If ctx ends, it still visits
// the outputs that were finished without a gap before them.
func Map[In, Out any, W Worker[In, Out]](
	ctx context.Context, inputs iter.Seq[In], workers int, newWorker func() W, visit func(Out) error,
) error {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	toDo, toVisit := make(chan *task[In, Out], workers*aheadPerWorker), make(chan *task[In, Out], workers*aheadPerWorker)
	go func() {
		defer close(toDo)
		defer close(toVisit)
		for in := range inputs {
			t := &task[In, Out]{in: in, done: make(chan struct{}, 1)}
			if !send(ctx, toVisit, t) || !send(ctx, toDo, t) {
				return
			}
		}
	}()

	var group sync.WaitGroup
	defer group.Wait()
	for range workers {
		group.Go(func() {
			worker := newWorker()
			if closer, ok := any(worker).(interface{ Close() }); ok {
				defer closer.Close()
			}
			for {
				t, more := receive(ctx, toDo)
				if !more || ctx.Err() != nil {
					return
				}
				t.out, t.err = worker.Do(ctx, t.in)
				t.done <- struct{}{}
			}
		})
	}

	for {
		t, more := receive(ctx, toVisit)
		if !more {
			return ctx.Err()
		}
		if _, done := receive(ctx, t.done); !done {
			group.Wait()
			if len(t.done) == 0 {
				return ctx.Err()
			}
		}
		err := t.err
		if err == nil {
			err = visit(t.out)
		}
		if err != nil {
			cancel()
			return err
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) (sent bool) {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// receive waits for a value until the channel is closed or ctx ends. A value that is ready is taken even then.
func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
		select {
		case value, ok = <-from:
		default:
		}
	}
	return value, ok
}
