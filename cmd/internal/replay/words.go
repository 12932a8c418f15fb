package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

// label names the kind of a first click or a risk, with a capital.
func (m *Move) label() string {
	switch {
	case m.Kind == solver.First:
		return "First click"
	case m.Kind == solver.Blunder:
		return "Blunder"
	case m.FiftyFifty:
		return "Forced 50/50"
	case m.Early:
		return "Early guess"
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
	unreliable := m.Unreliable || slices.ContainsFunc(m.Rivals, func(c solver.Candidate) bool { return c.Unreliable })
	return unreliable && safety != 0 && safety != 1
}

// RivalFigures writes the figures by which a rival was weighed. One that is not known is empty.
func RivalFigures(rival solver.Candidate) (progress, score, wins string) {
	if rival.Progress >= 0 {
		progress = percent.Format(rival.Progress)
	}
	if rival.WinEstimate != nil {
		wins = rival.WinEstimate.String()
	} else if rival.WinProbability >= 0 {
		wins = percent.Format(rival.WinProbability)
	}
	return progress, text.Score(rival.Score), wins
}

// Headline says what a move is in a few words: "Guess at 4,5: 87.5% safe".
func (m *Move) Headline() string {
	switch action := m.Action; {
	case m.Kind == Known:
		return strings.ToUpper(m.where()[:1]) + m.where()[1:]
	case m.Kind == solver.Wasted:
		return "Wasted " + m.where()
	case action.Kind == engine.Flag:
		return fmt.Sprintf("Flag at %v", m.Cell)
	case action.Kind == engine.Unflag:
		return fmt.Sprintf("Flag taken off %v", m.Cell)
	case action.Kind == engine.Chord && m.Kind == solver.Certain:
		return fmt.Sprintf("Chord at %v: proved safe", action.Cell)
	case action.Kind == engine.Chord:
		return fmt.Sprintf("%s by a chord at %v: %s", m.label(), action.Cell, m.standing())
	case m.Kind == solver.Certain:
		return fmt.Sprintf("%v is proved safe", m.Cell)
	}
	return fmt.Sprintf("%s at %v: %s", m.label(), m.Cell, m.standing())
}

// where names a move's action, such as "chord at 3,4".
func (m *Move) where() string {
	name := "click"
	if m.Action.Kind != engine.Open {
		name = m.Action.Kind.String()
	}
	if c := m.Action.Cell; c.X < 0 || c.Y < 0 {
		return name + " off the board"
	}
	return fmt.Sprintf("%s at %v", name, m.Action.Cell)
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
		return fmt.Sprintf("Lost on move %d, at %v", g.End(), fatal.Hit())
	}
	if g.State == engine.Won {
		return "Won in " + text.Counted(g.End(), "move")
	}
	return "Stopped after " + text.Counted(g.End(), "move")
}

// Summary is the reason of the last frame. Of a lost game, it says whether the guess was forced.
func (g *Game) Summary() string {
	fatal := g.Fatal()
	if g.Game.MinesInView() {
		return "It was played with the mines in view, so its moves are not judged."
	} else if fatal == nil {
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
		return fmt.Sprintf("The guess was not forced: it was %s, while %s.", fatal.standing(), fatal.Advice())
	case fatal.FiftyFifty:
		return "The guess was forced: a 50/50 that no other move could ever have settled."
	case fatal.Early:
		return fmt.Sprintf("The guess was needed, though taken early: waiting could not have helped. It was %s.", fatal.standing())
	case !fatal.Exact && g.OddsNote == "":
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

// Advice sets a guess or a blunder beside the judge's move, in a few words. Of other moves it is empty.
func (m *Move) Advice() string {
	switch {
	case m.Best == nil:
		return ""
	case m.Kind == solver.Blunder && m.Safest < 1:
		return "the chord's cells could have been opened one by one"
	case m.Kind == solver.Blunder && m.Best.Safety < 1: // a weak judge does not find the cell
		return "another cell was proved safe"
	case m.Kind == solver.Blunder:
		return m.Best.Cell.String() + " was proved safe"
	case m.Early:
		return "taken early: waiting could not help"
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
