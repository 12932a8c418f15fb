package noguess

import (
	"context"
	"time"
)

// Progress says how far a slow [Deal] has come. Nobody can know how far it has yet to go.
type Progress struct {
	Index   uint64 // of the board in its series
	Kind    Kind   // if it is [Uniform], then the [Repaired] kind would be much quicker
	Layouts int    // that have been tried so far
}

// Most deals end long before the first report.
const (
	firstReport = 500 * time.Millisecond
	reportEvery = 100 * time.Millisecond
)

type progressKey struct{}

// WithProgress returns a context under which a [Deal] that lasts over half a second calls report, ten times a second
// and on its own goroutine. So the reports also reach a caller whose boards are dealt deep inside some other work.
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}
