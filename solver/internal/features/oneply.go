package features

import (
	"math/bits"
	"slices"

	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// after describes the position after a guess has shown one number. It is indexed by the outcome features.
type after [outcomeCount]float32

// outcomes is a set of the numbers that a guess may show. Bit n stands for n mines among its unknown neighbours.
type outcomes uint8

func (o outcomes) first() int { return bits.TrailingZeros8(uint8(o)) & (odds.Outcomes - 1) }

// Outcomes less likely than rareOutcome are left out. A trial's risk above surelyMined stands for 1.
const (
	rareOutcome = 0.001
	surelyMined = 0.99999

	surelyOneNumber = 1 - 1e-6
)

// interiorCharge is about what each neighbour that no number touches adds to the cost of a guess.
const interiorCharge = 0.012

// onePly is the scratch memory for looking one guess ahead.
type onePly struct {
	trial   odds.Trial
	likely  outcomes
	afters  [odds.Outcomes]after
	tallies [odds.Outcomes]tally
	boxes   []boxOutcomes

	liveCells []int // for each box of the trial, how many of its cells are not dead
}

// boxOutcomes says in which outcomes a box of the trial is proved safe, and in which it is still in doubt.
type boxOutcomes struct{ clear, open outcomes }

// tally gathers one outcome's totals over the boxes.
type tally struct {
	safest        twoLeast
	inRegion      float32 // the least risk in the guess's region
	nearby        float32 // and within two cells of the guess
	clears, found float32
	liveClears    float32
	cheapest      twoLeast // risks in the region, with a charge for untouched neighbours
	best          float32  // the least of those, with a credit for influence
	shut          float32  // the chance of no breakout
	quiet         float32  // the chance that no cleared cell settles all its neighbours
}

// OnePly looks one guess ahead from a cell, and sets the features that this gives. It reports false if the cell
// has no unknown neighbour, or if its part of the frontier is too tangled.
func (d *Describer) OnePly(cell int, x *Vector) bool {
	clear(x[:risk])
	clear(x[patch:])
	if !d.lookAhead(cell, x) {
		return false
	}
	seen := d.chanceOf(d.likely)
	for rest := d.likely; rest != 0; rest &= rest - 1 {
		chance := d.trial.Chances[rest.first()]
		x[likeliest] = max(x[likeliest], chance)
		chance /= seen
		for i, value := range &d.afters[rest.first()] {
			x[i] += float32(chance * value)
		}
	}
	s := &d.facts[cell]
	x[formula], x[risk] = formulaOf(s, x[nextRisk], x[secondRisk], x[progress]), s.risk
	return true
}

// openTrial works out the odds after each outcome of a guess, and reports whether it could.
func (d *Describer) openTrial(cell int) bool {
	t := &d.trial
	if d.board.Tiles[cell].Unknown() == 0 || !t.Open(d.odds, cell) {
		return false
	}
	d.likely = 0
	for n, chance := range t.Chances {
		if chance >= rareOutcome {
			d.likely |= 1 << n
		}
	}
	return true
}

// chanceOf returns the chance that the guess being tried shows one of some numbers.
func (d *Describer) chanceOf(set outcomes) (chance float32) {
	for ; set != 0; set &= set - 1 {
		chance += d.trial.Chances[set.first()]
	}
	return chance
}

// lookAhead describes the position after each likely outcome of a guess, and reports whether it could.
func (d *Describer) lookAhead(cell int, x *Vector) bool {
	if !d.openTrial(cell) {
		return false
	}
	t := &d.trial
	d.startOutcomes(cell)
	d.tallyBoxes(cell)
	d.tallyClears(cell)
	if d.Shapes {
		d.tallyPairs(cell)
		d.describePatch(cell, x)
	}
	boxes := t.Boxes()
	for i := range boxes {
		for _, other := range t.Cells(&boxes[i]) {
			d.facts[other].trialBox = 0
		}
	}
	for rest := d.likely; rest != 0; rest &= rest - 1 {
		d.finishOutcome(cell, rest.first())
	}
	return true
}

// startOutcomes accounts for the interior and for the components that the guess leaves alone.
func (d *Describer) startOutcomes(cell int) {
	t, home := &d.trial, d.facts[cell].region
	none := twoLeast{worstGuess, worstGuess}
	start := tally{safest: none, cheapest: none, inRegion: worstGuess, nearby: worstGuess, best: worstGuess, quiet: 1, shut: 1}
	oldRisk := float32(d.odds.InteriorRisk)
	oldVariance, oldHalves := varianceOf(oldRisk, float32(d.odds.Interior)), float32(0)
	for i := range d.components {
		if other := &d.components[i]; slices.Contains(t.Touched, int32(i)) {
			oldVariance, oldHalves = oldVariance+other.variance, oldHalves+other.halves
		} else {
			start.safest.add(other.safest.first)
			start.safest.add(other.safest.second)
			if other.region == home {
				start.inRegion = lesser(start.inRegion, other.safest.first)
				start.cheapest.add(other.safest.first + 3*interiorCharge)
				start.best = lesser(start.best, other.safest.first+3*interiorCharge)
			}
		}
	}
	interior, charge := float32(t.Interior), float32(5*interiorCharge)
	if d.corners > 1 || d.corners == 1 && !d.facts[cell].interior {
		charge = 3 * interiorCharge
	}
	homeHasInterior := int(d.regions[home].interior) > d.odds.Interior-t.Interior
	for rest := d.likely; rest != 0; rest &= rest - 1 {
		n := rest.first()
		sum, x, risk := &d.tallies[n], &d.afters[n], t.InteriorRisk[n]
		*sum, *x = start, after{variance: varianceOf(risk, interior) - oldVariance, halves: -oldHalves}
		x[interiorShift] = interior * (risk - oldRisk)
		switch {
		case t.Interior == 0:
		case risk == 0:
			sum.clears, sum.liveClears = interior, interior
		case risk > surelyMined:
			sum.found = interior
		default:
			sum.safest.add(risk)
			sum.safest.add(risk)
			if homeHasInterior {
				sum.inRegion = lesser(sum.inRegion, risk)
				sum.cheapest.add(risk + charge)
				sum.best = lesser(sum.best, risk+charge)
			}
		}
	}
}

// tallyBoxes goes through the boxes that the guess changes.
func (d *Describer) tallyBoxes(cell int) {
	t, b, boxes := &d.trial, d.board, d.trial.Boxes()
	centre, home := b.Cell(cell), d.facts[cell].region
	d.boxes = d.boxes[:0]
	for i := range boxes {
		cells, size := t.Cells(&boxes[i]), float32(boxes[i].Size)
		live, near, before, untouched := 0, false, float32(0), 8
		var witnessed, influenced, mostInfluence float32
		for _, other := range cells {
			s, at := &d.facts[other], b.Cell(int(other))
			s.trialBox, before = int32(i+1), before+s.risk
			witnessed, influenced = witnessed+s.witnessed, influenced+s.pair+s.block
			if s.dead {
				continue
			}
			live++
			mostInfluence = max(mostInfluence, s.pair+s.block)
			ring := s.untouched
			if s.interior {
				ring = d.board.InteriorAround(int(other))
			}
			if dx, dy := at.X-centre.X+2, at.Y-centre.Y+2; uint(dx) <= 4 && uint(dy) <= 4 {
				near, ring = true, ring&unseen[dy][dx]
			}
			untouched = min(untouched, ring.Len())
		}
		charge := float32(interiorCharge * float32(untouched))
		perRisk, perVariance := witnessed*size/(before+1e-6), influenced/(varianceOf(before/size, 1)+1e-6)
		atHome := d.facts[cells[0]].region == home
		var state boxOutcomes
		for rest := d.likely; rest != 0; rest &= rest - 1 {
			n := rest.first()
			sum, x, risk := &d.tallies[n], &d.afters[n], t.Risks[i][n]
			x[witnessShift] += float32(perRisk*risk) - witnessed
			x[fiftyFiftyShift] += varianceOf(risk, perVariance) - influenced
			if !atHome {
				change := float32(risk*size) - before
				x[changeAway] += max(change, -change)
			}
			if risk == 0 {
				state.clear |= 1 << n
				sum.clears += size
				x[riskCleared] += before
				continue
			}
			if risk > surelyMined {
				sum.found += size
				continue
			}
			state.open |= 1 << n
			x[variance] += varianceOf(risk, size)
			if len(cells) == 2 && isHalf(risk) {
				x[halves]++
			}
			if live == 0 {
				continue
			}
			sum.safest.add(risk)
			if live > 1 {
				sum.safest.add(risk)
			}
			if atHome {
				sum.best = lesser(sum.best, risk+charge-lesser(risk, float32(influenceBonus*mostInfluence)))
				x[safeCells] += float32(float32(live) * (1 - lesser(1, 6*risk)))
				sum.cheapest.add(risk + charge)
				sum.inRegion = lesser(sum.inRegion, risk)
			}
			if near {
				sum.nearby = lesser(sum.nearby, risk)
			}
		}
		d.boxes = append(d.boxes, state)
	}
}

// unseen gives, for each cell of the 5x5 square around a guess, its neighbours that the guess does not touch.
var unseen = func() (rings [5][5]deduce.Ring) {
	for y := range rings {
		for x := range rings[y] {
			for side, step := range [8][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
				if uint(x+step[0]-1) > 2 || uint(y+step[1]-1) > 2 {
					rings[y][x] |= 1 << side
				}
			}
		}
	}
	return rings
}()

func (d *Describer) finishOutcome(cell, n int) {
	sum, x := &d.tallies[n], &d.afters[n]
	home := &d.regions[d.facts[cell].region]
	done := sum.clears+sum.found+1 >= float32(home.size)
	x[shareLeft] = 1 - lesser(1, (sum.clears+sum.found+1)/float32(home.size))
	x[sharpening] = lesser(1.5, -x[variance]/(home.variance+0.1))
	x[safeCells] = lesser(x[safeCells], 4) * one(sum.clears == 0)
	if sum.clears == 0 && !done {
		x[nextRisk], x[secondRisk] = sum.safest.first, sum.safest.second
		x[regionRisk], x[nearbyRisk] = sum.inRegion, sum.nearby
		x[nextCost], x[secondCost] = sum.cheapest.first, sum.cheapest.second
		x[bestNext] = sum.best
		x[hardNext] = one(sum.inRegion > 0.25)
		x[easyNext] = 0.1 - lesser(0.1, sum.inRegion)
	} else if !done {
		x[bestLater] = sum.best
		x[laterCost] = sum.cheapest.first * sum.shut
		x[laterRisk] = sum.inRegion * sum.quiet
		x[idleRisk] = sum.inRegion * one(sum.liveClears == 0)
	}
	x[progress], x[twoClears], x[fourClears], x[clears] = one(sum.clears > 0), one(sum.clears > 1), one(sum.clears > 3), lesser(sum.clears, 8)
	x[liveClear], x[twoLiveClears], x[liveClears] = one(sum.liveClears > 0), one(sum.liveClears > 1), lesser(sum.liveClears, 6)
	x[anyFound], x[minesFound], x[regionDone] = one(sum.found > 0), lesser(sum.found, 6), one(done)
	x[newGround], x[riskCleared], x[cascade] = lesser(x[newGround], 12), lesser(x[riskCleared], 3), 1-sum.quiet
	x[breakout], x[innerClears] = 1-sum.shut, lesser(x[innerClears], 4)
	x[witnessShift], x[fiftyFiftyShift] = lesser(x[witnessShift], 1), lesser(x[fiftyFiftyShift], 1)
	x[information], x[zero], x[minesAround] = -log2(d.trial.Chances[n]), one(n == 0), float32(n)
}

// lesser is min without its care for NaN and signed zeros, which costs time.
func lesser(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}
