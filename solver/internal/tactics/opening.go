package tactics

import (
	"math"

	"github.com/sapper/sapper/engine"
)

// OpeningChance returns the chance that a first click shows a 0, and so opens an area.
func OpeningChance(size engine.Size, rule engine.Rule, click engine.Cell) float64 {
	cells, mines, around := size.Cells(), size.Mines, protectedBy(size, engine.Opening, click)-1
	switch {
	case around+1 > cells-mines:
		return 0
	case rule == engine.Opening:
		return 1
	case rule == engine.Safe:
		return allSafe(around, cells-1, mines)
	case rule == engine.None:
		return allSafe(around+1, cells, mines)
	}
	// Under the xp rule the neighbours must be dealt no mine, and none must move among them. One does if the click is
	// a mine, and so is every cell that comes before the first neighbour.
	before := size.Index(engine.Cell{X: max(0, click.X-1), Y: max(0, click.Y-1)})
	return allSafe(around, cells, mines) * (1 - allMined(before+1, cells-around, mines))
}

// allSafe returns the chance that a few given cells hold no mine, if the mines are dealt evenly.
func allSafe(given, cells, mines int) float64 {
	chance := 1.0
	for i := range given {
		chance *= float64(cells-mines-i) / float64(cells-i)
	}
	return chance
}

// allMined returns the chance that some given cells are all mines. There may be very many, so it takes logarithms.
func allMined(given, cells, mines int) float64 {
	if given > mines {
		return 0
	}
	logFactorial := func(n int) float64 {
		value, _ := math.Lgamma(float64(n + 1))
		return value
	}
	return math.Exp(logFactorial(mines) - logFactorial(mines-given) - logFactorial(cells) + logFactorial(cells-given))
}
