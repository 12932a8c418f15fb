package analysis

import (
	"context"
	"math"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// An analysis searches much further than its solver does in play.
const (
	moreLayouts = 100
	mostLayouts = 4_000_000
	moreWork    = 100
	leastWork   = 50_000_000
)

// A search within these limits takes about a hundredth of a second.
const quickLayouts, quickWork = 10_000, 500_000

// limits returns the limits of the adviser's searches.
func (a *Adviser) limits() tactics.Limits {
	play := a.Chooser.Limits()
	if !a.Exact() {
		return tactics.Limits{} // what is best under an assumption need not be best
	}
	if a.AsInPlay {
		return play
	}
	scaled := func(limit, most float64) int { return int(min(a.effort*limit, most)) }
	return tactics.Limits{
		Layouts: min(scaled(moreLayouts*float64(play.Layouts), mostLayouts), a.layoutLimit()),
		Work:    scaled(max(leastWork, moreWork*float64(play.Work)), math.MaxInt/2),
	}
}

// limitsBesideSafeCells returns the limits of the search in a position that has a safe cell. The search cannot change
// the advice there, and only adds the chance of winning. So it may not hold up the answer, unless the caller has
// asked for more than the move.
func (a *Adviser) limitsBesideSafeCells() tactics.Limits {
	limits := a.limits()
	if a.effort <= 1 && a.Rollouts.Games == 0 && len(a.Asked) == 0 {
		limits = tactics.Limits{Layouts: min(limits.Layouts, quickLayouts), Work: min(limits.Work, quickWork)}
	}
	return limits
}

// choice is a solver's move and its grounds.
type choice struct {
	cell   engine.Cell
	why    guess.Why
	ranked []engine.Cell // the guesses that it scored, best first
	scores []float64
	played bool // the solver makes this move in a game, so it comes first even if a search finds a better one
	random bool
}

// choose returns the solver's move in a position that has an open cell, and a cell left to open.
func (a *Adviser) choose(ctx context.Context) choice {
	var d guess.Decision
	switch {
	case a.bestPlay != nil:
		d = guess.Decision{Cell: a.bestPlay.Guess(&a.State), Why: guess.Solved}
	case !a.Odds.Exact || !a.position.TotalKnown():
		d = guess.Decision{Cell: a.index(a.safest(1)[0]), Why: guess.Safest}
	default:
		a.Chooser.StopWhen(func() bool { return ctx.Err() != nil })
		defer a.Chooser.StopWhen(nil)
		d = a.Chooser.Choose(&a.Board, &a.Odds)
	}
	return a.choiceOf(d)
}

func (a *Adviser) choiceOf(d guess.Decision) choice {
	own := choice{cell: a.cell(d.Cell), why: d.Why}
	for _, c := range d.Candidates {
		score := float64(c.Score)
		if !(score > 0) {
			score = -1 // a dead cell that was passed over
		}
		own.ranked, own.scores = append(own.ranked, a.cell(c.Cell)), append(own.scores, score)
	}
	return own
}
