package features

import "slices"

// Depth says how far ahead one must look to work out a feature.
type Depth int

// The depths.
const (
	Static Depth = iota // the position as it is
	OnePly              // what each number of the guess would lead to
)

// Names lists the features that are known at a depth, those of lesser depths included.
func Names(depth Depth) []string {
	if depth == Static {
		return names[risk:patch]
	}
	return names[:]
}

// Index returns the place of a feature in a Vector, or -1 if there is none of that name.
func Index(name string) int { return slices.Index(names[:], name) }

// NeedsShapes reports whether the feature at a place in a Vector is worked out only if a Describer's Shapes is set.
func NeedsShapes(place int) bool { return place >= patch || place == pairsAfter || place == surePairs }

func init() { copy(names[patch:], patchNames()) }

// names gives each feature the name that a model's file knows it by. Those of the patch are made by patchNames.
var names = [Count]string{
	progress: "progress", twoClears: "twoClears", fourClears: "fourClears", clears: "clears", liveClear: "liveClear",
	twoLiveClears: "twoLiveClears", liveClears: "liveClears", cascade: "cascade", telling: "telling",
	newGround: "newGround", riskCleared: "riskCleared", anyFound: "anyFound", minesFound: "minesFound",
	nextRisk: "nextRisk", secondRisk: "secondRisk", regionRisk: "regionRisk", nearbyRisk: "nearbyRisk",
	hardNext: "hardNext", easyNext: "easyNext", laterRisk: "laterRisk", idleRisk: "idleRisk", regionDone: "regionDone",
	information: "information", interiorShift: "interiorShift", halves: "halves", variance: "variance", zero: "zero",
	minesAround: "minesAround", witnessShift: "witnessShift", fiftyFiftyShift: "fiftyFiftyShift", breakout: "breakout",
	innerClears: "innerClears", bestClear: "bestClear", nextCost: "nextCost", secondCost: "secondCost",
	laterCost: "laterCost", pairsAfter: "pairsAfter", surePairs: "surePairs", bestNext: "bestNext",
	bestLater: "bestLater", safeCells: "safeCells", shareLeft: "shareLeft", sharpening: "sharpening",
	changeAway: "changeAway", formula: "formula", likeliest: "likeliest", risk: "risk", behind: "behind",
	behindInRegion: "behindInRegion", pairChance: "pairChance", blockChance: "blockChance",
	witnessChance: "witnessChance", fiftyFiftyShare: "fiftyFiftyShare", fiftyFiftiesAround: "fiftyFiftiesAround",
	isInterior: "isInterior", boxSize: "boxSize", neighbours: "neighbours", sideNeighbours: "sideNeighbours",
	interiorNeighbours: "interiorNeighbours", deadNeighbours: "deadNeighbours", riskAround: "riskAround",
	varianceAround: "varianceAround", openness: "openness", flagsAround: "flagsAround", numbers: "numbers",
	leastOutside: "leastOutside", leastOwn: "leastOwn", leastNeed: "leastNeed", leastSpare: "leastSpare",
	linked: "linked", opposed: "opposed", isCorner: "isCorner", isEdge: "isEdge", oneFromWall: "oneFromWall",
	twoFromWall: "twoFromWall", cornerDistance: "cornerDistance", flagsWide: "flagsWide", unknownWide: "unknownWide",
	interiorWide: "interiorWide", travel: "travel", inMainRegion: "inMainRegion", regionShare: "regionShare",
	regionSize: "regionSize", regionInterior: "regionInterior", regionLive: "regionLive",
	regionDensity: "regionDensity", regionFiftyFifties: "regionFiftyFifties", regionVariance: "regionVariance",
	regionMines: "regionMines", regionCountBits: "regionCountBits", regionLayoutBits: "regionLayoutBits",
	otherCountBits: "otherCountBits", otherLeastRisk: "otherLeastRisk", componentCountBits: "componentCountBits",
	componentLayoutBits: "componentLayoutBits", unknownShare: "unknownShare", unknowns: "unknowns", density: "density",
	layouts: "layouts", leastRisk: "leastRisk", interiorCells: "interiorCells", interiorRisk: "interiorRisk",
	regionCount: "regionCount", cornersLeft: "cornersLeft",
}
