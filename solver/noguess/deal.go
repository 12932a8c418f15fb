package noguess

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
)

// OddsNote is a sentence to show beside the odds of a board that is known to need no guess.
const OddsNote = "This board needs no guess. The odds do not use that fact: they assume an even deal."

// ErrNotFound means that [Deal] reached its limit on work. The error that wraps it says what would help.
var ErrNotFound = errors.New("found no board that needs no guess")

// Series is an endless, numbered series of boards that need no guess.
type Series struct {
	Size  engine.Size
	Rule  engine.Rule // engine.Opening, which is usual, or engine.Safe
	Start engine.Cell // the first click, from which the boards need no guess
	Seed  uint64
	Kind  Kind // if empty, KindFor(Size)
}

// Check reports why no board of the series can be dealt. Some series pass, and yet have no board that needs no guess.
func (s Series) Check() error {
	if s.Rule != engine.Opening && s.Rule != engine.Safe {
		return fmt.Errorf("no-guess boards take the first-click rule opening or safe, not %v", s.Rule)
	}
	if s.Kind != "" && s.Kind != Uniform && s.Kind != Repaired {
		return fmt.Errorf("%.40q is not a kind of no-guess board: choose %s or %s", s.Kind, Uniform, Repaired)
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
// is [ErrNotFound]. If ctx ends first, the error is that of ctx.
func Deal(ctx context.Context, series Series, index uint64) (*engine.Layout, error) {
	if err := series.Check(); err != nil {
		return nil, err
	}
	p := provers.Get().(*prover)
	defer provers.Put(p)
	stream := random.New(series.Seed, index)
	deal := dealRepaired
	if cmp.Or(series.Kind, KindFor(series.Size)) == Uniform {
		deal = dealUniform
	}
	layout, err := deal(ctx, p, series, &stream)
	if errors.Is(err, ErrUndecided) {
		err = fmt.Errorf("%w on %v: %w; try fewer mines or a smaller board", ErrNotFound, series.Size, err)
	}
	return layout, err
}

// The limits on work, in cells: checking a layout costs as much as the board has cells. A later release may raise
// them, since that only turns an error into a board.
const (
	uniformWork = 1 << 30
	repairWork  = 1 << 29
)

// maxTries returns how many layouts may be checked within a limit on work. Small boards all get the same number, or
// else a hopeless one would be tried for minutes.
func maxTries(work int, size engine.Size) int { return work / max(size.Cells(), 1024) }

// dealUniform is rejection sampling. Each deal is uniform among all layouts, so the first that passes is uniform among
// those that pass.
func dealUniform(ctx context.Context, p *prover, s Series, stream *random.Stream) (*engine.Layout, error) {
	tries := maxTries(uniformWork, s.Size)
	for range tries {
		cleared, err := p.playDeal(ctx, s, stream.Uint64())
		if err != nil {
			return nil, err
		}
		if cleared {
			return p.game.Layout(), nil
		}
	}
	return nil, fmt.Errorf("%w in %d deals of %v from %v: try fewer mines, another first click or the repaired kind",
		ErrNotFound, tries, s.Size, s.Start)
}
