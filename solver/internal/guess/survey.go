package guess

import "github.com/sapper/sapper/solver/internal/deduce"

// survey is what the shortlist and the features need to know of the position as a whole.
type survey struct {
	surveyed   bool
	cells      []int32 // the unknown ones
	spots      []spot  // for each tile; only those of cells mean anything
	regions    []region
	main       int32   // the largest region
	leastRisk  float32 // of any live cell
	layoutBits float32
	components []componentSummary
	stack      []int32
}

// spot describes an unknown cell.
type spot struct {
	risk float32
	// The chance of a toss that the cell is part of, as a pair or as a 2x2 block, and of one that it watches.
	pair, block, watched float32
	region               int32
	trialBox             int32 // its box in the current trial, plus one
	interior, dead       bool
}

// region is a group of unknown cells that only the mine total ties to the others.
type region struct {
	size, interior, live int32
	leastRisk            float32 // of its live cells
	mines, tosses        float32 // expected
}

// componentSummary is what a trial needs of the components that it leaves alone.
type componentSummary struct {
	safest        twoLeast // risks of live cells
	doubt, halves float32
	region        int32
}

// twoLeast keeps the two least values that it has seen.
type twoLeast struct{ first, second float32 }

// worstGuess stands in for the risk of a guess that there is no cell for.
const worstGuess = 0.5

func (t *twoLeast) add(value float32) {
	if value < t.first {
		t.first, value = value, t.first
	}
	if value < t.second {
		t.second = value
	}
}

const noRegion = -1

func (c *Chooser) takeSurvey() {
	if c.surveyed {
		return
	}
	b, o := c.board, c.odds
	if c.surveyed = true; len(c.spots) < len(b.Tiles) {
		c.spots = make([]spot, len(b.Tiles))
	}
	c.cells = c.cells[:0]
	for cell := range b.UnknownCells {
		c.cells = append(c.cells, int32(cell))
		c.spots[cell] = spot{
			risk: float32(o.Risk(cell)), region: noRegion, interior: b.Tiles[cell].Safe() == 0,
			dead: c.Dead && plainlyDead(b, cell),
		}
	}
	c.layoutBits = float32(o.Layouts().Bits())
	c.summariseComponents()
	c.findRegions()
	if c.Influence {
		c.weighTosses()
	}
}

// plainlyDead is a quick, partial test for a cell that can show only one number: it has no unknown neighbour, or
// some number counts just it and its unknown neighbours.
func plainlyDead(b *deduce.Board, cell int) bool {
	t := b.Tiles[cell]
	around, corner := (t.Unknown().Window()|1<<deduce.Centre)<<deduce.Centre, b.Corner(cell, 1)
	for numbers := t.Safe().Window(); numbers != 0; numbers &= numbers - 1 {
		if b.Tiles[b.Place(corner, numbers.First())].Unknown().Window()<<numbers.First() == around {
			return true
		}
	}
	return t.Unknown() == 0
}

func (c *Chooser) summariseComponents() {
	c.components = c.components[:0]
	for range c.odds.ComponentCount() {
		c.components = append(c.components, componentSummary{safest: twoLeast{worstGuess, worstGuess}, region: noRegion})
	}
	boxes := c.odds.Boxes()
	for i, exactRisk := range c.odds.BoxRisks() {
		summary, risk := &c.components[c.odds.ComponentOf(i)], float32(exactRisk)
		summary.doubt += doubtOf(risk, float32(boxes[i].Size))
		summary.halves += one(boxes[i].Size == 2 && isHalf(risk))
		for _, cell := range c.odds.Cells(&boxes[i]) {
			if !c.spots[cell].dead {
				summary.safest.add(risk)
			}
		}
	}
}

// doubtOf measures how unsettled some cells of equal risk are.
func doubtOf(risk, cells float32) float32 { return float32(cells * risk * (1 - risk)) }

func isHalf(risk float32) bool { return risk > 0.49999 && risk < 0.50001 }

func (c *Chooser) findRegions() {
	c.regions, c.main, c.leastRisk = c.regions[:0], 0, 1
	for _, cell := range c.cells {
		if c.spots[cell].region == noRegion {
			id := int32(len(c.regions))
			c.regions = append(c.regions, c.flood(cell, id))
			if c.leastRisk = min(c.leastRisk, c.regions[id].leastRisk); c.regions[id].size > c.regions[c.main].size {
				c.main = id
			}
		}
	}
}

func (c *Chooser) flood(start, id int32) region {
	b, r, stack := c.board, region{leastRisk: 1}, c.stack[:0]
	join := func(cell int32) {
		if c.spots[cell].region == noRegion {
			c.spots[cell].region, stack = id, append(stack, cell)
		}
	}
	for join(start); len(stack) > 0; {
		cell := int(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		s := &c.spots[cell]
		r.size, r.mines = r.size+1, r.mines+s.risk
		if !s.dead {
			if r.live++; s.risk < r.leastRisk {
				r.leastRisk = s.risk
			}
		}
		if s.interior {
			r.interior++
		} else if component := c.odds.ComponentOf(c.odds.BoxOf(cell)); c.components[component].region == noRegion {
			c.components[component].region = id
			for _, other := range c.odds.ComponentCells(component) {
				join(other)
			}
		}
		for ring := b.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
			join(int32(b.Neighbour(cell, ring)))
		}
	}
	c.stack = stack
	return r
}

func one(yes bool) float32 {
	if yes {
		return 1
	}
	return 0
}
