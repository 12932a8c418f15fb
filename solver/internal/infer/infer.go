// Package infer is the one loop that proves cells. It applies the local rules, which are cheap, and when they
// stall it counts layouts, which finds whatever they missed. Each cell that counting proves may set the local rules
// going again.
package infer

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// Result says how a round of inference went.
type Result struct {
	Possible  bool // some layout fits the board, as far as could be told
	Estimated bool // some count was past the work limit, so a proof may have been missed
}

// Local applies the one-number and two-number rules until b.Proved holds a safe cell, or they can prove no more.
func Local(b *deduce.Board) {
	b.Singles()
	for len(b.Proved) == 0 && !b.Broken && b.Pair() {
		b.Singles()
	}
}

// Next proves just enough for a player to go on: it stops as soon as b.Proved holds a safe cell. The player opens
// those cells, empties b.Proved and calls Next again. If b.Proved stays empty, o holds the odds of the board, and
// either a guess is needed or no unknown cell is left.
func Next(b *deduce.Board, o *odds.Odds) Result {
	Local(b)
	return Count(b, o)
}

// Count is the rest of Next, for a caller that has just called Local itself.
func Count(b *deduce.Board, o *odds.Odds) Result { return prove(b, o, false) }

// Step is a small part of Next, for a caller that takes turns among several boards. It counts the layouts once, and reports
// whether that proved anything. If so, it goes on with Local. If not, o holds the odds.
func Step(b *deduce.Board, o *odds.Odds) (proved bool) {
	unknowns := b.Unknowns
	if !o.Solve(b) {
		return false
	}
	o.Settle()
	if b.Unknowns == unknowns {
		o.Weigh()
		return false
	}
	Local(b)
	return true
}

// All proves every cell that can be proved without opening any. Afterwards o holds the risk of each cell that is
// still unknown.
func All(b *deduce.Board, o *odds.Odds) Result {
	b.Propagate()
	return prove(b, o, true)
}

// prove goes on from where the local rules have stopped.
func prove(b *deduce.Board, o *odds.Odds, all bool) (result Result) {
	for {
		// Estimates are slow, and a second one seldom proves more, so All makes do with the first.
		enough := all && result.Estimated || !all && len(b.Proved) > 0
		if b.Broken || enough {
			result.Possible = !b.Broken
			if all && result.Possible {
				o.Weigh()
			}
			return result
		}
		result.Possible = o.Solve(b)
		result.Estimated = result.Estimated || result.Possible && !o.Exact
		if !result.Possible {
			return result
		}
		if !o.Settle() {
			o.Weigh()
			return result
		}
		if all {
			b.Propagate()
		} else {
			Local(b)
		}
	}
}
