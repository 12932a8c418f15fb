package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// Start is a first click, and the chance of winning with best play from it.
type Start struct {
	Cell engine.Cell
	Win  float64
}

// Starts works out best play from each first click of an untouched board, leaving out mirror images, and returns
// the best first. It returns nil if any is out of reach, and under engine.XP, whose layouts are not equally likely.
func Starts(ctx context.Context, size engine.Size, rule engine.Rule, reach Reach) (starts []Start) {
	if rule == engine.XP || size.Cells() > odds.MaxListed+9 {
		return nil
	}
	var s Survey
	for c := range size.All() {
		if tactics.Mirrored(size, c) {
			continue
		}
		s.Board.Reset(size)
		s.Board.MarkSafe(s.Board.Index(c))
		for n := range size.Neighbours(c) {
			if rule == engine.Opening {
				s.Board.MarkSafe(s.Board.Index(n))
			}
		}
		if !s.settle() {
			continue // no room for an opening here
		}
		e := s.Search(ctx, reach)
		if e == nil {
			return nil
		}
		if rule == engine.None {
			e.Win *= float64(size.Cells()-size.Mines) / float64(size.Cells())
		}
		starts, reach.Work = append(starts, Start{c, e.Win}), e.workLeft
	}
	slices.SortStableFunc(starts, func(a, b Start) int { return cmp.Compare(b.Win, a.Win) })
	return starts
}
