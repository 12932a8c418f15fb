package solver

import (
	"cmp"
	"context"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/analysis"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// shownCandidates is how many guesses are set side by side.
const shownCandidates = 6

// adviser puts a solver's choice together with what a survey of the same position shows.
type adviser struct {
	solver   *Solver
	survey   *analysis.Survey
	reasons  *analysis.Reasons
	position *engine.Position
	rule     engine.Rule
	reach    tactics.Limits
	asPlayed bool // keep the solver's own move, even if the search finds a better one

	endgame *tactics.BestPlay // nil unless best play is known
}

// advise returns the best move and its rivals, given the cells proved safe, or nil if no safe cell is left to open.
func (a *adviser) advise(ctx context.Context, safe []engine.Cell) (*Advice, []Candidate) {
	if a.untouched() && a.position.Size.Mines < a.position.Size.Cells() {
		return a.adviseFirst(ctx)
	}
	if len(safe) == 0 && a.survey.Board.Unknowns == 0 {
		return nil, nil
	}
	a.endgame = a.survey.Endgame(ctx).BestPlay(&a.survey.State, a.reach)
	if len(safe) > 0 {
		return a.adviseSafe(a.plainest(safe)), nil
	}
	return a.adviseGuess(ctx, a.choose())
}

func (a *adviser) bestGuess() engine.Cell {
	return a.survey.Board.Cell(a.endgame.Guess(&a.survey.State))
}

func (a *adviser) untouched() bool {
	return !slices.ContainsFunc(a.position.Squares, func(s engine.Square) bool { return s != engine.Hidden })
}

// plainest returns the cell with the shortest proof, of the first few.
func (a *adviser) plainest(safe []engine.Cell) engine.Cell {
	const tried = 16
	best, fewest := safe[0], 0
	for _, c := range safe[:min(len(safe), tried)] {
		if proof, mineCount := a.reasons.Prove(c, false); !mineCount && (fewest == 0 || len(proof.Numbers) < fewest) {
			best, fewest = c, len(proof.Numbers)
		}
	}
	return best
}

func (a *adviser) adviseSafe(c engine.Cell) *Advice {
	proof, _ := a.reasons.Prove(c, false)
	advice := &Advice{Cell: c, Kind: Certain, Safety: 1, Reason: proof.Reason}
	if a.endgame != nil {
		advice.Optimal, advice.WinProbability = true, a.endgame.WinChance
	}
	return advice
}

func (a *adviser) adviseGuess(ctx context.Context, own choice) (*Advice, []Candidate) {
	candidates := a.weigh(ctx, own)
	best := candidates[0]
	advice := &Advice{Cell: best.Cell, Kind: Guessed, Safety: best.Safety}
	if a.endgame != nil && best.WinProbability == a.endgame.WinChance {
		advice.Optimal, advice.WinProbability = true, a.endgame.WinChance
	}
	advice.Reason = a.whyGuess(advice, own, candidates, a.survey.FiftyFiftyAt(best.Cell))
	return advice, candidates
}

// weigh lists the guesses worth comparing, best first. One of them is a safest cell.
func (a *adviser) weigh(ctx context.Context, own choice) (candidates []Candidate) {
	safest := a.survey.Safest(shownCandidates)
	cells := slices.Concat([]engine.Cell{own.cell}, own.ranked, safest)
	if a.endgame != nil {
		cells = slices.Insert(cells, 1, a.bestGuess())
	}
	for _, c := range cells {
		listed := slices.ContainsFunc(candidates, func(other Candidate) bool { return other.Cell == c })
		last := len(candidates) == shownCandidates-1
		switch {
		case len(candidates) == shownCandidates:
		case listed || len(candidates) > 0 && a.survey.Risk(c) == 1:
		case last && c != safest[0] && !asSafe(safestOf(candidates).Safety, a.survey.Safety(safest[0])):
		default:
			candidates = append(candidates, a.rate(ctx, c, own))
		}
	}
	if a.endgame != nil {
		movable := candidates
		if a.asPlayed {
			movable = candidates[1:]
		}
		slices.SortStableFunc(movable, func(x, y Candidate) int {
			if x.WinProbability != y.WinProbability || asSafe(x.Safety, y.Safety) && asSafe(y.Safety, x.Safety) {
				return cmp.Compare(y.WinProbability, x.WinProbability)
			}
			return cmp.Compare(y.Safety, x.Safety)
		})
	}
	return candidates
}

func (a *adviser) rate(ctx context.Context, c engine.Cell, own choice) Candidate {
	candidate := Candidate{Cell: c, Safety: a.survey.Safety(c), Progress: -1, Score: -1, WinProbability: -1}
	if risk := a.survey.Risk(c); risk == 0 || risk == 1 {
		return candidate
	}
	candidate.Progress, candidate.Dead = a.survey.Progress(ctx, c), a.survey.IsDead(ctx, c)
	if i := slices.Index(own.ranked, c); i >= 0 {
		candidate.Score = own.scores[i]
	}
	if a.endgame != nil {
		if chance, finished := a.endgame.After(a.survey.Board.Index(c), a.reach.Work/shownCandidates); finished {
			candidate.WinProbability = chance
		}
	}
	return candidate
}

// asSafe reports whether one safety is at least another, but for rounding.
func asSafe(safety, other float64) bool { return safety >= other-1e-12 }

// safestOf returns the first of the safest candidates.
func safestOf(candidates []Candidate) Candidate {
	safest := candidates[0]
	for _, c := range candidates {
		if !asSafe(safest.Safety, c.Safety) {
			safest = c
		}
	}
	return safest
}

// adviseFirst chooses the first click.
func (a *adviser) adviseFirst(ctx context.Context) (*Advice, []Candidate) {
	advice := &Advice{Kind: First, Safety: a.firstSafety(engine.Cell{})}
	var candidates []Candidate
	b := &a.solver.state.Board
	b.Reset(a.position.Size)
	for _, start := range a.survey.Endgame(ctx).FirstClicks(b, a.rule, a.reach, a.reach.Work) {
		if len(candidates) == 0 {
			advice.Cell, advice.Optimal, advice.WinProbability = b.Cell(start.Cell), true, start.WinChance
		}
		if len(candidates) < shownCandidates {
			candidates = append(candidates, Candidate{Cell: b.Cell(start.Cell), Safety: advice.Safety, Progress: -1, Score: -1, WinProbability: start.WinChance})
		}
	}
	if !advice.Optimal {
		advice.Cell = a.choose().cell
	}
	advice.Reason = a.whyFirstIsSafe() + " " + whyStart(advice, candidates)
	return advice, candidates
}

func (a *adviser) firstSafety(c engine.Cell) float64 {
	if size := a.position.Size; a.rule != engine.None && size.Mines < size.Cells() {
		return 1
	}
	return a.survey.Safety(c)
}
