package noguess

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
)

// The limits on work, in cells: checking a layout costs as much as the board has cells. A later release may raise
// them, since that only turns an error into a board.
const (
	uniformWork = 1 << 30
	repairWork  = 1 << 29
)

// search is the work of finding one board of a series.
type search struct {
	Series
	prover *prover
	stream random.Stream
	limit  int // of layouts, for dealing again or for one repair

	progress Progress
	report   func(Progress) // nil if nobody listens
	due      time.Time      // of the next report
}

func newSearch(ctx context.Context, series Series, index uint64, p *prover) *search {
	s := &search{Series: series, prover: p, stream: random.New(series.Seed, index)}
	s.Kind = series.ChosenKind()
	work := repairWork
	if s.Kind == Uniform {
		work = uniformWork
	}
	s.limit = work / max(s.Size.Cells(), 1024) // without the floor, a tiny board would be tried for minutes
	s.progress = Progress{Index: index, Kind: s.Kind}
	if s.report, _ = ctx.Value(progressKey{}).(func(Progress)); s.report != nil {
		s.due = time.Now().Add(firstReport)
	}
	return s
}

func (s *search) find(ctx context.Context) (*engine.Layout, error) {
	if s.Kind == Uniform {
		return s.dealAgain(ctx)
	}
	if isPastRepair(s.Size) {
		return nil, fmt.Errorf("%w on %v, which is too large for so many mines: try fewer mines or a smaller board", ErrNotFound, s.Size)
	}
	// A repair ends at the series' level or below it, so it may take several to meet that level.
	for s.progress.Layouts < s.limit {
		layout, err := s.dealRepaired(ctx)
		if err != nil {
			return nil, err
		}
		if fits, err := s.hasLevel(ctx, layout); fits || err != nil {
			return layout, err
		}
	}
	return nil, s.notFound("repairs", "another level or more mines")
}

// dealAgain is rejection sampling. Each deal is uniform among all layouts, so the first that passes is uniform among
// those that pass.
func (s *search) dealAgain(ctx context.Context) (*engine.Layout, error) {
	var safeLeft []int // by each of the first deals
	for deals := 1; deals <= s.limit; deals++ {
		if err := s.prover.game.Deal(s.Size, s.Rule, s.stream.Uint64(), 0); err != nil {
			return nil, err
		}
		fits, err := s.tryForLevel(ctx)
		if fits || err != nil {
			return s.prover.game.Layout(), err
		}
		if deals <= s.limit/16 {
			safeLeft = append(safeLeft, s.prover.safeLeft())
		}
		if deals == s.limit/16 && isFarOff(safeLeft) {
			break
		}
	}
	if slices.Contains(safeLeft, 0) { // some were cleared, but too easily
		return nil, s.notFound("deals", "another level or more mines")
	}
	return nil, s.notFound("deals", "fewer mines, another first click or the repaired kind")
}

// hasLevel reports whether a layout that needs no guess has the level that the series asks for, if it asks for one.
func (s *search) hasLevel(ctx context.Context, layout *engine.Layout) (bool, error) {
	if s.Level == "" {
		return true, nil
	}
	if err := s.prover.game.Load(layout, engine.None); err != nil {
		return false, err
	}
	return s.tryForLevel(ctx)
}

// tryForLevel is try for a board that must have the series' very level, and not an easier one.
func (s *search) tryForLevel(ctx context.Context) (fits bool, err error) {
	if s.Level == "" {
		return s.try(ctx)
	}
	s.begin()
	level, err := s.prover.rate(ctx, s.Level)
	return level == s.Level, err
}

// try plays the prover's untouched game, with no proof that is harder than the series allows.
func (s *search) try(ctx context.Context) (cleared bool, err error) {
	s.begin()
	return s.prover.playOn(ctx, cmp.Or(s.Level, MineTotal))
}

// begin makes the first click on one more layout, and reports the progress if that is due.
func (s *search) begin() {
	s.progress.Layouts++
	if s.report != nil && time.Until(s.due) < 0 {
		s.report(s.progress)
		s.due = time.Now().Add(reportEvery)
	}
	s.prover.begin(s.Start)
}

func (s *search) notFound(tries, advice string) error {
	level := ""
	if s.Level != "" {
		level = fmt.Sprintf(" at the level %s", s.Level)
	}
	return fmt.Errorf("%w%s in %d %s of %v from %v: try %s", ErrNotFound, level, s.progress.Layouts, tries, s.Size, s.Start, advice)
}
