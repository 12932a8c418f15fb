package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
)

// Verdict is what can be said of a move before it is made. The solver package documents the fields, in its Move.
type Verdict struct {
	Kind       Kind
	Safety     float64
	Exact      bool
	Unreliable bool
	Reason     string
	Numbers    []engine.Cell
	FiftyFifty bool
	Best       *Advice

	WinEstimate, Cost *Estimate
	Leader            engine.Cell
}

// Judge describes opening the hidden cell c.
func (a *Adviser) Judge(ctx context.Context, c engine.Cell) Verdict {
	if a.Rollouts.Games > 0 {
		a.Asked = []engine.Cell{c}
	}
	if a.untouched() {
		v := Verdict{Kind: First, Safety: a.firstSafety(c), Exact: true, Reason: a.whyFirstIsSafe()}
		if a.Rollouts.Games > 0 {
			v.setCost(c, a.Advise(ctx))
		}
		return v
	}
	if a.Risk(c) == 0 {
		proof, _ := a.Reasons.Prove(c, false)
		return Verdict{Kind: Certain, Safety: 1, Exact: true, Reason: proof.Reason, Numbers: proof.Numbers}
	}
	group := a.fiftyFiftyAt(c)
	v := Verdict{Kind: Guessed, Safety: a.Safety(c), Exact: a.Odds.Exact || a.Risk(c) == 1, Unreliable: a.IsUnreliable(c), FiftyFifty: group != nil}
	safe, _ := a.Proved()
	switch {
	case len(safe) > 0:
		var passed engine.Cell
		v.Best, passed = a.adviseInstead(ctx, safe)
		if v.FiftyFifty {
			v.Reason = fiftyFiftyText(c, group) + ", so taking it before the safe cells costs nothing."
			break
		}
		proof, _ := a.Reasons.Prove(passed, false)
		v.Kind, v.Numbers = Blunder, proof.Numbers
		v.Reason = fmt.Sprintf("%sNo guess was needed, since %v is safe. %s", a.ifMine(c), passed, proof.Reason)
	case a.Board.Unknowns == 0:
		v.Reason = a.ifMine(c) + "No safe cell was left to open."
	default:
		a.bestPlay = a.searcher(ctx).BestPlay(&a.State, a.limits())
		own := a.choose(ctx)
		v.Best = a.adviseGuess(ctx, own)
		v.Reason = v.Best.Reason
		if c != v.Best.Cell {
			v.Reason = a.ifMine(c) + a.whyNot(a.rate(ctx, c, own), v.Best, group)
		}
	}
	v.setCost(c, v.Best)
	return v
}

// setCost sets the chance of winning after opening c, and what that gives up, if the advice has them.
func (v *Verdict) setCost(c engine.Cell, advice *Advice) {
	if advice == nil || len(advice.Asked) == 0 {
		return
	}
	v.WinEstimate = advice.Asked[0].WinEstimate
	if v.WinEstimate != nil && advice.chances != nil {
		v.Leader, v.Cost = advice.chances.cost(c)
	}
}

// adviseInstead returns the solver's move in a position that has safe cells, and the safe cell to name to the player.
func (a *Adviser) adviseInstead(ctx context.Context, safe []engine.Cell) (*Advice, engine.Cell) {
	if a.Played == nil {
		advice := a.Advise(ctx)
		return advice, advice.Cell
	}
	own := a.choose(ctx).cell
	if a.Rollouts.Games > 0 {
		a.bestPlay = a.searcher(ctx).BestPlay(&a.State, a.limits())
	}
	if slices.Contains(safe, own) {
		return a.adviseSafe(ctx, own), own
	}
	// The solver would guess too, but a move's cost is measured against the safe cell.
	instead := a.adviseSafe(ctx, a.plainest(safe))
	return &Advice{
		Cell: own, Kind: Guessed, Safety: a.Safety(own), Unreliable: a.IsUnreliable(own), Reason: "The solver's rules do not find the safe cell.",
		Asked: instead.Asked, chances: instead.chances,
	}, instead.Cell
}

// ifMine returns a sentence and a space if c is proved to be a mine.
func (a *Adviser) ifMine(c engine.Cell) string {
	if a.Risk(c) < 1 {
		return ""
	}
	proof, _ := a.Reasons.Prove(c, true)
	return "This cell is a proved mine. " + proof.Reason + " "
}
