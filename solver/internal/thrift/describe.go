package thrift

import "github.com/sapper/sapper/solver/internal/deduce"

// description is what the network reads of a move. The constants below are its indexes.
type description [features]float32

// What the move itself does. Each feature from cellsOpened on is a sum over the cells that it opens.
const (
	isChord = iota
	flagsPlaced
	flagsPromise // for each new flag, the promise of the best other chord that it serves
	flagsShared  // and the same for an open number's chord alone
	cellsOpened
	worthOpened
	zeroChance
	minesAround    // the settled mines that the cells touch
	unknownsAround // the unknown cells that they touch, of which their numbers may tell something
	doubtAround    // the variance of the mines among those
	tellNothing    // the cells that touch no unknown cell
	worthContested // the cells' worth, each times the promise of the best other chord that could open it
	worthStranded  // the cells' worth, each the less as more other chords could open it
	chordsNearby   // the first of the features of other chords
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
	bestRival // the greatest promise, before the move, of a chord that shares a cell to open with it
	bestAfter // the greatest promise after the move
	featuresOfKind
)

const features = chordsNearby + kinds*featuresOfKind

// patch holds a value for each cell of the 5x5 square around a move, row by row.
type patch [25]float32

const patchCentre = 12

// patchSteps leads from a place in a patch to its neighbours, in the order of a board's Steps.
var patchSteps = [8]int{-6, -5, -4, -1, 1, 4, 5, 6}

func (p *Planner) describe(m move) (d description) {
	b := p.board
	// The move's cells are listed by their places in the patch.
	opened, flags := make([]int, 0, 8), make([]int, 0, 8)
	if m.chord {
		d[isChord] = 1
		for i, step := range &b.Steps {
			if t := b.Tiles[m.cell+step]; mayOpen(t) {
				opened = append(opened, patchCentre+patchSteps[i])
			} else if t.IsMine() && !p.flagged[m.cell+step] {
				flags = append(flags, patchCentre+patchSteps[i])
			}
		}
	} else {
		opened = append(opened, patchCentre)
	}
	corner := b.Corner(m.cell, 2)
	cellAt := func(place int) int { return corner + place/5*b.Stride + place%5 }

	// Work out how the move changes each chord's saving.
	var taken, given, isOpened patch
	for _, place := range opened {
		isOpened[place] = 1
		worth := p.worth(cellAt(place))
		for _, step := range patchSteps {
			taken[place+step] += worth
		}
	}
	for _, place := range flags {
		for _, step := range patchSteps {
			given[place+step]++
		}
	}
	var before, after, afterIfOpen patch
	for place := range before {
		cell := cellAt(place)
		t := b.Tiles[cell]
		untouched := taken[place] == 0 && given[place] == 0 && isOpened[place] == 0
		if untouched || !t.IsSafe() && !t.IsUnknown() || m.chord && place == patchCentre {
			continue
		}
		saving, safety := p.saving(cell), 1-p.risk(cell)
		before[place] = float32(safety * promise(saving))
		after[place] = float32(safety * promise(saving-taken[place]+given[place]))
		if t.IsShown() {
			afterIfOpen[place] = after[place]
		}
		of := d[chordsNearby+kindOf(t, isOpened[place] > 0)*featuresOfKind:]
		of[promiseLost] += max(0, before[place]-after[place])
		of[promiseGained] += max(0, after[place]-before[place])
		of[bestAfter] = max(of[bestAfter], after[place])
		if taken[place] > 0 {
			of[bestRival] = max(of[bestRival], before[place])
		}
	}

	for _, place := range flags {
		best, _ := after.around(place)
		bestOpen, _ := afterIfOpen.around(place)
		d[flagsPlaced]++
		d[flagsPromise] += best
		d[flagsShared] += bestOpen
	}
	for _, place := range opened {
		best, all := before.around(place)
		p.describeOpened(&d, cellAt(place), best, all)
	}
	return d
}

// describeOpened adds one cell that a move opens, given the best and the total promise of the other chords that could.
func (p *Planner) describeOpened(d *description, cell int, best, all float32) {
	t, worth := p.board.Tiles[cell], p.worth(cell)
	d[cellsOpened]++
	d[worthOpened] += worth
	d[zeroChance] += p.zero(cell)
	d[minesAround] += float32(float32(t.Flags()) / 4)
	d[unknownsAround] += float32(float32(t.Unknown().Len()) / 4)
	if t.Unknown() == 0 {
		d[tellNothing]++
	}
	for _, step := range &p.board.Steps {
		risk := p.risk(cell + step)
		d[doubtAround] += float32(risk * (1 - risk))
	}
	d[worthContested] += float32(worth * best)
	d[worthStranded] += worth / (1 + all)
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

// around returns the greatest value around a place, and their sum.
func (p *patch) around(place int) (best, sum float32) {
	for _, step := range patchSteps {
		best, sum = max(best, p[place+step]), sum+p[place+step]
	}
	return best, sum
}
