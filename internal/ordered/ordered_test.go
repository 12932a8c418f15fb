package ordered

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
)

// doubler takes longer over some inputs than others, and fails on those from failFrom up.
type doubler struct {
	failFrom int
	closed   *atomic.Int32
}

var errTooLarge = errors.New("too large")

func (d doubler) Do(_ context.Context, n int) (int, error) {
	for range n % 7 {
		runtime.Gosched()
	}
	if n >= d.failFrom {
		return 0, errTooLarge
	}
	return 2 * n, nil
}

func (d doubler) Close() { d.closed.Add(1) }

func TestAnEndlessStreamIsVisitedInOrderUpToItsFirstError(t *testing.T) {
	const workers = 5
	var read, closed atomic.Int32
	endless := func(yield func(int) bool) {
		for n := 0; yield(n); n++ {
			read.Add(1)
		}
	}
	visited := 0
	err := Map(t.Context(), endless, workers, func() doubler { return doubler{1000, &closed} }, func(out int) error {
		if ahead := int(read.Load()) - visited; out != 2*visited || ahead > workers*aheadPerWorker+2 {
			t.Fatalf("output %d is %d, with %d inputs read ahead", visited, out, ahead)
		}
		visited++
		return nil
	})
	if err != errTooLarge || visited != 1000 || closed.Load() != workers {
		t.Errorf("got %v after %d outputs, with %d workers closed", err, visited, closed.Load())
	}
}

func TestAnInputThatNeverComesHoldsNothingUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stalled := func(yield func(int) bool) {
		yield(1)
		<-t.Context().Done()
	}
	err := Map(ctx, stalled, 0, func() doubler { return doubler{9, new(atomic.Int32)} }, func(int) error {
		cancel()
		return nil
	})
	if err != context.Canceled {
		t.Errorf("got %v", err)
	}
}
