package analysis

import (
	"context"
	"fmt"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver/internal/proof"
)

// Conflict says why Solve found no layout: some numbers contradict each other, or else the mine total does not
// fit them.
func (s *Survey) Conflict(ctx context.Context) (conflict proof.Proof, mineCount bool) {
	conflict, fitting, outcome := proof.New(s.position).Conflict(s.scaled(conflictWork))
	if outcome == proof.Refuted {
		return conflict, false
	}
	if !s.position.TotalKnown() {
		return proof.Proof{Reason: "no layout fits the numbers, and the conflict is too large to name"}, false
	}
	total, flags, hidden := s.position.Size.Mines, count(s.position, engine.Flagged), count(s.position, engine.Hidden)
	switch {
	case flags > total:
		conflict.Reason = fmt.Sprintf("the mine count is %d, but the board has %s", total, text.Counted(flags, "flag"))
	case flags+hidden < total:
		conflict.Reason = fmt.Sprintf("the mine count is %d, but the board has room for only %d", total, flags+hidden)
	case outcome == proof.Unsettled:
		conflict.Reason = "no layout fits the numbers and the mine count, and the conflict is too large to name"
	default:
		conflict.Reason = fmt.Sprintf("the numbers agree, but not with a mine count of %d; a count of %d would fit",
			total, s.nearerTotal(ctx, flags+fitting))
	}
	return conflict, true
}

// nearerTotal moves a mine total that fits towards the position's own, by bisection.
func (s *Survey) nearerTotal(ctx context.Context, fitting int) int {
	other := *s.position
	for wrong := other.Size.Mines; max(wrong-fitting, fitting-wrong) > 1 && ctx.Err() == nil; {
		other.Size.Mines = (wrong + fitting) / 2
		s.Board.Load(&other, true)
		switch {
		case !s.settle():
			wrong = other.Size.Mines
		case s.Odds.Exact:
			fitting = other.Size.Mines
		default:
			return fitting
		}
	}
	return fitting
}

func count(position *engine.Position, kind engine.Square) (n int) {
	for _, square := range position.Squares {
		if square == kind {
			n++
		}
	}
	return n
}
