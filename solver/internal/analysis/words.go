package analysis

import (
	"fmt"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/proof"
)

// safetyText says how safe a cell is, as far as that is known.
func (s *Survey) safetyText(c engine.Cell) string {
	switch {
	case s.Exact():
		return percent.Format(s.Safety(c)) + " safe"
	case s.IsUnreliable(c):
		return "a guess with no reliable odds"
	}
	return "an estimated " + percent.Format(s.Safety(c)) + " safe"
}

// whyGuessAtAll says that a guess cannot be avoided, as far as is known.
func (a *Adviser) whyGuessAtAll() string {
	switch {
	case !a.Odds.Exact:
		return "No cell could be proved safe within the work limit."
	case a.position.OpenEdges != 0:
		return "This part of the board proves no cell safe, though the rest of it might."
	case !a.position.TotalKnown():
		return "The numbers prove no cell safe, though the mine total might."
	}
	return "No cell is certain to be safe, so a guess is forced."
}

func fiftyFiftyText(c engine.Cell, group []engine.Cell) string {
	var others []string
	for _, other := range group {
		if other != c {
			others = append(others, other.String())
		}
	}
	return "This is a 50/50 with " + proof.List(others) + " that no move elsewhere can settle"
}

// whyGuess gives the reason for a guess that is advised.
func (a *Adviser) whyGuess(advice *Advice, own choice) string {
	best, safest := advice.Candidates[0], safestOf(advice.Candidates)
	reason := a.whyGuessAtAll() + " "
	if own.random {
		return reason + "This solver guesses at random."
	}
	if group := a.fiftyFiftyAt(best.Cell); group != nil {
		reason += fiftyFiftyText(best.Cell, group)
		if safest.Cell == best.Cell {
			return reason + "."
		}
		if advice.Optimal || own.why == guess.FiftyFifty {
			return reason + fmt.Sprintf(". Though %v is %s, the risk here is the same now as later, and its number may help.",
				safest.Cell, a.safetyText(safest.Cell))
		}
		reason += ". "
	}
	if safest.Cell == best.Cell || !a.Odds.Exact {
		return reason + a.whySafest(advice, own)
	}
	ours, theirs := percent.Apart(best.Safety, safest.Safety)
	return reason + fmt.Sprintf("The safest cell is %v (%s against %s), but %s.", safest.Cell, theirs, ours, whyOver(best, safest, own, advice.chances))
}

func (a *Adviser) whySafest(advice *Advice, own choice) string {
	lead, safest := "This is the safest cell", a.safest(2)
	tied := len(safest) == 2 && asSafe(a.Safety(safest[1]), advice.Safety)
	if tied {
		lead = "This is one of the safest cells"
	}
	switch {
	case !a.Exact():
		return "By the solver's estimate, no cell is safer."
	case advice.Optimal:
		return lead + ", and no move wins more often."
	case own.why == guess.Ranked && tied:
		return lead + ", and the solver rates it highest."
	case own.why == guess.Ranked:
		return lead + ", and the solver rates no riskier one higher."
	}
	return lead + "."
}

// whyOver says why one guess was preferred to a safer one.
func whyOver(best, safest Candidate, own choice, estimated *chances) string {
	switch {
	case safest.WinProbability >= 0 && best.WinProbability > safest.WinProbability:
		ours, theirs := percent.Apart(best.WinProbability, safest.WinProbability)
		return fmt.Sprintf("with best play this one wins %s of the time and that one %s", ours, theirs)
	case safest.WinProbability >= 0 && best.WinProbability == safest.WinProbability:
		return "with best play both win equally often"
	case safest.Dead:
		return "it is dead: it can show only one number, so that number teaches nothing"
	case best.Cell != own.cell || own.why == guess.Solved:
		return "a search of every layout shows that no move wins more often than this one"
	case own.why == guess.Sealed:
		return "this is the best play in a sealed region, which no move elsewhere can help"
	case own.why == guess.FiftyFifty:
		return "nothing can tell this cell from its twin, so the risk is the same now as later, and its number may help"
	case own.why == guess.Pseudo:
		return "this one is either safe or part of a 50/50 that nothing can settle, so opening it adds no risk to the game"
	case own.why == guess.Searched:
		return "this one won the most layouts in a search that tried only some of the ways to play on"
	case own.why == guess.Safest:
		return "this one is the safest by the solver's own reckoning"
	case estimated != nil && estimated.lead(best.Cell, safest.Cell, 1).Low > 0:
		return "this one wins more often"
	case estimated != nil:
		return "the solver rates this one higher"
	case safest.Progress >= 0 && best.Progress > safest.Progress+1e-9:
		ours, theirs := percent.Apart(best.Progress, safest.Progress)
		return fmt.Sprintf("this one is likelier to prove another cell safe (%s against %s)", ours, theirs)
	}
	return "the solver rates what follows this one higher, counting the next guess and the 50/50s that it may avoid"
}

// byRollouts returns a space and a sentence on how an advised guess fared, or nothing if there is no more to say. It sets
// the guess against a rival that clearly wins more often, or else the safest cell, or else the strongest rival.
func (advice *Advice) byRollouts() string {
	c := advice.chances
	if c == nil || advice.Optimal {
		return ""
	}
	rival, lead, found := c.strongestRival(advice.Cell)
	switch safest := safestOf(advice.Candidates).Cell; {
	case !found:
		return ""
	case lead.Low > 0:
		return fmt.Sprintf(" However, %v does better. %s", rival, c.compare(lead, rival.String(), rival, advice.Cell, "this one"))
	case safest != advice.Cell:
		rival, lead = safest, c.lead(safest, advice.Cell, 1)
	}
	return " " + c.compare(lead, "this one", advice.Cell, rival, rival.String())
}

// compare is a sentence on two moves, given the lead of either. It admits it if the rollouts leave their order in doubt.
// It passes over an exact value that only one of them has, since best play wins more often than the rollouts do.
func (c *chances) compare(lead Estimate, name string, cell, other engine.Cell, otherName string) string {
	if ours, theirs := c.win(cell), c.win(other); ours.Rollouts == 0 && theirs.Rollouts == 0 {
		return fmt.Sprintf("With best play %s wins %v of the time, against %v for %s.", name, ours, theirs, otherName)
	}
	doubt := ""
	if lead.Low <= 0 && lead.High >= 0 {
		doubt = ", which is too close to call"
	}
	return fmt.Sprintf("In %s of each, %s wins about %v against %v for %s%s.",
		text.Counted(c.tally.Layouts, "rollout"), name, c.played(cell), c.played(other), otherName, doubt)
}

// whyNot sets a guess against the solver's own.
func (a *Adviser) whyNot(judged Candidate, advice *Advice, group []engine.Cell) string {
	best, reason := advice.Candidates[0], a.whyGuessAtAll()+" "
	if group != nil {
		reason += fiftyFiftyText(judged.Cell, group) + ". "
	} else if judged.Dead {
		reason += "This cell is dead: it can show only one number. "
	}
	reason += fmt.Sprintf("The solver would open %v, which is %s", best.Cell, a.safetyText(best.Cell))
	switch ours, theirs := percent.Apart(judged.WinProbability, best.WinProbability); {
	case judged.Safety == 0 && best.WinProbability < 0:
		return reason + "."
	case (judged.WinProbability < 0 || best.WinProbability < 0) && advice.chances != nil:
		c := advice.chances
		return reason + ". " + c.compare(c.lead(best.Cell, judged.Cell, 1), "that one", best.Cell, judged.Cell, "this one")
	case judged.WinProbability < 0 || best.WinProbability < 0:
		return reason + "."
	case judged.WinProbability == best.WinProbability:
		return reason + "; with best play both win " + ours + " of the time."
	default:
		return reason + fmt.Sprintf("; with best play that wins %s of the time, and this %s.", theirs, ours)
	}
}

// WhyFirstIsSafe says what the rule does for a first click.
func (a *Adviser) WhyFirstIsSafe() string {
	switch size, counted := a.position.Size, a.position.TotalKnown(); {
	case counted && size.Mines == 0:
		return "The board has no mines."
	case counted && size.Mines == size.Cells():
		return "Every cell holds a mine."
	case a.Rule == engine.None:
		return "Nothing protects the first click, and every cell is as risky as any other."
	case a.Rule == engine.Opening:
		return "The first click is always safe, and opens an area."
	}
	return "The first click is always safe."
}

// openingText returns a sentence and a space on the chance that a first click opens an area, unless that is certain.
func (a *Adviser) openingText(click engine.Cell) string {
	chance := a.openingChance(click)
	if chance == 1 {
		return ""
	}
	if !a.Exact() {
		return "Its chance of an opening is an estimated " + percent.Format(chance) + ". "
	}
	return "Its chance of an opening is " + percent.Decimals(chance, 2) + ". "
}

func whyStart(advice *Advice) string {
	if !advice.Optimal {
		return "This is where the solver starts; best play from here is not known."
	}
	for _, c := range advice.Candidates {
		if c.WinProbability < advice.WinProbability {
			ours, theirs := percent.Apart(advice.WinProbability, c.WinProbability)
			return fmt.Sprintf("No start wins more often: with best play this one wins %s of the time, and %v wins %s.", ours, c.Cell, theirs)
		}
	}
	return "No start wins more often."
}
