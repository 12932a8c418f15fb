package solver

import (
	"context"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
)

// judge describes revealing the hidden cell c.
func (a *adviser) judge(ctx context.Context, c engine.Cell) Move {
	move := Move{Cell: c, Safety: a.survey.Safety(c), Exact: a.survey.Odds.Exact || a.survey.Risk(c) == 1}
	if a.untouched() {
		move.Kind, move.Safety, move.Reason = First, a.firstSafety(c), a.whyFirstIsSafe()
		return move
	}
	if move.Safety == 1 {
		proof, _ := a.reasons.Prove(c, false)
		move.Kind, move.Exact, move.Reason, move.Numbers = Certain, true, proof.Reason, proof.Numbers
		return move
	}
	safe, _ := a.survey.Proved()
	if len(safe) == 0 {
		a.judgeGuess(ctx, &move)
		return move
	}
	a.judgeBlunder(&move, safe)
	if group := a.survey.FiftyFiftyAt(c); group != nil {
		move.Kind, move.Toss, move.Numbers = Guessed, true, nil
		move.Reason = tossText(c, group) + ", so taking it before the safe cells costs nothing."
	}
	return move
}

func (a *adviser) judgeBlunder(move *Move, safe []engine.Cell) {
	own := a.choose().cell
	passed := own
	if slices.Contains(safe, own) {
		move.Best = a.adviseSafe(own)
	} else {
		passed = a.plainest(safe)
		move.Best = &Advice{Cell: own, Kind: Guessed, Safety: a.survey.Safety(own), Reason: "The solver's rules do not find the safe cell."}
	}
	proof, _ := a.reasons.Prove(passed, false)
	move.Kind, move.Numbers = Blunder, proof.Numbers
	move.Reason = fmt.Sprintf("%sNo guess was needed, since %v is safe. %s", a.ifMine(move.Cell), passed, proof.Reason)
}

func (a *adviser) judgeGuess(ctx context.Context, move *Move) {
	move.Kind = Guessed
	if a.survey.Board.Unknowns == 0 {
		move.Reason = a.ifMine(move.Cell) + "No safe cell was left to open."
		return
	}
	own := a.choose()
	a.endgame = a.survey.Endgame(ctx).BestPlay(&a.survey.State, a.reach)
	move.Best, move.Candidates = a.adviseGuess(ctx, own)
	toss := a.survey.FiftyFiftyAt(move.Cell)
	if move.Toss, move.Reason = toss != nil, move.Best.Reason; move.Cell != move.Best.Cell {
		move.Reason = a.ifMine(move.Cell) + a.whyNot(a.rate(ctx, move.Cell, own), move.Candidates[0], toss)
	}
}

// ifMine returns a sentence and a space if c is proved to be a mine.
func (a *adviser) ifMine(c engine.Cell) string {
	if a.survey.Risk(c) < 1 {
		return ""
	}
	proof, _ := a.reasons.Prove(c, true)
	return "This cell is a proved mine. " + proof.Reason + " "
}
