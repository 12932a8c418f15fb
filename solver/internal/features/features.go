// Package features describes a guess by numbers, for a model to read.
//
// A good guess is not merely a safe one. It should also show a number that proves other cells safe, leave easy guesses
// behind if it does not, and spoil 50/50s before they form. Each feature measures a little of that.
//
// Static features are read off the position as it is, and cost little. One-ply features look one move ahead, as a ply does
// in chess: they come from the odds after each number that the guess might show, and cost about eight times as much.
//
// The comments here use these words:
//
//   - The frontier is the unknown cells that touch a number, and the interior is the other unknown cells.
//   - A box is frontier cells that touch the same numbers, and a component is boxes that numbers link together.
//   - A region is unknown cells that are linked by touching or by numbers. Only the mine total ties two regions together.
//   - A cell's risk is its chance of being a mine. A cell is dead if it can show only one number, and otherwise live.
//   - A witness of a pair or a 2x2 block is a cell whose number would tell its two arrangements of mines apart. If all the
//     witnesses are mines, the shape is a 50/50. A cell's influence is its chance of ending in one.
//
// A model's file names the features that it reads. So a new one may go anywhere in the lists below, but a released one must
// keep its name and its meaning.
//
// Features have the same bits on every platform. So products are converted explicitly before they are added, which
// stops the compiler from fusing them, and no library logarithm is used.
package features

import "math"

// An outcome is one number that a guess may show. The features in this list describe the position after an outcome, and a
// Vector holds their means over all the outcomes, weighted by chance. A feature that is a statement is 1 where it is true.
//
// A cell is cleared if the outcome proves it safe, and in doubt while it is proved neither way. An outcome makes progress
// if it clears a cell. The cost of a later guess is its risk, plus a little for each of its neighbours in the interior,
// since a number among many such cells seldom proves anything.
const (
	progress        = iota // Some cell is cleared.
	twoClears              // Two or more cells are cleared.
	fourClears             // Four or more cells are cleared.
	clears                 // The number of cleared cells.
	liveClear              // Some cleared cell has a neighbour in doubt, so its number may help.
	twoLiveClears          // Two or more cleared cells have such a neighbour.
	liveClears             // The number of cleared cells that have one.
	cascade                // The chance that some cleared cell shows that all its neighbours in doubt are safe.
	telling                // The best chance that a cleared cell shows them to be all safe or all mines.
	newGround              // The number of interior cells beside cleared cells.
	riskCleared            // The sum of the risks that the cleared cells had.
	anyFound               // Some cell is proved to be a mine.
	minesFound             // The number of cells that are proved to be mines.
	nextRisk               // Without progress, the risk of the safest live cell.
	secondRisk             // Without progress, the risk of the second safest.
	regionRisk             // Without progress, the least risk in the guess's region.
	nearbyRisk             // Without progress, the least risk within two cells of the guess.
	hardNext               // Without progress, the region's least risk is above a quarter.
	easyNext               // Without progress, how far that risk is below a tenth.
	laterRisk              // With progress, the region's least risk times the chance of no cascade.
	idleRisk               // With progress, the region's least risk if no cleared cell has a neighbour in doubt.
	regionDone             // No cell of the region is left in doubt.
	information            // How surprising the number is, in bits.
	interiorShift          // The change in the expected number of mines in the interior.
	halves                 // The change in the number of two-cell boxes whose risk is a half.
	variance               // The change in the sum of risk × (1 - risk) over the cells, which measures doubt.
	zero                   // No unknown neighbour of the guess is a mine.
	minesAround            // The number of its unknown neighbours that are mines.
	witnessShift           // The change in the chance of 50/50s that follows from the new risks of their witnesses.
	fiftyFiftyShift        // The change in that chance that follows from the new risks of their own cells.
	breakout               // The chance that some cleared cell has interior neighbours, and that all of them are safe.
	innerClears            // The number of cleared cells that have a neighbour in doubt, but none in the interior.
	bestClear              // Eight, less the fewest neighbours in doubt that a cleared cell with any has.
	nextCost               // Without progress, the least cost of a guess in the region.
	secondCost             // Without progress, the second least.
	laterCost              // With progress, the least cost times the chance of no breakout.
	pairsAfter             // The expected number of 50/50s among the pairs that the guess affects.
	surePairs              // The number of those 50/50s that are certain.
	bestNext               // Without progress, the least cost in the region, less a credit for the cell's influence.
	bestLater              // With progress, the same.
	safeCells              // Without progress, about how many live cells of the region are nearly safe.
	shareLeft              // The share of the region's cells that stay in doubt.
	sharpening             // The share of the region's doubt that goes.
	changeAway             // How much the risks change in other regions.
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
