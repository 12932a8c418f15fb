package guess

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// Luck is how much better a guess turned out than expected, in some features of its outlook. Its mean is zero.
type Luck [len(luckFeatures)]float32

var luckFeatures = [...]int{
	progress, twoClears, liveClear, liveClears, cascade, regionRisk, laterRisk, minesFound, interiorShift, halves, doubt, zero,
}

// Survey prepares to describe guesses in a position. The odds must be exact.
func (c *Chooser) Survey(b *deduce.Board, o *odds.Odds) {
	c.attach(b, o)
	c.takeSurvey()
}

// Describe returns the features of a guess in the position last chosen in or surveyed, or false if it is too
// hard to look ahead from.
func (c *Chooser) Describe(cell int) (x Features, ok bool) {
	c.takeSurvey()
	ok = c.describe(cell, &x)
	return x, ok
}

// LuckOf returns the luck of a guess, in the same position, that has the given mines among its unknown neighbours.
func (c *Chooser) LuckOf(cell, mines int) (luck Luck) {
	if x, ok := c.Describe(cell); ok && c.likely>>mines&1 != 0 {
		for i, feature := range luckFeatures {
			luck[i] = c.outlooks[mines][feature] - x[feature]
		}
	}
	return luck
}
