package solver

import (
	"cmp"
	"context"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/analysis"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/proof"
)

// Referee judges the actions of a game, whoever made them, as [Solver.Judge] would one by one. It keeps what it knows
// from one action to the next, so one that the numbers nearby prove costs the same on a board of any size. The
// others cost one analysis each.
//
// It reuses its memory from game to game, and is not safe for concurrent use.
type Referee struct {
	Solver *Solver // its choice is set beside each guess; nil means "best"
	Budget Budget

	game     engine.View
	survey   analysis.Survey // its board follows the game
	solved   bool            // the survey's odds are those of the present position
	risks    riskJudge
	supposed infer.State // the board partway through a chord

	// These are needed only beyond DepthOdds.
	position *engine.Position // the present one, without flags
	prover   *proof.Prover    // it reads that position
	rollouts analysis.Rollouts
}

// Odds returns the odds of the position that Follow has just judged an action in. They hold until it goes on. They cost
// time in proportion to the board, so ask only for those that will be shown.
func (r *Referee) Odds(ctx context.Context) (*Odds, error) {
	return &Odds{state: &r.survey.State}, r.solve(ctx)
}

// CountAnalyses makes the actions on the game, and counts those for which Follow would need an analysis. It is quick,
// and stops once the count is past a limit, so a caller can refuse a game that would take too long.
func (r *Referee) CountAnalyses(ctx context.Context, game engine.View, actions []engine.Action, limit int) (count int, _ error) {
	if err := r.begin(game); err != nil {
		return 0, err
	}
	r.survey.KnownPossible = true // Follow finds out if it is not
	for _, action := range actions {
		if slices.ContainsFunc(game.Targets(action), func(c engine.Cell) bool { _, found := r.proveNearby(c, false); return !found }) {
			count++
		}
		if count > limit || ctx.Err() != nil {
			break
		}
		r.do(action)
	}
	return count, ctx.Err()
}

// begin starts to follow a game from where it stands.
func (r *Referee) begin(game engine.View) (err error) {
	r.game, r.solved, r.position = game, false, nil
	r.survey.Rule, r.survey.NoGuess, r.survey.KnownPossible = game.Rule(), r.Budget.NoGuess, game.OpenCount() == 0
	r.survey.Board.Reset(game.Size())
	showOpen(&r.survey.Board, game)
	if r.Budget.Depth == DepthOdds {
		return nil
	}
	if r.Solver == nil {
		r.Solver = Spec{}.New()
	}
	r.position = game.Position()
	r.prover = proof.New(r.position)
	r.rollouts, err = planRollouts(r.Budget.Rollouts, 0)
	return cmp.Or(r.Solver.err, err)
}

// do makes an action, and takes note of what it opens.
func (r *Referee) do(action engine.Action) {
	untouched, opened := r.game.OpenCount() == 0, r.game.Do(action)
	if len(opened) == 0 {
		return
	}
	r.solved = false
	if untouched {
		r.survey.Board.SetRule(r.game.Rule(), action.Cell)
	}
	showAll(&r.survey.Board, opened)
	if r.position == nil {
		return
	}
	if untouched {
		r.position.FirstClick = &action.Cell
	}
	for _, o := range opened {
		r.position.Set(o.Cell, engine.Square(o.Number))
	}
}
