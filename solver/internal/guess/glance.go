package guess

import (
	"math"

	"github.com/sapper/sapper/solver/internal/deduce"
)

// describeAtAGlance fills in the features that need no looking ahead.
func (c *Chooser) describeAtAGlance(cell int, x *Features) {
	s := &c.spots[cell]
	x[risk], x[pairToss], x[blockToss], x[watchedToss] = s.risk, s.pair, s.block, s.watched
	c.describeNeighbours(cell, x)
	c.describePlace(cell, x)
	c.describePosition(cell, x)
}

func (c *Chooser) describeNeighbours(cell int, x *Features) {
	const sides = 0b01011010
	b, t := c.board, c.board.Tiles[cell]
	x[neighbours], x[sideNeighbours] = float32(t.Unknown().Len()), float32((t.Unknown() & sides).Len())
	for ring := t.Unknown(); ring != 0; ring &= ring - 1 {
		other := b.Neighbour(cell, ring)
		s := &c.spots[other]
		x[blindNeighbours] += one(s.interior)
		x[deadNeighbours] += one(s.dead)
		x[riskAround] += s.risk
		x[doubtAround] += doubtOf(s.risk, 1)
		x[tossesNearby] += s.pair + s.block
		x[openness] += float32(b.Tiles[other].Unknown().Len())
	}
	x[openness] /= max(1, x[neighbours])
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

func (c *Chooser) describePlace(cell int, x *Features) {
	b, s := c.board, &c.spots[cell]
	at := b.Cell(cell)
	dx, dy := min(at.X, b.Size.Width-1-at.X), min(at.Y, b.Size.Height-1-at.Y)
	x[isCorner], x[isEdge] = one(dx+dy == 0), one(min(dx, dy) == 0)
	x[oneFromWall], x[twoFromWall] = one(dx == 1)+one(dy == 1), one(dx == 2)+one(dy == 2)
	x[cornerDistance] = float32(min(max(dx, dy), 5))

	var flags, unknown, interior int
	for row := b.Corner(cell, 2); row <= cell+2*b.Stride; row += b.Stride {
		for _, t := range b.Tiles[row : row+5] {
			flags, unknown = flags+count(t.IsMine()), unknown+count(t.IsUnknown())
			interior += count(t.IsUnknown()) & count(t.Safe() == 0)
		}
	}
	x[flagsWide], x[unknownWide], x[interiorWide] = float32(flags), float32(unknown), float32(interior)

	if x[isInterior] = one(s.interior); !s.interior {
		c.describeBox(c.odds.BoxOf(cell), x)
		return
	}
	nearest := 32
	for _, number := range c.odds.Numbers() {
		other := b.Cell(int(number))
		nearest = min(nearest, max(other.X-at.X, at.X-other.X, other.Y-at.Y, at.Y-other.Y))
	}
	x[travel] = log2(float32(nearest))
}

func (c *Chooser) describeBox(box int, x *Features) {
	const nearbyBoxes, evenWithin = 12, 1e-12
	boxes, risks := c.odds.Boxes(), c.odds.BoxRisks()
	var same, opposite int32
	for i := max(0, box-nearbyBoxes); i < min(len(boxes), box+nearbyBoxes+1); i++ {
		if i != box && math.Abs(risks[i]-risks[box]) < evenWithin {
			same += boxes[i].Size
		}
		if math.Abs(risks[i]+risks[box]-1) < evenWithin {
			opposite += boxes[i].Size
		}
	}
	x[boxSize], x[linked], x[opposed] = float32(boxes[box].Size), float32(min(same, 4)), float32(min(opposite, 4))
}

// describePosition caps the sizes near those of an expert board, since the model has seen little that is larger.
func (c *Chooser) describePosition(cell int, x *Features) {
	const most = 500
	b, s := c.board, &c.spots[cell]
	r := &c.regions[s.region]
	x[behind], x[behindInRegion] = s.risk-c.leastRisk, s.risk-r.leastRisk
	x[tossShare] = lesser(1, (s.pair+s.block)/(2*s.risk+1e-6))
	x[inMainRegion], x[regionShare] = one(s.region == c.main), float32(r.size)/float32(b.Unknowns)
	x[regionSize], x[regionInterior] = log2(float32(min(r.size, most))), log2(float32(min(r.interior, most)+1))
	x[regionLive], x[regionDensity] = float32(r.live)/float32(r.size), r.mines/float32(r.size)
	x[regionTosses] = lesser(r.tosses, 2)
	x[unknownShare], x[unknowns] = float32(b.Unknowns)/float32(b.Size.Cells()), log2(float32(min(b.Unknowns, most)))
	x[density], x[leastRisk] = float32(b.Mines)/float32(b.Unknowns), c.leastRisk
	x[cornersLeft] = float32(c.corners)
	x[layouts] = log2(1 + lesser(c.layoutBits, most))
	x[interiorCells], x[regionCount] = log2(float32(min(c.odds.Interior, most)+1)), float32(min(len(c.regions), 6))
	if x[interiorRisk] = x[density]; c.odds.Interior > 0 {
		x[interiorRisk] = float32(c.odds.InteriorRisk)
	}
}
