package analysis

import (
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver/internal/proof"
)

// Exact reports whether the odds are the true ones: every layout was counted, and nothing had to be assumed.
func (s *Survey) Exact() bool {
	return s.Odds.Exact && s.position.TotalKnown() && !s.NoGuess && !s.NeedsFirstClick()
}

// WhyInexact gives each reason why the odds are not Exact, in a sentence or a few.
func (s *Survey) WhyInexact() (reasons []string) {
	if edges := s.position.OpenEdges; edges != 0 {
		reasons = append(reasons, fmt.Sprintf(
			"This is part of a board, which may go on at the %s. Proved cells hold whatever lies outside. %s",
			proof.List(edges.Names()), s.densityText()))
	} else if !s.position.TotalKnown() {
		reasons = append(reasons, "The mine total is not given. Proved cells hold for every total. "+s.densityText())
	}
	if s.NeedsFirstClick() {
		reasons = append(reasons, fmt.Sprintf(
			"Under xp the exact odds need the first click, which is not given. These assume that it was not %v.",
			s.position.Size.Cell(slices.IndexFunc(s.position.Squares, engine.Square.IsOpen))))
	}
	if s.NoGuess {
		reasons = append(reasons, "This board was dealt to need no guess, which rules out some layouts. "+
			"Proved cells hold, but the other odds are estimates that assume an even deal.")
	}
	if !s.Odds.Exact {
		reasons = append(reasons, s.pastLimitText())
	}
	return reasons
}

func (s *Survey) densityText() string {
	return fmt.Sprintf("The other odds are estimates, which assume that %.0f%% of the board's cells are mines.", 100*s.Density)
}

func (s *Survey) pastLimitText() string {
	notice := "This position is past the work limit, so its figures are estimates. Proved cells are still proved."
	if s.edgeLimit() < s.scaled(oddsLimit) {
		notice += fmt.Sprintf(" The limit was lowered to fit in %s MB of memory.", text.Grouped(s.Memory/1e6))
	}
	if s.Unreliable() != nil {
		notice += " A cell has no figure where its estimate may be over 5 points off."
	}
	if s.position.TotalKnown() && s.Layouts() == "" {
		notice += " There is no layout count, since its estimate may be off by over a factor of ten."
	}
	return notice
}

// NeedsFirstClick reports whether the odds depend on a first click that the position does not give.
//
// A mine that the xp rule moves passes over the first click, and stops at any other safe cell. So the odds hang on
// whether the first open cell was that click, to the extent that the cells before it and the next may all be mines.
func (s *Survey) NeedsFirstClick() bool {
	const negligible = 1e-12
	p := s.position
	if s.Rule != engine.XP || p.FirstClick != nil || !p.TotalKnown() {
		return false
	}
	first := slices.IndexFunc(p.Squares, engine.Square.IsOpen)
	if !slices.ContainsFunc(p.Squares[first+1:], engine.Square.IsOpen) {
		return false // the only open cell was the first click
	}
	allMines := s.Risk(p.Size.Cell(first + 1))
	for i := 0; i < first && allMines > negligible; i++ {
		allMines *= s.Risk(p.Size.Cell(i))
	}
	return allMines > negligible
}
