package features

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// Describer works out the features of guesses. Call Attach for each position, and then ask about any of its cells.
// Reusing a Describer allocates nothing once it is warm.
type Describer struct {
	Dead      bool // look for dead cells, which can show only one number
	Influence bool // work out each cell's chance of ending in a forced 50/50
	Shapes    bool // work out the patch and the pairs, which take time and which not every model reads

	board *deduce.Board
	odds  *odds.Odds

	// What Attach finds out about the position as a whole.
	cells      []int32     // the unknown cells
	notable    []int32     // those of them that are not plain
	facts      []cellFacts // one for each tile; only those of unknown cells mean anything
	regions    []region
	main       int32   // the largest region
	leastRisk  float32 // the risk of the safest live cell
	corners    int     // how many live interior cells have at most three interior neighbours, up to four
	layoutBits float32 // the binary logarithm of the number of layouts
	components []componentSummary

	// Scratch memory.
	described int32 // the region whose features are in regional, or -1
	regional  Vector
	joined    []int32 // for each run of cells in a row, an earlier run of its region, or itself
	claims    []odds.Claim
	shortlist
	onePly
}

// cellFacts describes an unknown cell.
type cellFacts struct {
	risk        float32
	pair, block float32 // the chance that it ends in a forced 50/50 of two cells, and in one of a 2x2 block
	witnessed   float32 // the chance of a forced 50/50 that this cell would have settled had it been safe
	region      int32
	trialBox    int32 // its box in the current trial, plus one
	interior    bool  // no number touches it
	dead        bool
	untouched   deduce.Ring // if it is not plain, its neighbours in the interior
	considered  bool        // the shortlist has looked at it
	weighed     bool        // if it is plain, the 50/50s that start at it have been counted
}

// componentSummary is what a trial needs of the components that it leaves alone.
type componentSummary struct {
	safest                twoLeast // risks of live cells
	variance, halves      float32
	region                int32
	countBits, layoutBits float32 // the information in its number of mines, and in its layout given that number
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

// Attach gathers what all the guesses of a position share. The odds must be the board's and exact, and both must stay
// as they are for as long as the position is asked about.
func (d *Describer) Attach(b *deduce.Board, o *odds.Odds) {
	d.board, d.odds, d.described = b, o, -1
	if len(d.facts) < len(b.Tiles) {
		d.facts = make([]cellFacts, len(b.Tiles))
	}
	d.cells, d.notable = b.AppendUnknown(d.cells[:0]), d.notable[:0]
	inside := cellFacts{risk: float32(o.InteriorRisk), interior: true}
	for _, cell := range d.cells {
		t, s := b.Tiles[cell], &d.facts[cell]
		*s = inside
		if isPlain(t) {
			continue
		}
		d.notable = append(d.notable, cell)
		s.risk, s.interior, s.dead = float32(o.Risk(int(cell))), t.Safe() == 0, d.Dead && tactics.SurelyDead(b, int(cell))
	}
	d.findInteriorNeighbours()
	d.layoutBits = float32(o.Layouts().Bits())
	d.summariseComponents()
	d.findRegions()
	if d.Influence {
		d.weighFiftyFifties()
	}
}

func (d *Describer) findInteriorNeighbours() {
	d.corners = 0
	for _, cell := range d.notable {
		s := &d.facts[cell]
		s.untouched = d.board.InteriorAround(int(cell))
		if s.interior && !s.dead && s.untouched.Len() <= 3 {
			d.corners = min(d.corners+1, 4)
		}
	}
}

// isPlain reports whether an unknown cell is out in the open: in no corner, and with no neighbour settled.
func isPlain(t deduce.Tile) bool { return t.Safe() == 0 && t.Flags() == 0 && t.Unknown().Len() > 3 }

func (d *Describer) summariseComponents() {
	d.components = d.components[:0]
	for i := range d.odds.ComponentCount() {
		summary := componentSummary{safest: twoLeast{worstGuess, worstGuess}}
		d.odds.MineCounts(i, func(chance, layouts float64) {
			if p := float32(chance); p > 1e-6 {
				summary.countBits -= float32(p * log2(p))
				summary.layoutBits += float32(p * log2(float32(min(layouts, 1e9))))
			}
		})
		d.components = append(d.components, summary)
	}
	boxes := d.odds.Boxes()
	for i, exactRisk := range d.odds.BoxRisks() {
		summary, risk := &d.components[d.odds.ComponentOf(i)], float32(exactRisk)
		summary.variance += varianceOf(risk, float32(boxes[i].Size))
		summary.halves += one(boxes[i].Size == 2 && isHalf(risk))
		for _, cell := range d.odds.Cells(&boxes[i]) {
			if !d.facts[cell].dead {
				summary.safest.add(risk)
			}
		}
	}
}

// varianceOf measures how unsettled some cells of equal risk are.
func varianceOf(risk, cells float32) float32 { return float32(cells * risk * (1 - risk)) }

func isHalf(risk float32) bool { return risk > 0.49999 && risk < 0.50001 }

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func one(yes bool) float32 { return float32(count(yes)) }
