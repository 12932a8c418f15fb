package guess

import (
	"math/bits"
	"slices"

	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// outlook describes the position after a guess has shown one number. It is indexed by the first features.
type outlook [outlookCount]float32

// outcomes is a set of the numbers that a guess may show, by the mines among its unknown neighbours.
type outcomes uint8

func (o outcomes) first() int { return bits.TrailingZeros8(uint8(o)) & (odds.Outcomes - 1) }

// Outcomes less likely than rareOutcome are left out. A trial's risk above surelyMined stands for 1.
const (
	rareOutcome = 0.001
	surelyMined = 0.99999
)

// blindCharge is about what each neighbour that no number touches adds to the cost of a guess.
const blindCharge = 0.012

// lookahead is the scratch memory for looking one guess ahead.
type lookahead struct {
	trial    odds.Trial
	likely   outcomes
	outlooks [odds.Outcomes]outlook
	tallies  [odds.Outcomes]tally
	boxes    []boxOutcomes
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
	cheapest      twoLeast // risks in the region, with a charge for blind neighbours
	shut          float32  // the chance of no breakout
	quiet         float32  // the chance that no cleared cell settles all its neighbours
}

// lookAhead fills in the outlook of each likely outcome of a guess, and reports whether it could.
func (c *Chooser) lookAhead(cell int) bool {
	t := &c.trial
	if c.board.Tiles[cell].Unknown() == 0 || !t.Open(c.odds, cell) {
		return false
	}
	c.likely = 0
	for n, chance := range t.Chances {
		if chance >= rareOutcome {
			c.likely |= 1 << n
		}
	}
	c.startOutlooks(cell)
	c.tallyBoxes(cell)
	c.tallyClears(cell)
	boxes := t.Boxes()
	for i := range boxes {
		for _, other := range t.Cells(&boxes[i]) {
			c.spots[other].trialBox = 0
		}
	}
	for rest := c.likely; rest != 0; rest &= rest - 1 {
		c.finishOutlook(cell, rest.first())
	}
	return true
}

// startOutlooks accounts for the interior and for the components that the guess leaves alone.
func (c *Chooser) startOutlooks(cell int) {
	t, home := &c.trial, c.spots[cell].region
	start := tally{safest: twoLeast{worstGuess, worstGuess}, inRegion: worstGuess, nearby: worstGuess, quiet: 1, shut: 1, cheapest: twoLeast{worstGuess, worstGuess}}
	oldRisk := float32(c.odds.InteriorRisk)
	oldDoubt, oldHalves := doubtOf(oldRisk, float32(c.odds.Interior)), float32(0)
	for i := range c.components {
		if other := &c.components[i]; slices.Contains(t.Touched, int32(i)) {
			oldDoubt, oldHalves = oldDoubt+other.doubt, oldHalves+other.halves
		} else {
			start.safest.add(other.safest.first)
			start.safest.add(other.safest.second)
			if other.region == home {
				start.inRegion = lesser(start.inRegion, other.safest.first)
				start.cheapest.add(other.safest.first + 3*blindCharge)
			}
		}
	}
	interior, interiorCharge := float32(t.Interior), float32(5*blindCharge)
	if c.corners > 1 || c.corners == 1 && !c.spots[cell].interior {
		interiorCharge = 3 * blindCharge
	}
	homeHasInterior := int(c.regions[home].interior) > c.odds.Interior-t.Interior
	for rest := c.likely; rest != 0; rest &= rest - 1 {
		n := rest.first()
		sum, x, risk := &c.tallies[n], &c.outlooks[n], t.InteriorRisk[n]
		*sum, *x = start, outlook{doubt: doubtOf(risk, interior) - oldDoubt, halves: -oldHalves}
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
				sum.cheapest.add(risk + interiorCharge)
			}
		}
	}
}

// tallyBoxes goes through the boxes that the guess changes.
func (c *Chooser) tallyBoxes(cell int) {
	t, b, boxes := &c.trial, c.board, c.trial.Boxes()
	centre, home := b.Cell(cell), c.spots[cell].region
	c.boxes = c.boxes[:0]
	for i := range boxes {
		cells, size := t.Cells(&boxes[i]), float32(boxes[i].Size)
		live, near, before, blind := 0, false, float32(0), 8
		var watched, tossed float32
		for _, other := range cells {
			s, at := &c.spots[other], b.Cell(int(other))
			s.trialBox, before = int32(i+1), before+s.risk
			watched, tossed = watched+s.watched, tossed+s.pair+s.block
			if s.dead {
				continue
			}
			live++
			ring := s.blind
			if s.interior {
				ring = c.blindAround(int(other))
			}
			if dx, dy := at.X-centre.X+2, at.Y-centre.Y+2; uint(dx) <= 4 && uint(dy) <= 4 {
				near, ring = true, ring&unseen[dy][dx]
			}
			blind = min(blind, ring.Len())
		}
		charge := float32(blindCharge * float32(blind))
		perRisk, perDoubt := watched*size/(before+1e-6), tossed/(doubtOf(before/size, 1)+1e-6)
		atHome := c.spots[cells[0]].region == home
		var state boxOutcomes
		for rest := c.likely; rest != 0; rest &= rest - 1 {
			n := rest.first()
			sum, x, risk := &c.tallies[n], &c.outlooks[n], t.Risks[i][n]
			x[watchShift] += float32(perRisk*risk) - watched
			x[tossShift] += doubtOf(risk, perDoubt) - tossed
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
			x[doubt] += doubtOf(risk, size)
			if len(cells) == 2 && isHalf(risk) {
				x[halves]++
			}
			if live == 0 {
				continue
			}
			if sum.safest.add(risk); live > 1 {
				sum.safest.add(risk)
			}
			if atHome {
				sum.cheapest.add(risk + charge)
				sum.inRegion = lesser(sum.inRegion, risk)
			}
			if near {
				sum.nearby = lesser(sum.nearby, risk)
			}
		}
		c.boxes = append(c.boxes, state)
	}
}

// unseen gives, for each cell of the 5x5 square around a guess, its neighbours that the guess does not touch.
var unseen = func() (rings [5][5]deduce.Ring) {
	for y := range rings {
		for x := range rings[y] {
			for d, step := range [8][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
				if uint(x+step[0]-1) > 2 || uint(y+step[1]-1) > 2 {
					rings[y][x] |= 1 << d
				}
			}
		}
	}
	return rings
}()

func (c *Chooser) finishOutlook(cell, n int) {
	sum, x := &c.tallies[n], &c.outlooks[n]
	done := sum.clears+sum.found+1 >= float32(c.regions[c.spots[cell].region].size)
	if sum.clears == 0 && !done {
		x[nextRisk], x[secondRisk] = sum.safest.first, sum.safest.second
		x[regionRisk], x[nearbyRisk] = sum.inRegion, sum.nearby
		x[nextCost], x[secondCost] = sum.cheapest.first, sum.cheapest.second
		x[hardNext] = one(sum.inRegion > 0.25)
		x[easyNext] = 0.1 - lesser(0.1, sum.inRegion)
	} else if !done {
		x[laterCost] = sum.cheapest.first * sum.shut
		x[laterRisk] = sum.inRegion * sum.quiet
		x[idleRisk] = sum.inRegion * one(sum.liveClears == 0)
	}
	x[progress], x[twoClears], x[fourClears], x[clears] = one(sum.clears > 0), one(sum.clears > 1), one(sum.clears > 3), lesser(sum.clears, 8)
	x[liveClear], x[twoLiveClears], x[liveClears] = one(sum.liveClears > 0), one(sum.liveClears > 1), lesser(sum.liveClears, 6)
	x[anyFound], x[minesFound], x[regionDone] = one(sum.found > 0), lesser(sum.found, 6), one(done)
	x[newGround], x[riskCleared], x[cascade] = lesser(x[newGround], 12), lesser(x[riskCleared], 3), 1-sum.quiet
	x[breakout], x[innerClears] = 1-sum.shut, lesser(x[innerClears], 4)
	x[watchShift], x[tossShift] = lesser(x[watchShift], 1), lesser(x[tossShift], 1)
	x[information], x[zero], x[minesAround] = -log2(c.trial.Chances[n]), one(n == 0), float32(n)
}

// lesser is min without its care for NaN and signed zeros, which costs time.
func lesser(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}
