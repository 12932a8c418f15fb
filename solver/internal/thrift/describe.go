package thrift

import "github.com/sapper/sapper/solver/internal/deduce"

// description is what the quick network reads of a move. The constants below are its indexes.
type description [features]float32

// What the move itself does.
const (
	isChord = iota
	chordPlanned

	// Sums over the flags that it places.
	flagsPlaced
	flagsPromise  // the promise of the best other chord that each serves
	flagsUnshared // the chance that no other chord will need each

	// Sums over the cells that it opens.
	cellsOpened
	worthOpened
	worthContested // their worth, times the promise of the best other chord that could open them
	worthUnshared  // their worth, times the chance that no other chord will open them
	chordsOpened   // the chance that they will be chorded
	chordsStarted  // and that no other chord will open them first
	zeroChance
	plainChance
	plainSaving    // the chance that they are plain, times what their chords would then save
	minesAround    // the settled mines that they touch
	unknownsAround // the unknown cells that they touch, of which their numbers may tell something
	doubtAround    // the variance of the mines among those
	doubtAlone     // and among those that no other waiting cell touches
	doubtBeside    // and among those that an open number touches too
	sureWorth      // the squares of their worth, which is greater where the worth is certain
	tellNothing    // those that touch no unknown cell

	chordsNearby // the first of the features of other chords
)

// A move changes the saving of every chord within two cells: it takes cells that they could have opened, and places flags
// that they need. Those chords are of five kinds, by how soon they can be made.
const (
	readyNumber = iota // an open number whose neighbours are all settled
	otherNumber
	openedNow  // a cell that the move opens
	provedSafe // a cell that is waiting
	unproved
	kinds
)

// What is said of each kind of chord.
const (
	promiseLost = iota
	promiseGained
	bestRival      // the greatest promise, before the move, of a chord that shares a cell to open with it
	bestAfter      // the greatest promise after the move
	plansSpoiled   // the worth that the move takes from the chords, each times the chance that it is made
	plansHelped    // likewise the flags that it gives them
	likeliestRival // the greatest such chance of a chord that shares a cell to open with it
	featuresOfKind
)

const features = chordsNearby + kinds*featuresOfKind

// patch holds a value for each cell of the 5x5 square around a move, row by row.
type patch [25]float32

const patchCentre = 12

// patchSteps leads from a place in a patch to its neighbours, in the order of a board's Steps.
var patchSteps = [8]int{-6, -5, -4, -1, 1, 4, 5, 6}

// add adds an amount to the neighbours of a place.
func (p *patch) add(place int, amount float32) {
	for _, step := range &patchSteps {
		p[place+step] += amount
	}
}

// bestAround returns the greatest value around a place.
func (p *patch) bestAround(place int) (best float32) {
	for _, step := range &patchSteps {
		if p[place+step] > best {
			best = p[place+step]
		}
	}
	return best
}

// effect is what a move does to the chords around it.
type effect struct {
	opens         [25]bool
	taken, given  patch // the worth that it takes from each chord, and the flags that it gives
	before, after patch // each chord's promise
}

func (p *Planner) describe(d *description, m move) {
	b := p.board
	// The cells that the move opens and flags are listed with their places in the patch.
	type placed struct{ cell, place int }
	opened, flags := make([]placed, 0, 8), make([]placed, 0, 8)
	if m.chord {
		d[isChord], d[chordPlanned] = 1, p.of[m.cell].planned
		for i, step := range &b.Steps {
			if n := (placed{m.cell + step, patchCentre + patchSteps[i]}); mayOpen(b.Tiles[n.cell]) {
				opened = append(opened, n)
			} else if b.Tiles[n.cell].IsMine() && !p.flagged[n.cell] {
				flags = append(flags, n)
			}
		}
	} else {
		opened = append(opened, placed{m.cell, patchCentre})
	}
	var e effect
	for _, n := range opened {
		e.opens[n.place] = true
		e.taken.add(n.place, p.of[n.cell].worth)
	}
	for _, n := range flags {
		e.given.add(n.place, 1)
	}
	p.describeChords(d, m, &e)

	unshared := func(cell int) float32 { return (1 - p.of[cell].covered) / (1 - d[chordPlanned]) }
	for _, n := range flags {
		d[flagsPlaced]++
		d[flagsPromise] += e.after.bestAround(n.place)
		d[flagsUnshared] += unshared(n.cell)
	}
	for _, n := range opened {
		p.describeOpened(d, n.cell, e.before.bestAround(n.place), unshared(n.cell))
	}
}

// describeChords adds what a move does to the other chords, and fills in their promise.
func (p *Planner) describeChords(d *description, m move, e *effect) {
	corner := p.board.Corner(m.cell, 2)
	for place := range e.opens {
		taken, given := e.taken[place], e.given[place]
		if taken == 0 && given == 0 && !e.opens[place] || m.chord && place == patchCentre {
			continue
		}
		cell := corner + place/5*p.board.Stride + place%5
		other := &p.of[cell]
		if !other.listed || other.risk == 1 {
			continue
		}
		before := float32((1 - other.risk) * promise(other.saving, other.doubt))
		after := float32((1 - other.risk) * promise(other.saving-taken+given, other.doubt))
		e.before[place], e.after[place] = before, after

		of := (*[featuresOfKind]float32)(d[chordsNearby+kindOf(p.board.Tiles[cell], e.opens[place])*featuresOfKind:])
		if after < before {
			of[promiseLost] += before - after
		} else {
			of[promiseGained] += after - before
		}
		raise(&of[bestAfter], after)
		of[plansSpoiled] += float32(other.planned * taken)
		of[plansHelped] += float32(other.planned * given)
		if taken > 0 {
			raise(&of[bestRival], before)
			raise(&of[likeliestRival], other.planned)
		}
	}
}

func raise(greatest *float32, value float32) {
	if value > *greatest {
		*greatest = value
	}
}

// describeOpened adds one cell that a move opens, given the promise of the best other chord that could open it, and the
// chance that none will.
func (p *Planner) describeOpened(d *description, cell int, contest, unshared float32) {
	t, own := p.board.Tiles[cell], &p.of[cell]
	d[cellsOpened]++
	d[worthOpened] += own.worth
	d[worthContested] += float32(own.worth * contest)
	d[worthUnshared] += float32(own.worth * unshared)
	d[sureWorth] += float32(own.worth * own.worth)
	d[chordsOpened] += own.planned
	d[chordsStarted] += float32(own.planned * unshared)
	d[zeroChance] += own.zero
	d[minesAround] += float32(float32(t.Flags()) / 4)
	d[unknownsAround] += float32(float32(t.Unknown().Len()) / 4)
	if t.Unknown() == 0 {
		d[tellNothing]++
		return
	}
	savingIfPlain := own.saving
	for ring := t.Unknown(); ring != 0; ring &= ring - 1 {
		n := p.board.Neighbour(cell, ring)
		risk := p.of[n].risk
		doubt := float32(risk * (1 - risk))
		d[doubtAround] += doubt
		if p.of[n].watchers == 1 {
			d[doubtAlone] += doubt
		}
		if float32(p.board.Tiles[n].Safe().Len()) > p.of[n].watchers {
			d[doubtBeside] += doubt
		}
		savingIfPlain += risk + risk // a cell to open in place of one to flag
	}
	d[plainChance] += own.plain
	d[plainSaving] += float32(own.plain * savingIfPlain)
}

func kindOf(t deduce.Tile, isOpened bool) int {
	switch {
	case isReady(t):
		return readyNumber
	case t.IsShown():
		return otherNumber
	case isOpened:
		return openedNow
	case t.IsSafe():
		return provedSafe
	}
	return unproved
}
