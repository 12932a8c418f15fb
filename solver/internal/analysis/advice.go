package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// shownCandidates is how many guesses are set side by side.
const shownCandidates = 6

// Kind sorts moves by what the player could know. The solver package documents the kinds.
type Kind string

// The kinds of move.
const (
	First   Kind = "first"
	Certain Kind = "certain"
	Guessed Kind = "guess"
)

// Advice is the move that a solver would make.
type Advice struct {
	Cell    engine.Cell
	Kind    Kind    // First, Certain or Guessed
	Safety  float64 // the chance that the cell is safe; exactly 1 only where that is proved
	Reason  string
	Numbers []engine.Cell // the open cells that prove a certain move
	// Optimal says that the search finished: no move wins more often, and best play wins with probability
	// WinProbability exactly. Otherwise WinProbability means nothing.
	Optimal        bool
	WinProbability float64
	WinEstimate    *Estimate // the chance of winning with this move; nil without rollouts
	Unreliable     bool      // Safety is an estimate that is not fit to show

	Candidates []Candidate // the guesses weighed, best first; none while a cell is proved safe
	Asked      []Candidate // the cells that the caller asked about, weighed likewise

	chances *chances // nil unless every move that was weighed has a WinEstimate
}

// Candidate is a guess that a solver weighed.
type Candidate struct {
	Cell     engine.Cell
	Safety   float64 // the chance that the cell is safe
	Progress float64 // the chance that it is safe and its number proves another cell safe; negative if unknown
	Score    float64 // the solver's rating, comparable only within one position; negative if it gave none
	// WinProbability is the exact chance of winning with this guess and then best play; negative if unknown.
	WinProbability float64
	WinEstimate    *Estimate // as in [Advice]
	Dead           bool      // it can show only one number
	Unreliable     bool      // Safety is an estimate that is not fit to show
}

// Adviser puts a solver's choice together with what the survey of a position shows. Make a new one for each position.
type Adviser struct {
	*Survey
	Reasons  *Reasons
	Chooser  *guess.Chooser
	AsInPlay bool // searches keep to the limits that the chooser has in a game

	Asked         []engine.Cell // hidden cells to weigh beside the candidates
	Rollouts      Rollouts
	WhyNoRollouts string // set if they were wanted, and the position does not allow them

	bestPlay    *tactics.BestPlay // nil unless it is known
	firstClicks []tactics.Move    // the exact value of each first click but mirror images, if those are known
}

// Advise returns the best move, or nil if no safe cell is left to open.
func (a *Adviser) Advise(ctx context.Context) *Advice {
	if a.untouched() && a.hasSafeCell() {
		return a.adviseFirst(ctx)
	}
	if safe, _ := a.Proved(); len(safe) > 0 {
		a.bestPlay = a.searcher(ctx).BestPlay(&a.State, a.limitsBesideSafeCells())
		return a.adviseSafe(ctx, a.plainest(safe))
	}
	if len(a.safest(1)) == 0 {
		return nil
	}
	a.bestPlay = a.searcher(ctx).BestPlay(&a.State, a.limits())
	return a.adviseGuess(ctx, a.choose(ctx))
}

// untouched reports whether the next move is the first click. Of part of a board, that is never known.
func (s *Survey) untouched() bool {
	return s.position.OpenEdges == 0 && count(s.position, engine.Hidden) == len(s.position.Squares)
}

// hasSafeCell is false of a board that is known to be full of mines.
func (s *Survey) hasSafeCell() bool {
	return !s.position.TotalKnown() || s.position.Size.Mines < s.position.Size.Cells()
}

// firstClickSize returns the size by which to choose a first click. An unknown total is taken from the density.
func (s *Survey) firstClickSize() engine.Size {
	size := s.position.Size
	if !s.position.TotalKnown() {
		size.Mines = min(int(math.Ceil(s.Density*float64(size.Cells()))), size.Cells()-1)
	}
	return size
}

func (s *Survey) openingChance(c engine.Cell) float64 {
	return tactics.OpeningChance(s.firstClickSize(), s.Rule, c)
}

// Openings returns each cell's chance of showing a 0 as the first click, row by row, or nil unless the board is
// untouched.
func (s *Survey) Openings() []float64 {
	if !s.untouched() {
		return nil
	}
	return ofEachCell(s, s.openingChance)
}

// plainest returns the cell with the shortest proof, of the first few.
func (a *Adviser) plainest(safe []engine.Cell) engine.Cell {
	const tried = 16
	best, fewest := safe[0], 0
	for _, c := range safe[:min(len(safe), tried)] {
		proof, _ := a.Reasons.Prove(c, false)
		if len(proof.Numbers) > 0 && (fewest == 0 || len(proof.Numbers) < fewest) {
			best, fewest = c, len(proof.Numbers)
		}
	}
	return best
}

func (a *Adviser) adviseSafe(ctx context.Context, c engine.Cell) *Advice {
	proof, _ := a.Reasons.Prove(c, false)
	advice := &Advice{Cell: c, Kind: Certain, Safety: 1, Reason: proof.Reason, Numbers: proof.Numbers}
	if a.bestPlay != nil {
		advice.Optimal, advice.WinProbability = true, a.bestPlay.WinChance
	}
	a.addChances(ctx, advice, choice{})
	return advice
}

// addChances weighs the cells that were asked about, and gives them, the advice and its candidates their WinEstimate.
func (a *Adviser) addChances(ctx context.Context, advice *Advice, own choice) {
	for _, c := range a.Asked {
		advice.Asked = append(advice.Asked, a.rate(ctx, c, own))
	}
	moves := advice.Candidates
	if len(moves) == 0 {
		moves = []Candidate{a.rate(ctx, advice.Cell, own)}
	}
	advice.chances = a.estimate(ctx, moves, advice.Asked)
	advice.WinEstimate = moves[0].WinEstimate
}

func (a *Adviser) adviseGuess(ctx context.Context, own choice) *Advice {
	candidates := a.weigh(ctx, own)
	best := candidates[0]
	advice := &Advice{Cell: best.Cell, Kind: Guessed, Safety: best.Safety, Unreliable: best.Unreliable, Candidates: candidates}
	if a.bestPlay != nil && best.WinProbability == a.bestPlay.WinChance {
		advice.Optimal, advice.WinProbability = true, best.WinProbability
	}
	a.addChances(ctx, advice, own)
	advice.Reason = a.whyGuess(advice, own) + advice.byRollouts()
	return advice
}

// weigh lists the guesses worth comparing, best first: the solver's own, the search's, those that the solver ranked,
// and the safest. The last place is kept for a safest cell, if the list has none yet.
func (a *Adviser) weigh(ctx context.Context, own choice) (candidates []Candidate) {
	safest := a.safest(shownCandidates)
	cells := slices.Concat([]engine.Cell{own.cell}, own.ranked, safest)
	if a.bestPlay != nil {
		cells = slices.Insert(cells, 1, a.cell(a.bestPlay.Guess(&a.State)))
	}
	for _, c := range cells {
		listed := slices.ContainsFunc(candidates, func(other Candidate) bool { return other.Cell == c })
		provedMine := len(candidates) > 0 && a.Risk(c) == 1
		placeKept := len(candidates) == shownCandidates-1 && c != safest[0] && !asSafe(safestOf(candidates).Safety, a.Safety(safest[0]))
		if len(candidates) < shownCandidates && !listed && !provedMine && !placeKept {
			candidates = append(candidates, a.rate(ctx, c, own))
		}
	}
	if a.bestPlay != nil {
		movable := candidates
		if own.played {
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

// rate fills in what is known of one guess, and leaves the rest at -1.
func (a *Adviser) rate(ctx context.Context, c engine.Cell, own choice) Candidate {
	candidate := Candidate{Cell: c, Safety: a.Safety(c), Unreliable: a.IsUnreliable(c), Progress: -1, Score: -1, WinProbability: -1}
	switch risk := a.Risk(c); {
	case a.untouched():
		candidate.Safety, candidate.WinProbability = a.firstSafety(c), a.firstWinChance(c)
		return candidate
	case risk == 1:
		candidate.WinProbability = 0
		return candidate
	case risk == 0:
		if a.bestPlay != nil {
			candidate.WinProbability = a.bestPlay.WinChance
		}
		return candidate
	}
	candidate.Progress, candidate.Dead = a.progress(ctx, c), a.isDead(ctx, c)
	if i := slices.Index(own.ranked, c); i >= 0 {
		candidate.Score = own.scores[i]
	}
	if a.bestPlay != nil {
		if chance, finished := a.bestPlay.After(a.index(c), a.limits().Work/shownCandidates); finished {
			candidate.WinProbability = chance
		}
	}
	return candidate
}

// asSafe reports whether one safety is at least another, but for a difference too small to print.
func asSafe(safety, other float64) bool { return safety >= other-1e-12-1e-5*(1-other) }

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
func (a *Adviser) adviseFirst(ctx context.Context) *Advice {
	b, searcher, limits := &a.other.Board, a.searcher(ctx), a.limits()
	b.Reset(a.firstClickSize())
	advice := &Advice{Kind: First, Safety: a.firstSafety(engine.Cell{})}
	var clicks []tactics.Move
	if a.Exact() {
		clicks = searcher.FirstClicks(b, a.Rule, limits, limits.Work)
	}
	for _, click := range clicks[:min(len(clicks), shownCandidates)] {
		candidate := Candidate{Cell: b.Cell(click.Cell), Safety: advice.Safety, Progress: -1, Score: -1, WinProbability: click.WinChance}
		advice.Candidates = append(advice.Candidates, candidate)
	}
	if len(clicks) > 0 {
		advice.Cell, advice.Optimal, advice.WinProbability = b.Cell(clicks[0].Cell), true, clicks[0].WinChance
	} else {
		advice.Cell = b.Cell(searcher.FirstClick(b, a.Rule, a.Chooser.Limits()).Cell)
	}
	a.firstClicks = clicks
	a.addChances(ctx, advice, choice{})
	advice.Reason = a.WhyFirstIsSafe() + " " + a.openingText(advice.Cell) + whyStart(advice)
	return advice
}

// firstWinChance returns the exact chance of winning from a first click, or -1 if that is not known.
func (a *Adviser) firstWinChance(c engine.Cell) float64 {
	if a.Rule != engine.XP {
		c = a.position.Size.Canonical(c)
	}
	for _, click := range a.firstClicks {
		if click.Cell == a.index(c) {
			return click.WinChance
		}
	}
	return -1
}

func (a *Adviser) firstSafety(c engine.Cell) float64 {
	if a.Rule != engine.None && a.hasSafeCell() {
		return 1
	}
	return a.Safety(c)
}
