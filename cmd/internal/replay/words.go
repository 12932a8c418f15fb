package replay

import (
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

// label names the kind of a move, with a capital.
func (m *Move) label() string {
	switch {
	case m.Kind == solver.First:
		return "First click"
	case m.Kind == solver.Certain:
		return "Certain"
	case m.Kind == solver.Blunder:
		return "Blunder"
	case m.Toss:
		return "Forced 50/50"
	}
	return "Guess"
}

// Chance writes a safety in the move's position, such as "87.5%", or "about 87.5%" if it is an estimate, or "?"
// if it is one that is not fit to show.
func (m *Move) Chance(safety float64) string {
	if m.Withholds(safety) {
		return "?"
	}
	if m.Exact || safety == 0 || safety == 1 {
		return percent.Format(safety)
	}
	return "about " + percent.Format(safety)
}

// Withholds reports whether a safety in the move's position must not be shown. A move's figures are there to be
// compared, so one unreliable estimate hides them all, apart from proofs.
func (m *Move) Withholds(safety float64) bool {
	unreliable := m.Unreliable || m.Best != nil && m.Best.Unreliable ||
		slices.ContainsFunc(m.Candidates, func(c solver.Candidate) bool { return c.Unreliable })
	return unreliable && safety != 0 && safety != 1
}

// Headline says what a move is in a few words: "Guess at 4,5: 87.5% safe".
func (m *Move) Headline() string {
	if m.Kind == solver.Certain {
		return fmt.Sprintf("%v is proved safe", m.Cell)
	}
	return fmt.Sprintf("%s at %v: %s", m.label(), m.Cell, m.standing())
}

// MostRivals is how many rivals a move lists.
const MostRivals = 5

// Rivals returns the best moves that the judge weighed, its own choice first. If there are any, the cut to
// MostRivals spares the move that was played, and the one that its cost is measured against.
func (m *Move) Rivals() []solver.Candidate {
	if m.Best == nil {
		return nil
	}
	unrated := func(c engine.Cell, safety float64, wins *solver.Estimate) solver.Candidate {
		return solver.Candidate{Cell: c, Safety: safety, Progress: -1, Score: -1, WinProbability: -1, WinEstimate: wins}
	}
	rivals := slices.Clone(m.Candidates)
	if len(rivals) == 0 {
		rivals = append(rivals, unrated(m.Best.Cell, m.Best.Safety, m.Best.WinEstimate))
	}
	if !slices.ContainsFunc(rivals, func(c solver.Candidate) bool { return c.Cell == m.Cell }) {
		rivals = append(rivals, unrated(m.Cell, m.Safety, m.WinEstimate))
	}
	for i := len(rivals) - 1; len(rivals) > MostRivals; i-- {
		isLeader := m.Cost != nil && rivals[i].Cell == m.Leader
		if rivals[i].Cell != m.Cell && !isLeader {
			rivals = slices.Delete(rivals, i, i+1)
		}
	}
	return rivals
}

// Result returns "won", "lost" or "unfinished".
func (g *Game) Result() string {
	if g.State == engine.Playing {
		return "unfinished"
	}
	return g.State.String()
}

// Outcome is the headline of the last frame: "Won in 212 moves".
func (g *Game) Outcome() string {
	if fatal := g.Fatal(); fatal != nil {
		return fmt.Sprintf("Lost on move %d, at %v", g.End(), fatal.Cell)
	}
	if g.State == engine.Won {
		return "Won in " + text.Counted(g.End(), "move")
	}
	return "Stopped after " + text.Counted(g.End(), "move")
}

// Verdict is the reason of the last frame. Of a lost game, it says whether the guess was forced.
func (g *Game) Verdict() string {
	fatal := g.Fatal()
	if fatal == nil {
		return g.risksTaken()
	}
	t := g.Tally()
	if survived := t.Blunders - t.LostToBlunders; survived > 0 {
		return fmt.Sprintf("%s It came after %s.", g.whyLost(fatal), text.Counted(survived, "blunder"))
	}
	return g.whyLost(fatal)
}

func (g *Game) whyLost(fatal *Move) string {
	switch {
	case fatal.Kind == solver.First:
		return fmt.Sprintf("The guess was forced: it was the first click, and %s safe.", fatal.Chance(fatal.Safety))
	case fatal.Kind == solver.Blunder:
		return fmt.Sprintf("The guess was not forced: it was %s, while %s was proved safe.", fatal.standing(), fatal.safeCell())
	case fatal.Toss:
		return "The guess was forced: a 50/50 that no other move could ever have settled."
	case !fatal.Exact:
		return fmt.Sprintf("A guess seemed forced: no cell was proved safe within the work limit. This one was %s%s.", fatal.standing(), g.alternative(fatal))
	}
	return fmt.Sprintf("A guess was forced: no cell was proved safe. This one was %s%s.", fatal.standing(), g.alternative(fatal))
}

// standing says what was known of the move's cell.
func (m *Move) standing() string {
	if m.Safety == 0 {
		return "a proved mine"
	}
	return m.Chance(m.Safety) + " safe"
}

// safeCell names what a blunder passed over. A weak judge does not find it.
func (m *Move) safeCell() string {
	if m.Best == nil || m.Best.Safety < 1 {
		return "another cell"
	}
	return m.Best.Cell.String()
}

// Advice sets a guess or a blunder beside the judge's move, in a few words. Of other moves it is empty.
func (m *Move) Advice() string {
	switch {
	case m.Kind == solver.Blunder:
		return m.safeCell() + " was proved safe"
	case m.Best == nil:
		return ""
	case m.Best.Cell == m.Cell:
		return "the same"
	}
	return fmt.Sprintf("%v (%s safe)", m.Best.Cell, m.Chance(m.Best.Safety))
}

// alternative says what the judge would have done in place of a fatal guess, if anything else.
func (g *Game) alternative(fatal *Move) string {
	if fatal.Best == nil || fatal.Best.Cell == fatal.Cell {
		return ""
	}
	held := "held no mine"
	if g.Layout.IsMine(fatal.Best.Cell) {
		held = "held a mine too"
	}
	return fmt.Sprintf("; %s would have opened %v (%s), which %s", g.Judge, fatal.Best.Cell, fatal.Chance(fatal.Best.Safety), held)
}

func (g *Game) risksTaken() string {
	t := g.Tally()
	if t.Risks == 0 {
		return "No move was a guess."
	}
	chance := percent.Format(g.Survival(g.End()))
	if t.Estimates > 0 {
		chance = "about " + chance
	}
	taken := text.Counted(t.Risks, "guess")
	if t.Blunders > 0 {
		taken = text.Counted(t.Risks-t.Blunders, "needed guess") + " and " + text.Counted(t.Blunders, "blunder")
	}
	switch {
	case t.Risks > 1:
		return fmt.Sprintf("It took %s. The chance of surviving them all was %s.", taken, chance)
	case t.Blunders == 1:
		return fmt.Sprintf("No guess was needed, but there was one blunder, which was %s safe.", chance)
	}
	return fmt.Sprintf("It took one guess, which was %s safe.", chance)
}
