package features

import (
	"math"

	"github.com/sapper/sapper/solver/internal/deduce"
)

// Static sets the features of a cell that need no looking ahead, and leaves the others as they are.
func (d *Describer) Static(cell int, x *Vector) {
	clear(x[risk:inMainRegion])
	s := &d.facts[cell]
	x[risk], x[pairChance], x[blockChance], x[witnessChance] = s.risk, s.pair, s.block, s.witnessed
	x[behind], x[behindInRegion] = s.risk-d.leastRisk, s.risk-d.regions[s.region].leastRisk
	x[fiftyFiftyShare] = lesser(1, (s.pair+s.block)/(2*s.risk+1e-6))
	if d.described != s.region { // most cells of a shortlist share their region with the one before
		d.described = s.region
		d.describeRegion(s.region, &d.regional)
	}
	copy(x[inMainRegion:patch], d.regional[inMainRegion:])
	d.describeNeighbours(cell, x)
	d.describePlace(cell, x)
}

func (d *Describer) describeNeighbours(cell int, x *Vector) {
	const sides = 0b01011010
	b, t := d.board, d.board.Tiles[cell]
	x[neighbours], x[sideNeighbours] = float32(t.Unknown().Len()), float32((t.Unknown() & sides).Len())
	var interior, dead, open int
	var risks, variances, influences float32
	for ring := t.Unknown(); ring != 0; ring &= ring - 1 {
		other := b.Neighbour(cell, ring)
		s := &d.facts[other]
		interior, dead, open = interior+count(s.interior), dead+count(s.dead), open+b.Tiles[other].Unknown().Len()
		risks, variances, influences = risks+s.risk, variances+varianceOf(s.risk, 1), influences+(s.pair+s.block)
	}
	x[interiorNeighbours], x[deadNeighbours], x[openness] = float32(interior), float32(dead), float32(open)/max(1, x[neighbours])
	x[riskAround], x[varianceAround], x[fiftyFiftiesAround] = risks, variances, influences
	x[flagsAround], x[numbers] = float32(t.Flags()), float32(t.Safe().Len())

	around, corner := (t.Unknown().Window()|1<<deduce.Centre)<<deduce.Centre, b.Corner(cell, 1)
	outside, own, need, spare := 5, t.Unknown().Len(), 4, 6
	for rest := t.Safe().Window(); rest != 0; rest &= rest - 1 {
		number := b.Tiles[b.Place(corner, rest.First())]
		theirs := number.Unknown().Window() << rest.First()
		need, spare = min(need, number.Need()), min(spare, theirs.Len()-number.Need())
		outside, own = min(outside, (theirs&^around).Len()), min(own, (around&^theirs).Len())
	}
	x[leastOutside], x[leastOwn] = float32(outside), float32(own)
	x[leastNeed], x[leastSpare] = float32(need), float32(spare)
}

func (d *Describer) describePlace(cell int, x *Vector) {
	b, s := d.board, &d.facts[cell]
	at := b.Cell(cell)
	dx, dy := min(at.X, b.Size.Width-1-at.X), min(at.Y, b.Size.Height-1-at.Y)
	x[isCorner], x[isEdge] = one(dx+dy == 0), one(min(dx, dy) == 0)
	x[oneFromWall], x[twoFromWall] = one(dx == 1)+one(dy == 1), one(dx == 2)+one(dy == 2)
	x[cornerDistance] = float32(min(max(dx, dy), 5))

	flags, unknown, interior := b.CountAround(cell)
	x[flagsWide], x[unknownWide], x[interiorWide] = float32(flags), float32(unknown), float32(interior)

	x[isInterior] = one(s.interior)
	if !s.interior {
		d.describeBox(d.odds.BoxOf(cell), x)
		return
	}
	if x[interiorNeighbours] < x[neighbours] { // some neighbour touches a number
		x[travel] = log2(2)
		return
	}
	nearest := 32
	for _, number := range d.odds.Numbers() {
		other := b.Cell(int(number))
		nearest = min(nearest, max(other.X-at.X, at.X-other.X, other.Y-at.Y, at.Y-other.Y))
	}
	x[travel] = log2(float32(nearest))
}

func (d *Describer) describeBox(box int, x *Vector) {
	const nearbyBoxes, evenWithin = 12, 1e-12
	boxes, risks := d.odds.Boxes(), d.odds.BoxRisks()
	var same, opposite int32
	for i := max(0, box-nearbyBoxes); i < min(len(boxes), box+nearbyBoxes+1); i++ {
		if i != box && math.Abs(risks[i]-risks[box]) < evenWithin {
			same += boxes[i].Size
		}
		if math.Abs(risks[i]+risks[box]-1) < evenWithin {
			opposite += boxes[i].Size
		}
	}
	component := &d.components[d.odds.ComponentOf(box)]
	x[componentCountBits], x[componentLayoutBits] = component.countBits, lesser(component.layoutBits, 12)
	x[boxSize], x[linked], x[opposed] = float32(boxes[box].Size), float32(min(same, 4)), float32(min(opposite, 4))
}

// describeRegion sets the features of a region and of the whole position. It caps the sizes near those of an expert board,
// since the model has seen little that is larger.
func (d *Describer) describeRegion(region int32, x *Vector) {
	const most = 500
	b, r := d.board, &d.regions[region]
	clear(x[inMainRegion:patch])
	x[inMainRegion], x[regionShare] = one(region == d.main), float32(r.size)/float32(b.Unknowns)
	x[regionSize], x[regionInterior] = log2(float32(min(r.size, most))), log2(float32(min(r.interior, most)+1))
	x[regionLive], x[regionDensity] = float32(r.live)/float32(r.size), r.mines/float32(r.size)
	x[regionFiftyFifties] = lesser(r.fiftyFifties, 2)
	x[unknownShare], x[unknowns] = float32(b.Unknowns)/float32(b.Size.Cells()), log2(float32(min(b.Unknowns, most)))
	x[density], x[leastRisk] = float32(b.Mines)/float32(b.Unknowns), d.leastRisk
	x[regionVariance], x[regionMines] = log2(1+lesser(r.variance, 80)), log2(1+lesser(r.mines, 100))
	x[regionCountBits], x[regionLayoutBits] = lesser(r.countBits, 4), log2(1+lesser(r.layoutBits, 30))
	x[otherLeastRisk] = worstGuess
	for i := range d.regions[:min(len(d.regions), 16)] {
		if other := &d.regions[i]; other != r {
			x[otherCountBits] += other.countBits * one(other.interior == 0)
			x[otherLeastRisk] = lesser(x[otherLeastRisk], other.leastRisk)
		}
	}
	x[otherCountBits] = lesser(x[otherCountBits], 4)
	x[cornersLeft] = float32(d.corners)
	x[layouts] = log2(1 + lesser(d.layoutBits, most))
	x[interiorCells], x[regionCount] = log2(float32(min(d.odds.Interior, most)+1)), float32(min(len(d.regions), 6))
	x[interiorRisk] = x[density]
	if d.odds.Interior > 0 {
		x[interiorRisk] = float32(d.odds.InteriorRisk)
	}
}
