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
func (v *Verdict) label() string {
	switch {
	case v.Kind == solver.First:
		return "First click"
	case v.Kind == solver.Blunder:
		return "Blunder"
	case v.FiftyFifty:
		return "Forced 50/50"
	case v.Early:
		return "Early guess"
	}
	return "Guess"
}

// Chance writes a safety in the action's position, such as "87.5%", or "about 87.5%" if it is an estimate, or "?"
// if it is one that is not fit to show.
func (v *Verdict) Chance(safety float64) string {
	if v.Withholds(safety) {
		return "?"
	}
	if v.Exact || safety == 0 || safety == 1 {
		return percent.Format(safety)
	}
	return "about " + percent.Format(safety)
}

// Withholds reports whether a safety in the action's position must not be shown. An action's figures are there to be
// compared, so one unreliable estimate hides them all, apart from proofs.
func (v *Verdict) Withholds(safety float64) bool {
	unreliable := v.Unreliable || slices.ContainsFunc(v.Rivals, func(c solver.Candidate) bool { return c.Unreliable })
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

// Headline says what an action is in a few words: "Guess at 4,5: 87.5% safe".
func (v *Verdict) Headline() string {
	switch action := v.Action; {
	case v.Kind == Known:
		return strings.ToUpper(v.where()[:1]) + v.where()[1:]
	case v.Kind == solver.Wasted:
		return "Wasted " + v.where()
	case action.Kind == engine.Flag:
		return fmt.Sprintf("Flag at %v", v.Cell)
	case action.Kind == engine.Unflag:
		return fmt.Sprintf("Flag taken off %v", v.Cell)
	case action.Kind == engine.Chord && v.Kind == solver.Certain:
		return fmt.Sprintf("Chord at %v: proved safe", action.Cell)
	case action.Kind == engine.Chord:
		return fmt.Sprintf("%s by a chord at %v: %s", v.label(), action.Cell, v.standing())
	case v.Kind == solver.Certain:
		return fmt.Sprintf("%v is proved safe", v.Cell)
	}
	return fmt.Sprintf("%s at %v: %s", v.label(), v.Cell, v.standing())
}

// where names the action, such as "chord at 3,4".
func (v *Verdict) where() string {
	name := "click"
	if v.Action.Kind != engine.Open {
		name = v.Action.Kind.String()
	}
	if c := v.Action.Cell; c.X < 0 || c.Y < 0 {
		return name + " off the board"
	}
	return fmt.Sprintf("%s at %v", name, v.Action.Cell)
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

func (g *Game) whyLost(fatal *Verdict) string {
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

// standing says what was known of the action's cell.
func (v *Verdict) standing() string {
	if v.Safety == 0 {
		return "a proved mine"
	}
	return v.Chance(v.Safety) + " safe"
}

// Advice sets a guess or a blunder beside the judge's choice, in a few words. Of other actions it is empty.
func (v *Verdict) Advice() string {
	switch {
	case v.Best == nil:
		return ""
	case v.Kind == solver.Blunder && v.Safest < 1:
		return "the chord's cells could have been opened one by one"
	case v.Kind == solver.Blunder && v.Best.Safety < 1: // a weak judge does not find the cell
		return "another cell was proved safe"
	case v.Kind == solver.Blunder:
		return v.Best.Cell.String() + " was proved safe"
	case v.Early:
		return "taken early: waiting could not help"
	case v.Best.Cell == v.Cell:
		return "the same"
	}
	return fmt.Sprintf("%v (%s safe)", v.Best.Cell, v.Chance(v.Best.Safety))
}

// alternative says what the judge would have done in place of a fatal guess, if anything else.
func (g *Game) alternative(fatal *Verdict) string {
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
