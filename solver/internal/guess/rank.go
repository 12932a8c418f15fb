package guess

import (
	"cmp"
	"slices"

	"github.com/sapper/sapper/solver/internal/features"
)

// Candidate is a cell that was scored.
type Candidate struct {
	Cell  int
	Score float32 // in proportion to its estimated chance of winning
	Dead  bool    // it can show only one number
	place int32   // its index in the shortlist
}

// ByScore orders candidates best first.
func ByScore(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) }

// The size and the margin of the shortlist from which the fixed formula usually chooses.
const (
	FormulaCandidates = 12
	FormulaMargin     = 0.15
)

// rank scores the likeliest guesses, and returns them best first. It is empty if no live cell could be looked
// ahead from.
func (c *Chooser) rank() []Candidate {
	if c.Candidates == 0 {
		return nil
	}
	c.describer.Dead, c.describer.Influence = c.Dead, c.Influence
	c.describer.Attach(c.board, c.odds)
	c.tangled = c.tangled[:0]
	if c.Model != nil && c.isFamiliar() {
		c.scoreByModel()
	} else {
		c.scoreByFormula()
	}
	if c.Safeguards {
		c.scoreTangled()
	}
	slices.SortStableFunc(c.candidates, ByScore)
	if len(c.candidates) == 0 || c.Dead && c.candidates[0].Dead {
		return nil
	}
	if c.Safeguards && c.Model != nil {
		breakNearTie(c.candidates)
	}
	return c.candidates
}

// breakNearTie gives the lead to the first in reading order of the candidates that a model cannot tell apart, such as two far
// corners. Otherwise each new model would choose among them by chance, and two models would part in most games, which makes
// them far harder to compare. The scores keep their places, and so stay sorted.
func breakNearTie(ranked []Candidate) {
	const nearTie = 1e-4
	leader := &ranked[0]
	for i := 1; i < len(ranked) && ranked[i].Score > leader.Score-nearTie; i++ {
		if rival := &ranked[i]; rival.Cell < leader.Cell {
			*leader, *rival = *rival, *leader
			leader.Score, rival.Score = rival.Score, leader.Score
		}
	}
}

// isFamiliar reports whether the position is enough like those of training. A vast board that is nearly empty or
// nearly full is not: some of its features are far out of range.
func (c *Chooser) isFamiliar() bool {
	const vast = 1000
	return c.odds.Interior < vast || c.odds.InteriorRisk > 0.02 && c.odds.InteriorRisk < 0.5
}

// scoreByFormula looks one guess ahead from each cell of the shortlist, and scores it without a model.
func (c *Chooser) scoreByFormula() {
	c.candidates = c.candidates[:0]
	for _, entry := range c.describer.Shortlist(c.Candidates, c.Margin) {
		if verdict, ok := c.describer.Formula(entry.Cell); ok {
			c.candidates = append(c.candidates, Candidate{Cell: entry.Cell, Dead: verdict.Dead, Score: c.formulaScore(verdict)})
		} else {
			c.tangled = append(c.tangled, entry.Cell)
		}
	}
}

// scoreTangled makes candidates of the cells whose part of the frontier is too tangled to look ahead in, since one of them
// may be far safer than the rest. What follows such a guess is taken to be as bad as what follows the worst live candidate.
func (c *Chooser) scoreTangled() {
	safety := func(cell int) float32 { return float32(1 - c.odds.Risk(cell)) }
	var worst float32
	for _, candidate := range c.candidates {
		if value := candidate.Score / safety(candidate.Cell); value > 0 && (worst == 0 || value < worst) {
			worst = value
		}
	}
	for _, cell := range c.tangled {
		if worst > 0 && c.board.Tiles[cell].Unknown() != 0 {
			c.candidates = append(c.candidates, Candidate{Cell: cell, Score: worst * safety(cell)})
		}
	}
}

func (c *Chooser) formulaScore(verdict features.Verdict) float32 {
	if verdict.Dead && c.Dead {
		return 0
	}
	return verdict.Score
}
