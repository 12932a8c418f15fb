// Package features describes a guess by numbers, for a model to read.
//
// Static features come from the position as it is, and cost little. One-ply features come from working out the odds
// after each number that the guess might show. A model's file names the features that it reads, so a new one may go
// anywhere in the lists below, but a released one must keep its name and meaning.
//
// Features have the same bits on every platform. So products are converted explicitly before they are added, which
// stops the compiler from fusing them, and no library logarithm is used.
package features

import "math"

// The outcome features describe the position after a guess has shown its number. A Vector holds their means over
// the numbers that the guess may show. A cleared cell is one that the number proves safe, and a cell is in doubt
// while it is proved neither way.
const (
	progress        = iota // some cell is proved safe
	twoClears              // two or more are
	fourClears             // four or more
	clears                 // how many
	liveClear              // some cleared cell has a neighbour still in doubt
	twoLiveClears          // two or more have
	liveClears             // how many
	cascade                // the chance that a cleared cell clears all its neighbours in turn
	telling                // the best chance that one settles them either way
	newGround              // the interior cells that cleared cells touch
	riskCleared            // the risk that the cleared cells had
	anyFound               // some mine is proved
	minesFound             // how many
	nextRisk               // without progress: the risk of the safest cell,
	secondRisk             // of the second safest,
	regionRisk             // of the safest in the region,
	nearbyRisk             // and of the safest within two cells
	hardNext               // the region's safest is a poor guess
	easyNext               // how far it is an easy one
	laterRisk              // with progress: the region's least risk, unless a cascade follows
	idleRisk               // or if no cleared cell is live
	regionDone             // nothing of the region is left in doubt
	information            // in the number, in bits
	interiorShift          // mines pushed into the interior
	halves                 // the change in pairs at even odds
	variance               // the change in the sum of every cell's variance
	zero                   // no unknown neighbour is a mine
	minesAround            // how many are
	witnessShift           // the change in the chance of forced 50/50s, by the risks of their witnesses
	fiftyFiftyShift        // and by the variance of their cells
	breakout               // the chance that a cleared cell finds all its interior neighbours safe
	innerClears            // live cleared cells with no interior neighbour
	bestClear              // how few cells in doubt the best cleared cell touches
	nextCost               // without progress: the least risk in the region, with a charge for interior neighbours
	secondCost             // and the second least
	laterCost              // with progress: that least, unless a breakout follows
	pairsAfter             // the expected number of forced 50/50s among the pairs that the guess affects
	surePairs              // those that are certain
	bestNext               // without progress: the least cost in the region, with a credit for influence
	bestLater              // with progress: the same
	safeCells              // without progress: how many live cells are nearly safe
	shareLeft              // the share of the region's cells that stay in doubt
	sharpening             // the share of the region's variance that goes
	changeAway             // how much the risks change in other regions
	outcomeCount
)

// Two features sum up the outcomes. The static features follow from risk on: those of the cell, of its region and
// of the whole position, which need no looking ahead.
const (
	formula   = outcomeCount + iota // the fixed score, given that the cell is safe
	likeliest                       // the chance of its likeliest number
	risk
	behind         // its risk over the least
	behindInRegion // and over the least in its region
	pairChance
	blockChance
	witnessChance
	fiftyFiftyShare    // the share of its risk that a forced 50/50 would cost anyway
	fiftyFiftiesAround // the influence of its neighbours
	isInterior
	boxSize
	neighbours         // unknown ones
	sideNeighbours     // those of them that share a side with it
	interiorNeighbours // those that no number touches
	deadNeighbours
	riskAround     // the sum of their risks
	varianceAround // and of their variances
	openness       // their mean number of unknown neighbours
	flagsAround    // proved mines among all eight
	numbers        // that touch it
	leastOutside   // the fewest cells that one of those has beyond the cell's neighbours
	leastOwn       // the fewest neighbours that the cell has beyond one of those
	leastNeed      // the fewest mines that one of those still needs
	leastSpare     // and the fewest safe cells that one has left
	linked         // cells of other boxes with the same risk, which are likely to be safe if it is
	opposed        // and with the opposite risk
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
	regionFiftyFifties
	regionVariance
	regionMines
	regionCountBits  // the information in its number of mines
	regionLayoutBits // and in its layout, once that number is known
	otherCountBits   // the first of those, for the other regions that have no interior
	otherLeastRisk
	componentCountBits
	componentLayoutBits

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

// patch is the index of the first feature of the patch.
const patch = cornersLeft + 1

// Count is the length of a Vector.
const Count = patch + patchCells*cellFeatures

// Vector holds the features of one guess.
type Vector [Count]float32

// IsDead reports whether the guess can show only one number. It needs the one-ply features.
func (x *Vector) IsDead() bool { return x[likeliest] > surelyOneNumber }

// Safety returns the chance that the guess is safe.
func (x *Vector) Safety() float32 { return 1 - x[risk] }

// Formula returns the fixed formula's score for the guess, given that it is safe. It needs the one-ply features.
func (x *Vector) Formula() float32 { return x[formula] }

// log2 returns the binary logarithm to within 0.01, with the same bits on every platform.
func log2(value float32) float32 {
	const mantissaBits, bias = 23, 127
	word := math.Float32bits(value)
	fraction := float32(float32(word&(1<<mantissaBits-1)) / (1 << mantissaBits))
	return float32(int32(word>>mantissaBits)-bias) + fraction + float32(0.3466*fraction*(1-fraction))
}
