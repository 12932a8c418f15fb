package solver

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/analysis"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/proof"
)

// Referee judges the actions of a game, whoever made them, as [Solver.Judge] would one by one. It keeps what it knows
// from one action to the next, so a move that the numbers nearby prove costs the same on a board of any size. The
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

// Follow yields the verdict on each action, and then makes the action on the game. It stops at an error, or once the
// game is over. To judge a game that has been played, give it [engine.Game.Actions] and a view of [engine.Game.Rewound].
func (r *Referee) Follow(ctx context.Context, game engine.View, actions []engine.Action) iter.Seq2[Verdict, error] {
	return func(yield func(Verdict, error) bool) {
		if err := r.begin(game); err != nil {
			yield(Verdict{}, err)
			return
		}
		for _, action := range actions {
			if game.State() != engine.Playing {
				return
			}
			if v, err := r.judge(ctx, action); !yield(v, err) || err != nil { // see judge.go
				return
			}
			r.do(action)
		}
	}
}

// Judge gives the verdict on an action in a position whose mine total is known. The position's flags decide what a
// chord opens, and nothing else. A [Referee] gives the same verdicts for a whole game, in less time.
//
// If no layout fits the position, the error is an [*ImpossibleError]. If ctx ends, Judge returns its error together
// with a verdict whose advice is as in an unfinished analysis.
func (s *Solver) Judge(ctx context.Context, position *engine.Position, rule engine.Rule, action engine.Action, budget Budget) (Verdict, error) {
	if !position.TotalKnown() {
		return Verdict{}, errors.New("an action can be judged only where the mine total is known")
	}
	game, err := engine.Relay(position, rule, nil) // no action is made on it
	if err != nil {
		return Verdict{}, err
	}
	referee := Referee{Solver: s, Budget: budget}
	if err := referee.begin(game); err != nil {
		return Verdict{}, err
	}
	return referee.judge(ctx, action)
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
	r.rollouts, err = planRollouts(r.Budget.Rollouts, r.Budget.Workers)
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
