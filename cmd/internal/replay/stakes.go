package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

// Wins writes the chance of winning with the action, such as "47.1 ±0.3%". It is empty if that was not worked out.
func (v *Verdict) Wins() string {
	if v.WinEstimate == nil {
		return ""
	}
	return v.WinEstimate.String()
}

// Loss writes the action's cost in percentage points, and the cell that it is measured against: "0.9 ±0.2 to 3,4". It is
// "none" if no rival did better, and empty if that was not worked out.
func (v *Verdict) Loss() string {
	switch {
	case v.Cost == nil:
		return ""
	case v.Leader == v.Cell && v.Kind == solver.Blunder:
		return "too small to tell"
	case v.Leader == v.Cell:
		return "none"
	}
	return fmt.Sprintf("%s to %v", v.costInPoints(), v.Leader)
}

func (v *Verdict) costInPoints() string { return strings.TrimSuffix(v.Cost.String(), "%") }

// Stakes is a sentence on the chance of winning with the action, and on its cost. It is empty without rollouts.
func (v *Verdict) Stakes() string {
	if v.WinEstimate == nil {
		return v.WhyNoRollouts
	}
	wins := "It wins an estimated " + v.Wins()
	if v.WinEstimate.Rollouts == 0 {
		wins = "With best play it wins " + v.Wins()
	}
	switch {
	case v.Cost == nil || v.Leader == v.Cell && v.Best == nil:
		return wins + "."
	case v.Leader == v.Cell && v.Kind == solver.Blunder:
		return wins + ". Its cost is too small for these rollouts to tell."
	case v.Leader == v.Cell:
		return wins + ", and no rival did better."
	case v.Cost.Low == 0:
		return fmt.Sprintf("%s. It may cost nothing: %v is ahead by only %s points.", wins, v.Leader, v.costInPoints())
	}
	return fmt.Sprintf("%s, and costs %s points against %v.", wins, v.costInPoints(), v.Leader)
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
	for i := range g.Verdicts {
		if why := g.Verdicts[i].WhyNoRollouts; why != "" && !slices.Contains(notes, why) {
			notes = append(notes, why)
		}
	}
	return notes
}
