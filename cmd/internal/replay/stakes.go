package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

// Wins writes the chance of winning with the move, such as "47.1 ±0.3%". It is empty if that was not worked out.
func (m *Move) Wins() string {
	if m.WinEstimate == nil {
		return ""
	}
	return m.WinEstimate.String()
}

// Loss writes the move's cost in percentage points, and the move that it is measured against: "0.9 ±0.2 to 3,4". It is
// "none" if no rival did better, and empty if that was not worked out.
func (m *Move) Loss() string {
	switch {
	case m.Cost == nil:
		return ""
	case m.Leader == m.Cell && m.Kind == solver.Blunder:
		return "too small to tell"
	case m.Leader == m.Cell:
		return "none"
	}
	return fmt.Sprintf("%s to %v", m.costInPoints(), m.Leader)
}

func (m *Move) costInPoints() string { return strings.TrimSuffix(m.Cost.String(), "%") }

// Stakes is a sentence on the chance of winning with the move, and on its cost. It is empty without rollouts.
func (m *Move) Stakes() string {
	if m.WinEstimate == nil {
		return m.WhyNoRollouts
	}
	wins := "It wins an estimated " + m.Wins()
	if m.WinEstimate.Rollouts == 0 {
		wins = "With best play it wins " + m.Wins()
	}
	switch {
	case m.Cost == nil || m.Leader == m.Cell && m.Best == nil:
		return wins + "."
	case m.Leader == m.Cell && m.Kind == solver.Blunder:
		return wins + ". Its cost is too small for these rollouts to tell."
	case m.Leader == m.Cell:
		return wins + ", and no rival did better."
	case m.Cost.Low == 0:
		return fmt.Sprintf("%s. It may cost nothing: %v is ahead by only %s points.", wins, m.Leader, m.costInPoints())
	}
	return fmt.Sprintf("%s, and costs %s points against %v.", wins, m.costInPoints(), m.Leader)
}

// StakesNotes are the sentences that explain a table of Wins and Loss. There are none without rollouts.
func (g *Game) StakesNotes() (notes []string) {
	if g.Rollouts == 0 {
		return nil
	}
	notes = []string{
		fmt.Sprintf("A figure with ± is an estimate from %s, with its 95%% interval; any other is exact.", text.Counted(g.Rollouts, "rollout")),
		"Cost is the points of winning chance given up to the best rival. A cost within its ± may be chance.",
	}
	for i := range g.Moves {
		if why := g.Moves[i].WhyNoRollouts; why != "" && !slices.Contains(notes, why) {
			notes = append(notes, why)
		}
	}
	return notes
}
