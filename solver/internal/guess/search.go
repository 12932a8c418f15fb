package guess

import "github.com/sapper/sapper/solver/internal/tactics"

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

// A narrow search compares at most narrowRivals candidates, which must score within narrowGap of the leader. The model is
// at its worst in such positions, so the ranking before it looks ahead from more cells than usual.
const (
	narrowRivals = 7
	narrowGap    = 0.1
	gapForNarrow = 0.15

	costlyFrom, costlyRivals = 3000, 5 // it takes fewer rivals where there are many layouts
)

// isNarrow reports whether the position is one for a narrow search.
func (c *Chooser) isNarrow() bool {
	return c.Layouts > 0 && c.Narrow > c.Layouts && tactics.IsListable(c.board, c.odds, c.Narrow)
}

// searchNarrowly chooses among the leading candidates by a narrow search, if they are close and the position is within
// the limits. It finds the best move less often than a full search, but in a small part of the time.
func (c *Chooser) searchNarrowly(ranked []Candidate) (Decision, bool) {
	if !c.isNarrow() {
		return Decision{}, false
	}
	c.first = c.first[:0]
	rivals := narrowRivals
	if !tactics.IsListable(c.board, c.odds, costlyFrom) {
		rivals = costlyRivals
	}
	for _, candidate := range ranked[:min(len(ranked), rivals)] {
		if candidate.Score > 0 && candidate.Score >= ranked[0].Score-narrowGap {
			c.first = append(c.first, int32(candidate.Cell))
		}
	}
	if len(c.first) < 2 || !c.endgame.SetUp(c.board, c.odds, c.Narrow) {
		return Decision{}, false
	}
	move, found := c.endgame.Compare(c.first, c.Work)
	return Decision{Cell: move.Cell, Why: Searched, WinChance: move.WinChance, Candidates: ranked}, found
}
