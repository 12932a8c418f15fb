package clicks

import (
	"math"
	"math/bits"
)

// maxComparisons is the work that a board may take, counted in comparisons of two states. It is some seconds' worth.
const maxComparisons = 4_000_000_000

// stateLimit returns how many states a step may keep, given the work and the steps that are left. Pruning takes about
// the square of the states. Most steps have few, so one step may take many times its even share.
func stateLimit(work, steps int) int {
	const fewest, mostShares = 4, 16
	return max(fewest, int(math.Sqrt(float64(max(work, 0))*mostShares/float64(steps+4*mostShares))))
}

// maxChains is the most chains that a state can hold. One more is forgotten, which can only make the state look dearer.
const maxChains = 13

// state stands for all the ways to decide the candidates so far that look alike from the undecided ones.
type state struct {
	done    slots            // the mines that are flagged, and the lone cells that are opened
	reach   slots            // all that its chains reach
	cost    int32            // the clicks so far; a lone cell is paid for when it leaves the front unopened
	trail   int32            // the last chord chosen, as an index into sweep.trails
	chorded bool             // it has the chord of the latest step, which is not yet in its trail
	count   uint8            // of its chains
	chains  [maxChains]slots // for each chain that can still grow, the undecided cells that it reaches
}

// trail is one link in a list of chosen chords, which states share.
type trail struct{ chord, before int32 }

// sweep is the dynamic programme. Each candidate doubles the states, one with its chord and one without, and then the
// states that cannot lead to a cheaper set than some other are dropped.
type sweep struct {
	front       front
	states      []state
	spare       []state
	pruning     pruning
	trails      []trail
	comparisons int
	exact       bool
}

// sweep returns the cheapest set of chords among some candidates, and whether it is proved the cheapest.
func (b *board) sweep(order []int, work int) (chosen []int, exact bool) {
	s := sweep{front: front{board: b, uses: b.usesIn(order)}, states: []state{{}}, trails: []trail{{}}, exact: true}
	for i, at := range order {
		s.branch(s.front.enter(i, at))
		s.prune(stateLimit(work-s.comparisons, len(order)-i))
		for j := range s.states {
			if st := &s.states[j]; st.chorded {
				s.trails = append(s.trails, trail{int32(at), st.trail})
				st.trail = int32(len(s.trails) - 1)
			}
		}
	}
	for t := s.states[0].trail; t != 0; t = s.trails[t].before {
		chosen = append(chosen, int(s.trails[t].chord))
	}
	return chosen, s.exact
}

// branch replaces each state by its two successors.
func (s *sweep) branch(step step) {
	next := s.spare[:0]
	for i := range s.states {
		from := &s.states[i]
		for _, chorded := range []bool{false, true} {
			next = append(next, state{})
			if !s.advance(&next[len(next)-1], from, &step, chorded) {
				s.exact = false
			}
		}
	}
	s.states, s.spare = next, s.states
}

// advance works out one successor of a state. It returns false if it had to forget a chain.
func (s *sweep) advance(to, from *state, step *step, chorded bool) bool {
	to.done, to.cost, to.trail, to.chorded = from.done, from.cost, from.trail, chorded
	var joined slots
	fits := true
	keep := func(chain slots) {
		if chain = s.front.complete(chain); chain == 0 {
			return
		}
		if to.count == maxChains {
			fits = false
			return
		}
		to.chains[to.count], to.reach = chain, to.reach|chain
		to.count++
	}
	carry := func(chain slots) {
		if chorded && chain&step.touches != 0 {
			joined |= chain
			to.cost--
		} else {
			keep(chain)
		}
	}
	for _, chain := range from.chains[:from.count] {
		carry(chain)
	}
	for rest := step.newOpenings; rest != 0; rest &= rest - 1 {
		carry(rest & -rest)
	}
	if chorded {
		// The chord is one click and starts a chain, which is another. Each chain that it joined gave one back.
		to.cost += 2 + int32(bits.OnesCount64(step.mines&^to.done))
		to.done |= step.mines | step.lones
		keep(joined | step.reach)
	}
	to.cost += int32(bits.OnesCount64(step.leaving & s.front.lones &^ to.done))
	to.done &^= step.leaving
	return fits
}
