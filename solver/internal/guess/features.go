package guess

import (
	"math"

	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/model"
)

// FeatureSet names the features below. Change it whenever their order or meaning changes, so that models trained
// on the old ones are refused.
const FeatureSet = 1

// The features of a guess. Those of the outlook are means over the numbers that it may show.
const (
	progress      = iota // some cell is proved safe
	twoClears            // two or more are
	fourClears           // four or more
	clears               // how many
	liveClear            // some cleared cell has a neighbour still in doubt
	twoLiveClears        // two or more have
	liveClears           // how many
	cascade              // the chance that a cleared cell clears all its neighbours in turn
	telling              // the best chance that one settles them either way
	newGround            // the interior cells that cleared cells touch
	riskCleared          // the risk that the cleared cells had
	anyFound             // some mine is proved
	minesFound           // how many
	nextRisk             // without progress: the risk of the safest cell,
	secondRisk           // of the second safest,
	regionRisk           // of the safest in the region,
	nearbyRisk           // and of the safest within two cells
	hardNext             // the region's safest is a poor guess
	easyNext             // how far it is an easy one
	laterRisk            // with progress: the region's least risk, unless a cascade follows
	idleRisk             // or if no cleared cell is live
	regionDone           // nothing of the region is left in doubt
	information          // in the number, in bits
	interiorShift        // mines pushed into the interior
	halves               // the change in pairs at even odds
	doubt                // the change in the sum of every cell's variance
	zero                 // no unknown neighbour is a mine
	minesAround          // how many are
	outlookCount
)

// The features of the cell, of its region and of the whole position.
const (
	formula   = outlookCount + iota // the hand-made score, given that the cell is safe
	likeliest                       // the chance of its likeliest number
	risk
	behind         // its risk over the least
	behindInRegion // and over the least in its region
	pairToss
	blockToss
	watchedToss
	tossShare    // the share of its risk that a toss would cost anyway
	tossesNearby // the toss chances of its neighbours
	isInterior
	boxSize
	neighbours      // unknown ones
	sideNeighbours  // those of them that share a side with it
	blindNeighbours // those that no number touches
	deadNeighbours
	riskAround   // the sum of their risks
	doubtAround  // and of their variances
	openness     // their mean number of unknown neighbours
	flagsAround  // proved mines among all eight
	numbers      // that touch it
	leastOutside // the fewest cells that one of those has beyond the cell's neighbours
	leastOwn     // the fewest neighbours that the cell has beyond one of those
	isCorner
	isEdge
	oneFromWall
	twoFromWall
	cornerDistance
	flagsWide // in the 5x5 square around it
	unknownWide
	interiorWide
	travel // how far it is from the nearest number

	inMainRegion
	regionShare
	regionSize
	regionInterior
	regionLive
	regionDensity
	regionTosses

	unknownShare
	unknowns
	density
	layouts
	leastRisk
	interiorCells
	interiorRisk
	regionCount

	// FeatureCount is the length of Features.
	FeatureCount
)

// Features describe a guess to the model.
type Features [FeatureCount]float32

// Formula returns the hand-made score of the guess, given that it is safe.
func (x *Features) Formula() float32 { return x[formula] }

// Safety returns the chance that the guess is safe.
func (x *Features) Safety() float32 { return 1 - x[risk] }

// DecodeModel reads a model's file, and refuses one that was made for other features.
func DecodeModel(data []byte) (*model.Model, error) {
	return model.Decode(data, FeatureSet, FeatureCount)
}

// describe fills in zeroed features, and reports whether it could. Without a model it leaves out those that only
// a model reads.
func (c *Chooser) describe(cell int, x *Features) bool {
	if !c.lookAhead(cell) {
		return false
	}
	var seen float32
	for rest := c.likely; rest != 0; rest &= rest - 1 {
		seen += c.trial.Chances[rest.first()]
	}
	for rest := c.likely; rest != 0; rest &= rest - 1 {
		chance := c.trial.Chances[rest.first()]
		x[likeliest] = max(x[likeliest], chance)
		chance /= seen
		for i, value := range &c.outlooks[rest.first()] {
			x[i] += float32(chance * value)
		}
	}
	s := &c.spots[cell]
	x[risk], x[pairToss], x[blockToss], x[watchedToss] = s.risk, s.pair, s.block, s.watched
	survival := 1 - float32(0.8*x[nextRisk]) - float32(0.2*x[secondRisk])
	x[formula] = float32(survival * (1 + float32(0.02*x[progress])) * (1 + float32(0.45*(s.pair+s.block))))
	if c.Model != nil {
		c.describeNeighbours(cell, x)
		c.describePlace(cell, x)
		c.describePosition(cell, x)
	}
	return true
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
	x[openness] /= x[neighbours]
	x[flagsAround], x[numbers] = float32(t.Flags()), float32(t.Safe().Len())

	around, corner := (t.Unknown().Window()|1<<deduce.Centre)<<deduce.Centre, b.Corner(cell, 1)
	outside, own := 5, t.Unknown().Len()
	for rest := t.Safe().Window(); rest != 0; rest &= rest - 1 {
		theirs := b.Tiles[b.Place(corner, rest.First())].Unknown().Window() << rest.First()
		outside, own = min(outside, (theirs&^around).Len()), min(own, (around&^theirs).Len())
	}
	x[leastOutside], x[leastOwn] = float32(outside), float32(own)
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
			if t.IsMine() {
				flags++
			}
			if t.IsUnknown() {
				if unknown++; t.Safe() == 0 {
					interior++
				}
			}
		}
	}
	x[flagsWide], x[unknownWide], x[interiorWide] = float32(flags), float32(unknown), float32(interior)

	if x[isInterior] = one(s.interior); !s.interior {
		x[boxSize] = float32(c.odds.Boxes()[c.odds.BoxOf(cell)].Size)
		return
	}
	nearest := 32
	for _, number := range c.odds.Numbers() {
		other := b.Cell(int(number))
		nearest = min(nearest, max(other.X-at.X, at.X-other.X, other.Y-at.Y, at.Y-other.Y))
	}
	x[travel] = log2(float32(nearest))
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
	x[layouts] = log2(1 + lesser(c.layoutBits, most))
	x[interiorCells], x[regionCount] = log2(float32(min(c.odds.Interior, most)+1)), float32(min(len(c.regions), 6))
	if x[interiorRisk] = x[density]; c.odds.Interior > 0 {
		x[interiorRisk] = float32(c.odds.InteriorRisk)
	}
}

// log2 returns the binary logarithm to within 0.01, with the same bits on every platform.
func log2(value float32) float32 {
	const mantissaBits, bias = 23, 127
	word := math.Float32bits(value)
	fraction := float32(float32(word&(1<<mantissaBits-1)) / (1 << mantissaBits))
	return float32(int32(word>>mantissaBits)-bias) + fraction + float32(0.3466*fraction*(1-fraction))
}
