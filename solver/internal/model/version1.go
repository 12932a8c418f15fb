package model

import "strings"

// Version 1 files name no features. They have three networks, which read these, known then as feature set 1.
const (
	outcomeFeatures1 = `
		progress twoClears fourClears clears liveClear twoLiveClears liveClears cascade telling newGround riskCleared
		anyFound minesFound nextRisk secondRisk regionRisk nearbyRisk hardNext easyNext laterRisk idleRisk regionDone
		information interiorShift halves variance zero minesAround witnessShift fiftyFiftyShift breakout innerClears
		bestClear nextCost secondCost laterCost formula likeliest`
	staticFeatures1 = `
		risk behind behindInRegion pairChance blockChance witnessChance fiftyFiftyShare fiftyFiftiesAround isInterior
		boxSize neighbours sideNeighbours interiorNeighbours deadNeighbours riskAround varianceAround openness flagsAround
		numbers leastOutside leastOwn leastNeed leastSpare linked opposed isCorner isEdge oneFromWall twoFromWall
		cornerDistance flagsWide unknownWide interiorWide travel inMainRegion regionShare regionSize regionInterior
		regionLive regionDensity regionFiftyFifties unknownShare unknowns density layouts leastRisk interiorCells
		interiorRisk regionCount cornersLeft`
	twoPlyFeatures1 = `
		stalls stallsLive stallsGround stallsFew stallRisk stallLiveRisk stallFewRisk laterMinesFound`
)

var version1Labels = []label{
	{"static", strings.Fields(staticFeatures1)},
	{"one-ply", strings.Fields(outcomeFeatures1 + staticFeatures1)},
	{"two-ply", strings.Fields(outcomeFeatures1 + staticFeatures1 + twoPlyFeatures1)},
}
