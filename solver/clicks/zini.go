package clicks

import "github.com/sapper/sapper/engine"

// ZiNi returns the greedy estimate of the fewest clicks that players know by that name, after its inventors Elmar
// Zimmermann and Christoph Nikolaus. The layout must be valid.
func ZiNi(layout *engine.Layout) int { return len(newBoard(layout).playGreedily().actions) }

// playGreedily plays by ZiNi's rule. A number's premium is the clicks that chording it would save. The number with the
// highest premium is chorded, so long as that is not negative, and otherwise one unit of 3BV is opened. Ties go to the
// first cell, column by column, as in the original program.
func (b *board) playGreedily() *player {
	p, size := b.newPlayer(), b.layout.Size
	ranks := newTournament(size.Cells())
	rate := func(at int) {
		if c := b.cell(at); b.roles[at] >= border {
			ranks.set(c.X*size.Height+c.Y, p.premium(at))
		}
	}
	cellAt := func(place int) int { return b.index(engine.Cell{X: place / size.Height, Y: place % size.Height}) }
	for at := range b.roles {
		rate(at)
	}
	for unopened := 0; p.game.State() == engine.Playing; p.changed = p.changed[:0] {
		if place, premium := ranks.best(); premium >= 0 {
			p.open(cellAt(place))
			p.chord(cellAt(place))
		} else {
			for at := cellAt(unopened); b.roles[at] != zero && b.roles[at] != lone || !p.isHidden(at); at = cellAt(unopened) {
				unopened++
			}
			p.open(cellAt(unopened))
		}
		for _, at := range p.changed {
			rate(at)
			for _, n := range b.around(at) {
				rate(n)
			}
		}
	}
	return p
}

// premium is the 3BV that a chord on a number would open, less the clicks that it would take.
func (p *player) premium(at int) int {
	premium := -1
	if p.isHidden(at) {
		premium--
	}
	for _, unit := range p.units(make([]int, 0, 9), at) {
		if p.isHidden(unit) {
			premium++
		}
	}
	for _, n := range p.around(at) {
		if p.roles[n] == mine && p.isHidden(n) {
			premium--
		}
	}
	return premium
}

// tournament keeps the highest of many changing scores. It is a binary tree in an array, with the scores as its leaves
// and the higher of two children in each parent.
type tournament []int8

func newTournament(places int) tournament {
	leaves := 1
	for leaves < places {
		leaves *= 2
	}
	t := make(tournament, 2*leaves)
	for i := range t {
		t[i] = -1
	}
	return t
}

func (t tournament) set(place, score int) {
	node := len(t)/2 + place
	for t[node] = int8(score); node > 1; node /= 2 {
		t[node/2] = max(t[node], t[node^1])
	}
}

// best returns the highest score, and the first place that has it.
func (t tournament) best() (place, score int) {
	node := 1
	for node < len(t)/2 {
		node *= 2
		if t[node] < t[node+1] {
			node++
		}
	}
	return node - len(t)/2, int(t[1])
}

// greedyChords returns the numbers that ZiNi chords.
func (b *board) greedyChords() (chords []int) {
	for _, action := range b.playGreedily().actions {
		if action.Kind == engine.Chord {
			chords = append(chords, b.index(action.Cell))
		}
	}
	return chords
}
