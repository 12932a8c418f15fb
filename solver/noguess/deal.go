package noguess

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
)

// ErrNotFound means that [Deal] reached its limit on work. The error that wraps it says what would help.
var ErrNotFound = errors.New("found no board that needs no guess")

// Series is an endless, numbered series of boards that need no guess.
type Series struct {
	Size  engine.Size
	Rule  engine.Rule // engine.Opening, which is usual, or engine.Safe
	Start engine.Cell // the first click, from which the boards need no guess
	Seed  uint64
	Kind  Kind  // if empty, the kind that suits the size and the level
	Level Level // if not empty, every board has exactly this level
}

// Check reports why no board of the series can be dealt. Some series pass, and yet have no board that needs no guess.
func (s Series) Check() error {
	if s.Rule != engine.Opening && s.Rule != engine.Safe {
		return fmt.Errorf("no-guess boards take the first-click rule opening or safe, not %v", s.Rule)
	}
	if s.Kind != "" && s.Kind != Uniform && s.Kind != Repaired {
		return fmt.Errorf("%.40q is not a kind of no-guess board: choose %s or %s", s.Kind, Uniform, Repaired)
	}
	if s.Level != "" && !slices.Contains(levels, s.Level) {
		return fmt.Errorf("%.40q is not a level of no-guess board: choose one of %v", s.Level, levels)
	}
	return s.Size.CheckStart(s.Rule, s.Start)
}

// DefaultStart returns a first click for a caller who has none: the middle of the board, or the top left corner if the
// mines leave no room for an opening there. The answer is the same in every release.
func DefaultStart(size engine.Size) engine.Cell {
	middle := engine.Cell{X: (size.Width - 1) / 2, Y: (size.Height - 1) / 2}
	if size.CheckStart(engine.Opening, middle) != nil {
		return engine.Cell{}
	}
	return middle
}

// Deal returns board number index of a series, which it has played to the end from the first click by proofs alone.
// The board is a pure function of the series and the index, on every platform and in every release. Any number of
// goroutines may call Deal at once.
//
// There is no fallback to a board that needs a guess. Past a limit on work, which is some seconds' worth, the error
// is [ErrNotFound]; a hopeless search ends sooner. If ctx ends first, the error is that of ctx. To follow a
// slow deal, see [WithProgress].
func Deal(ctx context.Context, series Series, index uint64) (*engine.Layout, error) {
	if err := series.Check(); err != nil {
		return nil, err
	}
	p := provers.Get().(*prover)
	defer provers.Put(p)
	layout, err := newSearch(ctx, series, index, p).find(ctx)
	if errors.Is(err, ErrUndecided) {
		return nil, fmt.Errorf("%w on %v: %w; try fewer mines or a smaller board", ErrNotFound, series.Size, err)
	} else if err != nil {
		return nil, err
	}
	return layout, nil
}
