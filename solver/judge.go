package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/solver/internal/analysis"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/proof"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// This file turns an action into a [Verdict], and reads from top to bottom. There are three questions. Do the numbers
// prove the cell safe? If not, how likely is it to be safe? And was that risk needed, or was another cell proved safe,
// whose number might have settled this one?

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
			if v, err := r.judge(ctx, action); !yield(v, err) || err != nil {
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

// judge gives the verdict on an action in the game's present position. Every command and page gets its verdicts here.
func (r *Referee) judge(ctx context.Context, action engine.Action) (v Verdict, err error) {
	switch targets := r.game.Targets(action); {
	case len(targets) == 0:
		v = r.judgeIdle(action)
	case action.Kind == engine.Open:
		v, err = r.judgeCell(ctx, action.Cell)
	default:
		v, err = r.judgeChord(ctx, targets)
	}
	v.Action = action
	return v, cmp.Or(err, ctx.Err())
}

// judgeCell judges opening one hidden cell. It goes from the cheapest step to the dearest, and stops as soon as it can.
func (r *Referee) judgeCell(ctx context.Context, c engine.Cell) (Verdict, error) {
	// Most cells are proved by the numbers near them.
	if proof, found := r.proveNearby(c, false); found {
		return Verdict{Cell: c, Kind: Certain, Safety: 1, Exact: true, Reason: proof.Reason, Numbers: proof.Numbers}, nil
	}

	// The odds give the safety and the kind, in the same way at every budget.
	if err := r.solve(ctx); err != nil {
		return Verdict{}, err
	}
	v := judgeFirst(r.game, c)
	if r.game.OpenCount() > 0 {
		v = r.risks.judge(&r.survey.State, r.survey.Board.Index(c))
	}
	if 0 < v.Safety && v.Safety < 1 && (r.Budget.NoGuess || r.position != nil && !r.survey.Exact()) {
		v.Exact = false
	}

	// A larger budget adds the reason, the solver's choice and the cost. It clears a blunder that proves to cost nothing.
	if r.Budget.Depth != DepthOdds {
		r.explain(ctx, &v)
	}
	return v, nil
}

// nearby bounds the search for a proof that spares the judge an analysis.
var nearby = proof.Limit{Numbers: 200, Work: 1 << 15}

// proveNearby tries to prove that a hidden cell is a mine, or that it is safe, in a time that does not grow with the
// board. At DepthOdds it is asked only about safe cells, and the proof has no words.
func (r *Referee) proveNearby(c engine.Cell, mine bool) (_ proof.Proof, found bool) {
	if !r.survey.KnownPossible || r.game.OpenCount() == 0 { // an impossible position proves anything
		return proof.Proof{}, false
	}
	if b := &r.survey.Board; r.Budget.Depth == DepthOdds {
		if !b.Tiles[b.Index(c)].IsSafe() && !r.solved {
			b.Propagate()
		}
		return proof.Proof{}, b.Tiles[b.Index(c)].IsSafe()
	}
	proved, outcome := r.prover.Prove(c, mine, nearby)
	return proved, outcome == proof.Refuted
}

// playEffort gives the odds about the limits that they have in play.
const playEffort = 0.5

// solve works out the odds of the present position, unless it has done so already.
func (r *Referee) solve(ctx context.Context) error {
	effort := playEffort
	if r.Budget.Depth == DepthAnalysis {
		effort = 1
	}
	switch {
	case r.solved:
	case r.Budget.Depth == DepthOdds: // the board goes on from what it had proved
		if !infer.All(&r.survey.Board, &r.survey.Odds).Possible {
			return &ImpossibleError{Reason: errImpossible.Error()}
		}
	case r.survey.KnownPossible:
		r.survey.Solve(ctx, r.position, effort)
		r.survey.Refine(ctx)
	default:
		if err := solve(ctx, &r.survey, r.position, effort); err != nil {
			return err
		}
	}
	r.solved, r.survey.KnownPossible = true, true
	return nil
}

// judgeFirst judges the first open of a game, which only the rule [engine.None] leaves at risk.
func judgeFirst(game engine.View, c engine.Cell) Verdict {
	v := Verdict{Cell: c, Kind: First, Safety: 1, Exact: true, Unknown: 1}
	if size := game.Size(); game.Rule() == engine.None {
		v.Safety = float64(size.Cells()-size.Mines) / float64(size.Cells())
	}
	return v
}

// riskJudge holds the scratch memory for the part of a verdict that follows from the odds.
type riskJudge struct {
	fiftyFifties tactics.FiftyFifties
	waiting      tactics.Waiting
	gain         tactics.Gain // what waiting could have gained, if the last verdict was Early
}

// judge judges opening a cell of a board on which every cell that can be proved is settled.
func (j *riskJudge) judge(s *infer.State, cell int) Verdict {
	b := &s.Board
	v := Verdict{Cell: b.Cell(cell), Kind: Certain, Safety: s.Safety(cell), Exact: true}
	if !v.Risky() {
		return v
	}
	v.Kind, v.Exact, v.Unknown = Guessed, s.Odds.Exact || v.Safety == 0, unknownShare(b)
	v.FiftyFifty = j.fiftyFifties.At(b, &s.Odds, cell) != nil
	b.Proved = slices.DeleteFunc(b.Proved, func(safe int32) bool { return b.Tiles[safe].IsShown() })
	switch {
	case len(b.Proved) == 0: // there was nothing to wait for
		return v
	case v.FiftyFifty:
		j.gain = tactics.NoMoreWins
	case v.Safety == 0:
		j.gain = tactics.MayGain
	default:
		j.gain = j.waiting.Gain(s, cell)
	}
	if v.Early = j.gain != tactics.MayGain; !v.Early {
		v.Kind = Blunder
	}
	return v
}

func unknownShare(b *deduce.Board) float64 { return float64(b.Unknowns) / float64(b.Size.Cells()) }

// explain gives a verdict on one cell its reason and, unless it is certain, the solver's choice and the cost.
func (r *Referee) explain(ctx context.Context, v *Verdict) {
	adviser := analysis.Adviser{
		Survey: &r.survey, Reasons: r.survey.Reasons(), Chooser: &r.Solver.chooser, Rollouts: r.rollouts,
		Asked: []engine.Cell{v.Cell},
	}
	// Beside a safe cell, a long search could not change the advice. It is worth its time only for the cost.
	adviser.AsInPlay = r.Budget.Depth == DepthPlay || (v.Kind == Blunder || v.Early) && r.rollouts.Games == 0
	var advice *Advice
	switch {
	case v.Kind == Certain:
		proof, _ := adviser.Reasons.Prove(v.Cell, false)
		v.Reason, v.Numbers = proof.Reason, proof.Numbers
		return
	case v.Kind == First:
		v.Reason = adviser.WhyFirstIsSafe()
		if r.rollouts.Games == 0 {
			return
		}
		advice = adviser.Advise(ctx)
	case r.Budget.Depth == DepthPlay:
		v.Best, advice = adviser.AdviseAs(ctx, r.Solver.nextMove(r.position, r.game.Rule()), r.Solver.naive)
	default:
		advice = adviser.Advise(ctx)
		v.Best = advice
	}

	// This search may go further than the one that decided the kind.
	judged := advice.Asked[0] // the action's cell, weighed as the solver's candidates are
	if v.Kind == Blunder && advice.Optimal && judged.WinProbability == advice.WinProbability {
		v.Kind, v.Early, r.risks.gain = Guessed, true, tactics.NoMoreWins
	}
	switch {
	case v.Kind == Blunder:
		v.Reason, v.Numbers = adviser.WhyBlunder(advice), advice.Numbers
	case v.Early:
		v.Reason = adviser.WhyEarly(advice, r.risks.gain)
	case v.Kind == Guessed:
		v.Reason = adviser.WhyGuess(advice)
	}

	v.Unreliable, v.WhyNoRollouts = r.survey.IsUnreliable(v.Cell), adviser.WhyNoRollouts
	v.WinEstimate = judged.WinEstimate
	v.Leader, v.LeaderEstimate, v.Cost = analysis.Cost(advice)
	if v.Cost != nil && v.Early && r.risks.gain == tactics.NoMoreWins { // any lead in the rollouts is chance
		v.Leader, v.LeaderEstimate, v.Cost = v.Cell, v.WinEstimate, &Estimate{}
	}
	if v.Best != nil {
		v.Rivals, v.Safest = analysis.Rivals(v.Best, judged, v.Leader), adviser.Safest()
	}
}

// judgeChord judges opening some cells at once. The verdict is that of the cell most to blame, with the risks of the
// others added.
func (r *Referee) judgeChord(ctx context.Context, cells []engine.Cell) (Verdict, error) {
	parts := make([]Verdict, len(cells))
	for i, c := range cells {
		part, err := r.judgeCell(ctx, c)
		if err != nil {
			return Verdict{}, err
		}
		parts[i], parts[i].Action = part, engine.Action{Kind: engine.Open, Cell: c}
	}
	risks := slices.DeleteFunc(slices.Clone(parts), func(part Verdict) bool { return !part.Risky() })
	slices.SortStableFunc(risks, func(a, b Verdict) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Safety, b.Safety)) // a blunder comes before a guess
	})
	v := parts[0]
	switch {
	case len(risks) > 0:
		v = risks[0]
		r.addRisks(&v, risks[1:])
	case len(parts) > 1 && r.Budget.Depth != DepthOdds:
		v.Reason = fmt.Sprintf("The %d cells that it opens are proved safe, beginning with %v. %s", len(parts), v.Cell, v.Reason)
	}
	v.Parts = parts
	return v, nil
}

// addRisks adds a chord's other unproved cells to the verdict on the first. Each is judged as if those before it were
// known to be safe but had not been opened, since the player gave up the chance to see their numbers.
func (r *Referee) addRisks(v *Verdict, others []Verdict) {
	s, alone := &r.supposed, *v
	s.Board.CopyFrom(&r.survey.Board)
	s.Odds.Limit = r.survey.Odds.Limit
	before := s.Board.Index(v.Cell)
	for _, other := range others {
		if v.Safety == 0 {
			break
		}
		if s.Board.Tiles[before].IsUnknown() {
			s.Board.MarkSafe(before)
		}
		if !infer.All(&s.Board, &s.Odds).Possible { // only an estimate could have missed that
			break
		}
		before = s.Board.Index(other.Cell)
		next := r.risks.judge(s, before)
		v.Safety, v.Unreliable = v.Safety*next.Safety, v.Unreliable || other.Unreliable
		if next.Kind == Blunder {
			v.Kind, v.Early = Blunder, false
		}
	}
	if v.Safety == alone.Safety {
		return
	}
	v.FiftyFifty, v.WinEstimate, v.Cost = false, nil, nil // those were of the one cell
	if r.Budget.Depth == DepthOdds {
		return
	}
	lead := fmt.Sprintf("The chord opens %d unproved cells at once", 1+len(others))
	if v.Kind != alone.Kind {
		v.Reason = lead + ", and opening them one by one could have spared some of the risk."
	} else if v.Exact {
		v.Reason = fmt.Sprintf("%s, of which %v alone is %s safe. %s", lead, v.Cell, percent.Format(alone.Safety), v.Reason)
	}
}

// judgeIdle judges an action that opens nothing.
func (r *Referee) judgeIdle(action engine.Action) Verdict {
	c, game := action.Cell, r.game
	v := Verdict{Cell: c, Kind: Wasted, Safety: 1, Exact: true}
	hidden := game.Size().Contains(c) && !game.At(c).IsOpen()
	if hidden && (action.Kind == engine.Flag && !game.IsFlagged(c) || action.Kind == engine.Unflag && game.IsFlagged(c)) {
		v.Kind = Flagging
	}
	switch {
	case r.Budget.Depth == DepthOdds:
	case v.Kind == Wasted:
		v.Reason = "It changes nothing."
	case action.Kind == engine.Unflag:
		v.Reason = "It takes a flag off."
	default:
		found, proved := r.proveNearby(c, true)
		v.Reason, v.Numbers = found.Reason, found.Numbers
		if !proved {
			v.Reason = "The numbers nearby do not prove this mine."
		}
	}
	return v
}
