// Package clicks finds how few clicks clear a board whose mines are known. An open, a flag and a chord each count as
// one click, only mines may be flagged, and any cell may be the first click.
//
// The order of the clicks does not matter, only which numbers are chorded. Call two chords linked if they are
// neighbours, or lie on the border of one opening, since then either opens the other's cell. A chain is a connected
// group of chords and openings, and one click on any of its cells sets all of it going. So a set of chords costs
//
//	the chords + the mines that they touch + the chains + the lone cells that no chord touches
//
// where a lone cell is a number that no opening reveals. With no chords, that is the board's 3BV. [Fewest] finds the
// cheapest set in three steps: it drops the chords that can never help (reduce.go), puts the rest in an order that
// sweeps across the board (order.go), and decides them one at a time by dynamic programming (sweep.go).
package clicks

import "github.com/sapper/sapper/engine"

// Result is the shortest way to clear a board that was found.
type Result struct {
	Actions    []engine.Action // the clicks, in an order in which they can be played
	Exact      bool            // it is proved that no way is shorter
	LowerBound int             // no way is shorter than this; if Exact, it is the number of actions
}

// Fewest returns the fewest clicks that clear a valid layout. Its work is bounded, and counted in steps and not in
// time, so the result is the same everywhere. On a board that is too wide or too tangled to finish, it returns the best
// way that it found, which is never longer than [ZiNi].
func Fewest(layout *engine.Layout) Result { return fewest(layout, maxComparisons) }

// Play returns the game in which the actions of a [Result] clear their layout. It is marked as played with the mines in view.
func Play(layout *engine.Layout, actions []engine.Action) *engine.Game {
	game := new(engine.Game)
	_ = game.Load(layout, engine.Safe) // it is valid, as for Fewest
	game.MarkMinesInView()
	for _, action := range actions {
		game.Do(action)
	}
	return game
}

func fewest(layout *engine.Layout, work int) Result {
	b := newBoard(layout)
	b.reduce()
	chosen, exact := b.choose(work)
	actions := b.play(chosen)
	if exact {
		return Result{actions, true, len(actions)}
	}
	if greedy := b.play(b.greedyChords()); len(greedy) < len(actions) {
		actions = greedy
	}
	bound := b.lowerBound()
	return Result{actions, bound == len(actions), bound}
}

// choose returns the cheapest set of chords that it finds, and whether none is cheaper.
func (b *board) choose(work int) (chosen []int, exact bool) {
	if order, fits := b.bestOrder(); fits {
		return b.sweep(order, work)
	}
	// The board is too wide for one sweep, so each strip is solved as if the others had no chords.
	// Nothing can be proved that way, so it is given only a part of the work.
	strips := b.strips()
	for _, strip := range strips {
		part, _ := b.sweep(strip, work/10/len(strips))
		chosen = append(chosen, part...)
	}
	return chosen, false
}
