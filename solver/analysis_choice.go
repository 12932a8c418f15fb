package solver

import (
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// An analysis searches this much further than its solver does in play.
const (
	moreLayouts = 100
	mostLayouts = 4_000_000
	moreWork    = 100
	leastWork   = 50_000_000
)

func (s *Solver) analysisReach(effort float64) tactics.Limits {
	scaled := func(limit, most float64) int { return int(min(effort*limit, most)) }
	return tactics.Limits{
		Layouts: scaled(moreLayouts*float64(s.chooser.Layouts), mostLayouts),
		Work:    scaled(max(leastWork, moreWork*float64(s.chooser.Work)), math.MaxInt/2),
	}
}

func (s *Solver) playReach() tactics.Limits {
	return tactics.Limits{Layouts: s.chooser.Layouts, Work: s.chooser.Work}
}

// choice is a solver's move and its grounds.
type choice struct {
	cell   engine.Cell
	why    guess.Why
	ranked []engine.Cell // the guesses that it scored, best first
	scores []float64
}

// choose returns the solver's move in a position that has a cell left to guess, or to open.
func (a *adviser) choose() choice {
	s, v := a.solver, a.survey
	switch {
	case a.untouched():
		s.state.Board.Reset(a.position.Size)
		return choice{cell: s.state.Board.Cell(s.firstMove(a.rule))}
	case a.asPlayed:
		return a.choiceOf(s.decideAt(a.position))
	case a.endgame != nil:
		return choice{cell: a.bestGuess(), why: guess.Solved}
	case !v.Odds.Exact:
		return choice{cell: v.Safest(1)[0], why: guess.Safest}
	}
	return a.choiceOf(s.chooser.Choose(&v.Board, &v.Odds))
}

// decideAt is the first move of Next, with its grounds.
func (s *Solver) decideAt(position *engine.Position) guess.Decision {
	b := &s.state.Board
	b.Load(position, false)
	switch possible := s.applyAllRules() && s.applyOdds(); {
	case len(b.Proved) > 0:
		return guess.Decision{Cell: int(b.Proved[0])}
	case !possible: // the survey's estimate missed a contradiction, so any move will do
		return guess.Decision{Cell: b.Index(position.Size.Cell(slices.Index(position.Squares, engine.Hidden)))}
	}
	d, _ := s.decide()
	return d
}

func (a *adviser) choiceOf(d guess.Decision) choice {
	b := &a.survey.Board
	own := choice{cell: b.Cell(d.Cell), why: d.Why}
	for _, c := range d.Candidates {
		score := float64(c.Score)
		if !(score > 0) {
			score = -1 // a dead cell that was passed over
		}
		own.ranked, own.scores = append(own.ranked, b.Cell(c.Cell)), append(own.scores, score)
	}
	return own
}
