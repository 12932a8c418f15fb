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

// Shortlist returns the cells that the first sieve would be shown, in the position just surveyed.
func (c *Chooser) Shortlist() (cells []int) {
	for _, e := range c.shortlist(leastGlances) {
		cells = append(cells, int(e.cell))
	}
	return cells
}

// Describe returns the features that the Lookahead or Sequel sieve reads of a guess in the position last chosen in
// or surveyed, or false if the guess is too hard to look ahead from.
func (c *Chooser) Describe(cell int, s Sieve) (x Features, ok bool) {
	if c.takeSurvey(); !c.describeOutlook(cell, &x) {
		return x, false
	}
	if c.describeAtAGlance(cell, &x); s == Sequel {
		c.describeSequel(cell, &x)
	}
	return x, true
}

// LuckOf returns the luck of a guess, in the same position, that has the given mines among its unknown neighbours.
func (c *Chooser) LuckOf(cell, mines int) (luck Luck) {
	var x Features
	if c.takeSurvey(); c.describeOutlook(cell, &x) && c.likely>>mines&1 != 0 {
		for i, feature := range luckFeatures {
			luck[i] = c.outlooks[mines][feature] - x[feature]
		}
	}
	return luck
}
