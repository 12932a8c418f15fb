package guess

import "math"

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
	watchShift           // the change in the chance of tosses, by the risks of their watchers
	tossShift            // and by the doubt about their cells
	breakout             // the chance that a cleared cell finds all its blind neighbours safe
	innerClears          // live cleared cells with no blind neighbour
	bestClear            // how few cells in doubt the best cleared cell touches
	nextCost             // without progress: the least risk in the region, with a charge for blind neighbours
	secondCost           // and the second least
	laterCost            // with progress: that least, unless a breakout follows
	outlookCount
)

// The features that sum up the outlook, and then those of the cell, its region and the whole position, which need
// no looking ahead.
const (
	formula   = outlookCount + iota // the fixed score, given that the cell is safe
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
	leastNeed    // the fewest mines that one of those still needs
	leastSpare   // and the fewest safe cells that one has left
	linked       // cells of other boxes with the same risk, which are likely to be safe if it is
	opposed      // and with the opposite risk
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
	cornersLeft // that no number touches
)

// The features of the sequel are sums over the outcomes that make progress, weighed by their chances.
const (
	stalls       = cornersLeft + 1 + iota // the cleared cells clear no others,
	stallsLive                            // none that has a neighbour in doubt,
	stallsGround                          // none that touches the interior,
	stallsFew                             // or fewer than three
	stallRisk                             // the risk of the next guess after each kind of stall
	stallLiveRisk
	stallFewRisk
	sequelFound // the mines that the cleared cells prove

	// FeatureCount is the length of Features.
	FeatureCount
)

// Features describe a guess to the model.
type Features [FeatureCount]float32

// IsDead reports whether the guess can show only one number.
func (x *Features) IsDead() bool { return x[likeliest] > 1-1e-6 }

// Safety returns the chance that the guess is safe.
func (x *Features) Safety() float32 { return 1 - x[risk] }

// describeOutlook looks ahead from a cell and adds what it finds to x, or reports that it could not.
func (c *Chooser) describeOutlook(cell int, x *Features) bool {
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
	survival := 1 - float32(0.8*x[nextRisk]) - float32(0.2*x[secondRisk])
	x[formula] = float32(survival * (1 + float32(0.02*x[progress])) * (1 + float32(0.45*(s.pair+s.block))))
	return true
}

// log2 returns the binary logarithm to within 0.01, with the same bits on every platform.
func log2(value float32) float32 {
	const mantissaBits, bias = 23, 127
	word := math.Float32bits(value)
	fraction := float32(float32(word&(1<<mantissaBits-1)) / (1 << mantissaBits))
	return float32(int32(word>>mantissaBits)-bias) + fraction + float32(0.3466*fraction*(1-fraction))
}
