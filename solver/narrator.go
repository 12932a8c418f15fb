package solver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/analysis"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/proof"
)

// Kind sorts moves by what the player could know. Its value is its text and JSON form.
type Kind = analysis.Kind

// The kinds of move.
const (
	First   Kind = "first"   // no cell was open
	Certain Kind = "certain" // the cell was proved safe
	Guessed Kind = "guess"   // no cell was proved safe, or the cell was in a forced 50/50
	Blunder Kind = "blunder" // any other guess while some cell was proved safe
)

// Move is one reveal, as judged before it was made.
type Move struct {
	Cell   engine.Cell
	Kind   Kind
	Safety float64 // the chance that the cell was safe; exactly 0 or 1 only where that was proved
	Exact  bool    // whether Safety is exact, not an estimate
	// Unreliable says that the estimate is not fit to show; see [Analysis.Unreliable].
	Unreliable bool
	Reason     string
	Numbers    []engine.Cell // the numbers that prove a certain move, or the safe cell that a blunder passed over
	Toss       bool          // the guess was a forced 50/50, which no move elsewhere could have settled

	// Best is the solver's own choice in place of a guess or a blunder, which may be the same cell, and
	// Candidates are the guesses that it weighed, best first. Other kinds of move have neither.
	Best       *Advice
	Candidates []Candidate

	// The rest is set only if rollouts were asked for, and never for a certain move.
	WinEstimate *Estimate // the chance of winning with this move
	// Leader is the move that wins most often, of this one and those that the solver weighed. Cost is how much more
	// often, and so is never negative. The move is clearly worse only if Cost.Low is above 0.
	Leader        engine.Cell
	Cost          *Estimate
	WhyNoRollouts string // as in [Analysis]
}

// Judge describes opening the hidden cell c, and sets it beside the advice that Analyze gives with the same options.
// So a player who took that advice is told that it was the solver's own move. OddsOnly has no effect. If ctx ends,
// Judge returns its error together with a move whose advice is as in an unfinished analysis.
func (s *Solver) Judge(ctx context.Context, position *engine.Position, c engine.Cell, options AnalysisOptions) (Move, error) {
	adviser, position, err := s.study(ctx, position, options)
	if err != nil {
		return Move{}, err
	}
	if err := checkHidden(position, c); err != nil {
		return Move{}, err
	}
	return judgeMove(ctx, adviser, c), ctx.Err()
}

func judgeMove(ctx context.Context, adviser *analysis.Adviser, c engine.Cell) Move {
	v := adviser.Judge(ctx, c)
	move := Move{
		Cell: c, Kind: v.Kind, Safety: v.Safety, Exact: v.Exact, Unreliable: v.Unreliable,
		Reason: v.Reason, Numbers: v.Numbers, Toss: v.FiftyFifty,
		WinEstimate: v.WinEstimate, Leader: v.Leader, Cost: v.Cost, WhyNoRollouts: adviser.WhyNoRollouts,
	}
	if move.Best = v.Best; v.Best != nil {
		move.Candidates = v.Best.Candidates
	}
	return move
}

func checkHidden(position *engine.Position, c engine.Cell) error {
	switch {
	case !position.Size.Contains(c):
		return fmt.Errorf("cell %v is off the board", c)
	case position.At(c).IsOpen():
		return fmt.Errorf("cell %v is already open", c)
	case position.At(c) == engine.Flagged:
		return fmt.Errorf("cell %v is flagged", c)
	}
	return nil
}

// Narrator follows a game move by move and explains the moves, whoever makes them. It sees only what the
// player saw, and takes no notice of flags. A move that one or two numbers prove costs the same on a board of
// any size; the others cost one analysis each.
//
// For each move, call Explain, make the move, and pass what it opened to Observe.
type Narrator struct {
	solver    *Solver
	position  *engine.Position
	prover    *proof.Prover
	survey    analysis.Survey
	solved    bool // the survey is of the current position
	untouched bool // no cell is open yet
}

// narratorEffort gives a narrator's odds about the limits that they have in play.
const narratorEffort = 0.5

// nearby bounds the search for a proof that spares the narrator an analysis.
var nearby = proof.Limit{Numbers: 200, Work: 1 << 15}

// Narrate starts to follow a game from a position, which may be untouched. The narrator borrows the solver for
// each call, so the two must not be used concurrently.
func (s *Solver) Narrate(position *engine.Position, rule engine.Rule) (*Narrator, error) {
	if err := cmp.Or(s.err, checkPosition(position, rule)); err != nil {
		return nil, err
	}
	position = analysis.WithoutFlags(position)
	return &Narrator{
		solver: s, position: position, prover: proof.New(position), survey: analysis.Survey{Rule: rule},
		untouched: !slices.ContainsFunc(position.Squares, engine.Square.IsOpen),
	}, nil
}

// Explain judges revealing c in the current position, which it leaves as it is. It is an error if c is open or
// off the board, or if no layout fits the position that the narrator started from.
func (n *Narrator) Explain(c engine.Cell) (Move, error) {
	return n.ExplainWithRollouts(context.Background(), c, 0, 0)
}

// ExplainWithRollouts is Explain, and gives a move that is not certain its WinEstimate and Cost. The counts are those
// of [AnalysisOptions]. If ctx ends first, it returns that error.
func (n *Narrator) ExplainWithRollouts(ctx context.Context, c engine.Cell, rollouts, workers int) (Move, error) {
	plan, err := planRollouts(rollouts, workers)
	if err := cmp.Or(err, checkHidden(n.position, c)); err != nil {
		return Move{}, err
	}
	if n.survey.KnownPossible && !n.solved {
		if found, outcome := n.prover.Prove(c, false, nearby); outcome == proof.Refuted {
			return Move{Cell: c, Kind: Certain, Safety: 1, Exact: true, Reason: found.Reason, Numbers: found.Numbers}, nil
		}
	}
	if err := n.solve(); err != nil {
		return Move{}, err
	}
	adviser := analysis.Adviser{
		Survey: &n.survey, Reasons: n.survey.Reasons(),
		Chooser: &n.solver.chooser, Played: n.solversMove, Random: n.solver.naive, Rollouts: plan,
	}
	return judgeMove(ctx, &adviser, c), ctx.Err()
}

// solversMove returns the first move that [Solver.Next] would make in the current position, with its grounds.
func (n *Narrator) solversMove() guess.Decision {
	s, b := n.solver, &n.solver.state.Board
	s.load(n.position, n.survey.Rule)
	possible := s.applyAllRules() && s.applyOdds()
	if len(b.Proved) > 0 {
		return guess.Decision{Cell: int(b.Proved[0])}
	}
	if possible {
		if d, err := s.decide(); err == nil {
			return d
		}
	}
	// The survey's estimate missed a contradiction, or a guesser made an illegal move, so any move will do.
	return guess.Decision{Cell: b.Index(b.Size.Cell(slices.Index(n.position.Squares, engine.Hidden)))}
}

// Plain reports whether the numbers near a hidden cell prove it safe, so that Explain needs no analysis for it.
// It costs the same on a board of any size.
func (n *Narrator) Plain(c engine.Cell) bool {
	if checkHidden(n.position, c) != nil {
		return false
	}
	_, outcome := n.prover.Prove(c, false, nearby)
	return outcome == proof.Refuted
}

// Observe records the cells that a move opened, the revealed one first. It passes over any that is off the board.
func (n *Narrator) Observe(opened []engine.Opened) {
	if n.untouched && len(opened) > 0 && n.position.Size.Contains(opened[0].Cell) {
		n.position.FirstClick, n.untouched = new(opened[0].Cell), false
	}
	for _, o := range opened {
		if n.position.Size.Contains(o.Cell) {
			n.position.Set(o.Cell, engine.Square(min(max(o.Number, 0), 8)))
			n.solved = false
		}
	}
}

// Risk returns each cell's chance of being a mine in the current position, as [Analysis.Risk] does, and
// whether that is exact. It costs time in proportion to the board, so ask only for what will be shown.
func (n *Narrator) Risk() (risk []float64, exact bool, err error) {
	if err := n.solve(); err != nil {
		return nil, false, err
	}
	return n.survey.Risks(), n.survey.Odds.Exact, nil
}

// Unreliable marks the values of Risk that are not fit to show, as [Analysis.Unreliable] does. It is nil if there are
// none, or if Risk fails.
func (n *Narrator) Unreliable() []bool {
	if n.solve() != nil {
		return nil
	}
	return n.survey.Unreliable()
}

func (n *Narrator) solve() error {
	if n.solved {
		return nil
	}
	ctx := context.Background()
	if !n.survey.Solve(ctx, n.position, narratorEffort) {
		n.survey.KnownPossible = false
		return impossible(ctx, &n.survey)
	}
	n.survey.Refine(ctx)
	n.solved, n.survey.KnownPossible = true, true
	return nil
}
