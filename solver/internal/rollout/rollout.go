// Package rollout estimates the chance of winning after a guess, by playing the game out many times.
//
// A rollout draws a layout that fits the position, and plays on it to the end. It is given nothing but the position,
// from which its random numbers are seeded too, so it sees nothing hidden and repeats exactly.
//
// Two things make few rollouts go far. Rival guesses are played on the same layouts, so that most luck cancels in their
// difference. And the player never dies: each guess is made safe by dealing the mines again, and the rollout scores the
// product of its guesses' safeties. That has the same mean as scoring 1 for a win and 0 for a loss, and far less noise.
package rollout

import (
	"slices"

	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
)

// Quick returns settings that play about five times as fast as the strongest, and nearly as well. They suit a
// comparison of guesses, for which more rollouts are worth more than better ones. The model may be nil.
func Quick(m *guess.Model) guess.Settings {
	return guess.Settings{
		Forced: true, Sealed: true, Dead: true, Influence: true, Layouts: 64, Work: 1 << 30,
		Model: m, Candidates: 3, Margin: 0.15, Shortlist: 8, Gap: 0.01, Hasty: true,
	}
}

// Player plays rollouts. Set its Chooser's settings before the first use, and leave them so.
type Player struct {
	Chooser guess.Chooser
	Stop    func() bool // if it is set and returns true, Play ends at the next guess, and its results mean nothing

	root     *deduce.Board
	rootOdds *odds.Odds
	seed     uint64

	drawn, world World // the layout as it was drawn, and the game being played on it
	odds         odds.Odds
	decisions    []decision // a cache, since rollouts from one position often meet the same later ones
	met          []meeting  // the guesses of every game so far on this layout
}

// decision is the Chooser's answer in a position.
type decision struct {
	position  uint64 // its hash
	cell      int32
	solved    bool
	winChance float64
}

const cachedDecisions = 1 << 12

// meeting is a guess that a game came to. Games that start with rival guesses often come to the same one, and share the
// rest of their result.
type meeting struct {
	world uint64  // the hash of the position and its hidden mines
	value float64 // the guess's safety at first, and once the game has ended, the result from here on
}

// Begin sets the position that later rollouts start from. The odds must be the board's and exact, and both must stay
// as they are meanwhile. Their limit on work holds for the rollouts too.
func (p *Player) Begin(b *deduce.Board, o *odds.Odds) {
	p.root, p.rootOdds, p.seed, p.odds.Limit = b, o, b.Hash(), o.Limit
	if p.decisions == nil {
		p.decisions = make([]decision, cachedDecisions)
	}
	clear(p.decisions) // so that no result depends on earlier positions
}

// Play draws the position's layout with the given index, and plays one game on it from each of some hidden cells. It
// sets each result, whose mean over many layouts is the chance of winning by opening that cell.
func (p *Player) Play(index int, cells []int, results []float64) {
	stream := random.New(p.seed, uint64(index))
	p.drawn.Draw(p.root, p.rootOdds, &stream)
	p.met = p.met[:0]
	for i, cell := range cells {
		t, safety := p.root.Tiles[cell], 1.0
		if t.IsUnknown() {
			safety -= p.rootOdds.Risk(cell)
		}
		if t.IsMine() || safety == 0 {
			results[i] = 0
			continue
		}
		p.world.copyFrom(&p.drawn)
		if t.IsUnknown() { // a cell that is proved safe is opened with all the others
			p.world.Guess(p.rootOdds, cell)
		}
		results[i] = safety * p.finish()
	}
}

// finish plays the world to its end, or to a point from which the result is known.
func (p *Player) finish() float64 {
	w, o := &p.world, &p.odds
	earlier, result := len(p.met), 1.0
	for (p.Stop == nil || !p.Stop()) && w.Advance(o) {
		position := w.positionHash()
		key := position ^ w.movedHash()
		if i := slices.IndexFunc(p.met[:earlier], func(m meeting) bool { return m.world == key }); i >= 0 {
			result = p.met[i].value
			break
		}
		d := p.decide(position)
		if d.solved {
			result = d.winChance
			break
		}
		cell := int(d.cell)
		if o.Exact {
			p.met = append(p.met, meeting{key, 1 - o.Risk(cell)})
			w.Guess(o, cell)
			continue
		}
		// Estimated odds can neither score a guess nor deal the mines again, so this guess takes its chance.
		if w.mined[cell] {
			result = 0
			break
		}
		w.open(cell)
	}
	for i := len(p.met) - 1; i >= earlier; i-- {
		result *= p.met[i].value
		p.met[i].value = result
	}
	return result
}

func (p *Player) decide(position uint64) *decision {
	cached := &p.decisions[position%cachedDecisions]
	if cached.position != position {
		d := p.Chooser.Choose(&p.world.Board, &p.odds)
		*cached = decision{position, int32(d.Cell), d.Why == guess.Solved, d.WinChance}
	}
	return cached
}
