package guess

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// survey is what the shortlist and the features need to know of the position as a whole.
type survey struct {
	surveyed   bool
	cells      []int32 // the unknown ones
	notable    []int32 // those that are not plain
	spots      []spot  // for each tile; only those of cells mean anything
	regions    []region
	main       int32   // the largest region
	leastRisk  float32 // of any live cell
	corners    int     // live cells of the interior with at most three blind neighbours, up to four
	layoutBits float32
	components []componentSummary
	joined     []int32 // for each run of cells, an earlier run of its region, or itself
}

// spot describes an unknown cell.
type spot struct {
	risk float32
	// The chance of a toss that the cell is part of, as a pair or as a 2x2 block, and of one that it watches.
	pair, block, watched float32
	region               int32
	trialBox             int32 // its box in the current trial, plus one
	interior, dead       bool
	blind                deduce.Ring // of a cell that is not plain: its neighbours that no number touches
	considered           bool        // for the shortlist
	weighed              bool        // of a plain cell: the tosses that start at it are counted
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

func (c *Chooser) takeSurvey() {
	if c.surveyed {
		return
	}
	b, o := c.board, c.odds
	c.surveyed = true
	if len(c.spots) < len(b.Tiles) {
		c.spots = make([]spot, len(b.Tiles))
	}
	c.cells, c.notable = b.AppendUnknown(c.cells[:0]), c.notable[:0]
	inside := spot{risk: float32(o.InteriorRisk), interior: true}
	for _, cell := range c.cells {
		t, s := b.Tiles[cell], &c.spots[cell]
		*s = inside
		if isPlain(t) {
			continue
		}
		c.notable = append(c.notable, cell)
		s.risk, s.interior, s.dead = float32(o.Risk(int(cell))), t.Safe() == 0, c.Dead && tactics.SurelyDead(b, int(cell))
	}
	c.findBlind()
	c.layoutBits = float32(o.Layouts().Bits())
	c.summariseComponents()
	c.findRegions()
	if c.Influence {
		c.weighTosses()
	}
}

func (c *Chooser) findBlind() {
	c.corners = 0
	for _, cell := range c.notable {
		s := &c.spots[cell]
		s.blind = c.blindAround(int(cell))
		if s.interior && !s.dead && s.blind.Len() <= 3 {
			c.corners = min(c.corners+1, 4)
		}
	}
}

// blindAround returns the neighbours that no number touches.
func (c *Chooser) blindAround(cell int) (blind deduce.Ring) {
	for d, step := range &c.board.Steps {
		blind |= deduce.Ring(count(c.board.Tiles[cell+step].Safe() == 0)) << d
	}
	return blind & c.board.Tiles[cell].Unknown()
}

// isPlain reports whether an unknown cell is out in the open: in no corner, and with no neighbour settled.
func isPlain(t deduce.Tile) bool { return t.Safe() == 0 && t.Flags() == 0 && t.Unknown().Len() > 3 }

func (c *Chooser) summariseComponents() {
	c.components = c.components[:0]
	for range c.odds.ComponentCount() {
		c.components = append(c.components, componentSummary{safest: twoLeast{worstGuess, worstGuess}})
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

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func one(yes bool) float32 { return float32(count(yes)) }
