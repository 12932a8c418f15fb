package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// These are the judge's questions about an action that opens one cell. That is the judged cell, and the only one of
// Adviser.Asked.

// AdviseAs describes the choice that a solver makes here in a game, even if a search finds a better one. It also
// returns the advice to measure the judged cell against. That is the same, unless the solver misses a safe cell.
func (a *Adviser) AdviseAs(ctx context.Context, d guess.Decision, random bool) (own, standard *Advice) {
	chosen := a.choiceOf(d)
	chosen.played, chosen.random = true, random
	safe, _ := a.Proved()
	if len(safe) == 0 || a.Rollouts.Games > 0 {
		a.bestPlay = a.searcher(ctx).BestPlay(&a.State, a.limits())
	}
	switch c := chosen.cell; {
	case len(safe) == 0:
		own = a.adviseGuess(ctx, chosen)
	case slices.Contains(safe, c):
		own = a.adviseSafe(ctx, c)
	default:
		own = &Advice{Cell: c, Kind: Guessed, Safety: a.Safety(c), Unreliable: a.IsUnreliable(c), Reason: "The solver's rules do not find the safe cell."}
		return own, a.adviseSafe(ctx, a.plainest(safe))
	}
	return own, own
}

// Cost returns the cell that wins most often, of those that the advice weighed, with its chance of winning and its lead
// over the judged one. The estimates are nil if they are not known.
func Cost(advice *Advice) (leader engine.Cell, wins, cost *Estimate) {
	if advice.chances == nil || advice.Asked[0].WinEstimate == nil {
		return advice.Asked[0].Cell, nil, nil
	}
	leader, cost = advice.chances.cost(advice.Asked[0].Cell)
	return leader, advice.chances.win(leader), cost
}

// Rivals returns the best few of the cells that the solver weighed, with its own first. The judged cell and the
// leader are never cut.
func Rivals(own *Advice, judged Candidate, leader engine.Cell) []Candidate {
	const most = 5
	rivals := slices.Clone(own.Candidates)
	if len(rivals) == 0 {
		rivals = append(rivals, Candidate{
			Cell: own.Cell, Safety: own.Safety, Unreliable: own.Unreliable, WinEstimate: own.WinEstimate, Progress: -1, Score: -1, WinProbability: -1,
		})
		if own.Optimal {
			rivals[0].WinProbability = own.WinProbability
		}
	}
	if !slices.ContainsFunc(rivals, func(c Candidate) bool { return c.Cell == judged.Cell }) {
		rivals = append(rivals, judged)
	}
	for i := len(rivals) - 1; len(rivals) > most; i-- {
		if rivals[i].Cell != judged.Cell && rivals[i].Cell != leader {
			rivals = slices.Delete(rivals, i, i+1)
		}
	}
	return rivals
}

// Safest returns the safety of the safest hidden cell.
func (a *Adviser) Safest() float64 {
	if safe, _ := a.Proved(); len(safe) > 0 {
		return 1
	}
	return a.Safety(a.safest(1)[0])
}

// WhyGuess gives the reason for a guess that was made while no cell was proved safe.
func (a *Adviser) WhyGuess(advice *Advice) string {
	judged := advice.Asked[0]
	if judged.Cell == advice.Cell {
		return advice.Reason
	}
	return a.ifMine(judged.Cell) + a.whyNot(judged, advice, a.fiftyFiftyAt(judged.Cell))
}

// WhyBlunder names the safe cell that a blunder passed over.
func (a *Adviser) WhyBlunder(safe *Advice) string {
	return fmt.Sprintf("%sNo guess was needed, since %v is safe. %s", a.ifMine(safe.Asked[0].Cell), safe.Cell, safe.Reason)
}

// WhyEarly says why a guess is no blunder, though it passed over a safe cell.
func (a *Adviser) WhyEarly(safe *Advice, gain tactics.Gain) string {
	c := safe.Asked[0].Cell
	if group := a.fiftyFiftyAt(c); group != nil {
		return fiftyFiftyText(c, group) + ", so taking it before the safe cells costs nothing."
	}
	if gain == tactics.NoNews {
		return fmt.Sprintf("This is a needed guess, taken early. Though %v is safe, the safe cells can tell nothing about this one, however far they lead.", safe.Cell)
	}
	return fmt.Sprintf("Though %v is safe, this guess costs nothing: best play wins as often after it as it would by waiting.", safe.Cell)
}

// ifMine returns a sentence and a space if c is proved to be a mine.
func (a *Adviser) ifMine(c engine.Cell) string {
	if a.Risk(c) < 1 {
		return ""
	}
	proof, _ := a.Reasons.Prove(c, true)
	return "This cell is a proved mine. " + proof.Reason + " "
}
