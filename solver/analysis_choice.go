package solver

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/survey"
)

// choice is the move that a solver would play.
type choice struct {
	cell   engine.Cell
	motive motive
	ranked []engine.Cell // the guesses that it scored, best first
	scores []float64
}

type motive uint8

const (
	leastRisk motive = iota
	atRandom
	bestScore
	forcedPair
	sealedRegion
	solved
)

func (a *adviser) choose() choice {
	if safe, _ := a.survey.Proved(); len(safe) > 0 {
		return choice{cell: safe[0]}
	}
	return choice{cell: a.survey.Safest(1)[0]}
}

func (s *Solver) playReach() survey.Reach { return survey.Reach{Layouts: 400, Work: 1 << 20} }

func (s *Solver) analysisReach(effort float64) survey.Reach {
	return survey.Reach{Layouts: int(effort * 50_000), Work: int(effort * (1 << 26))}
}
