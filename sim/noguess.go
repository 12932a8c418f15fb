package sim

import (
	"context"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/noguess"
)

// preparedBoard is a no-guess board that has been dealt already.
type preparedBoard struct {
	series noguess.Series
	index  uint64
	layout *engine.Layout
}

// Prepare does the slow part of dealing game number index, and returns the same boards with that game ready. Only a
// no-guess board has a slow part. Calling Prepare is optional, but without it [Boards.Setup] and [Boards.Play] deal
// such a board anew each time, and cannot be stopped while they do.
func (b Boards) Prepare(ctx context.Context, index uint64) (Boards, error) {
	if !b.NoGuess {
		return b, nil
	}
	ready, err := b.prepare(ctx, index)
	if err != nil {
		return b, b.gameError(index, err)
	}
	b.prepared = ready
	return b, nil
}

func (b Boards) prepare(ctx context.Context, index uint64) (*preparedBoard, error) {
	series := b.series()
	if b.prepared != nil && b.prepared.series == series && b.prepared.index == index {
		return b.prepared, nil
	}
	layout, err := noguess.Deal(ctx, series, index)
	if err != nil {
		return nil, err
	}
	return &preparedBoard{series, index, layout}, nil
}

// series describes no-guess boards, with their first click filled in.
func (b Boards) series() noguess.Series {
	start := noguess.DefaultStart(b.Size)
	if b.Start != nil {
		start = *b.Start
	}
	return noguess.Series{Size: b.Size, Rule: b.Rule, Start: start, Seed: b.Seed, Kind: b.NoGuessKind, Level: b.NoGuessLevel}
}
