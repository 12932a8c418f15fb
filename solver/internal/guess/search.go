package guess

// rankedFrom is the number of layouts from which a search is worth ranking its first moves for.
const rankedFrom = 400

// solveWhole searches the whole position, if it is within the limits.
func (c *Chooser) solveWhole() (Decision, bool) {
	if !c.endgame.SetUp(c.board, c.odds, c.Layouts) {
		return Decision{}, false
	}
	var ranked []Candidate
	if len(c.endgame.Region.Layouts) >= rankedFrom {
		ranked = c.rank()
	}
	c.first = c.first[:0]
	for _, candidate := range ranked {
		c.first = append(c.first, int32(candidate.Cell))
	}
	move, found := c.endgame.Solve(c.Work, c.first)
	d := Decision{Cell: move.Cell, Why: Searched, WinChance: move.WinChance, Candidates: ranked}
	if move.Optimal {
		d.Why = Solved
	}
	return d, found
}

// A narrow search compares at most narrowRivals candidates, which must score within narrowGap of the leader. In each
// later position it tries only the narrowBreadth safest guesses.
const (
	narrowRivals  = 5
	narrowGap     = 0.06
	narrowBreadth = 3
)

// searchNarrowly chooses among the leading candidates by a narrow search, if they are close and the position is within
// the limits. It finds the best move nearly as often as a full search, in a small part of the time.
func (c *Chooser) searchNarrowly(ranked []Candidate) (Decision, bool) {
	c.first = c.first[:0]
	for _, candidate := range ranked[:min(len(ranked), narrowRivals)] {
		if candidate.Score > 0 && candidate.Score >= ranked[0].Score-narrowGap {
			c.first = append(c.first, int32(candidate.Cell))
		}
	}
	if len(c.first) < 2 || c.Layouts == 0 || c.Narrow <= c.Layouts || !c.endgame.SetUp(c.board, c.odds, c.Narrow) {
		return Decision{}, false
	}
	move, found := c.endgame.Compare(c.first, narrowBreadth, c.Work)
	return Decision{Cell: move.Cell, Why: Searched, WinChance: move.WinChance, Candidates: ranked}, found
}
