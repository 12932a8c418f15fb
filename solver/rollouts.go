package solver

import (
	"fmt"

	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver/internal/analysis"
)

// MaxRollouts is the largest [AnalysisOptions.Rollouts].
const MaxRollouts = 1_000_000

// Estimate is a chance of winning, or the difference between two, with its 95% interval: Value, from Low to High.
//
// It comes from rollouts: games played on from the move, each on a layout drawn to fit the position. Whichever solver
// was asked, they are played by a quick form of "best", which wins a little less often than best play would. They are
// seeded by the position, so the same question always gets the same answer.
//
// Where a search has found the exact value under best play, that is given instead: Rollouts is 0, and Low and High
// equal Value.
type Estimate = analysis.Estimate

// planRollouts checks a request for rollouts, and loads the model that plays them.
func planRollouts(games, workers int) (analysis.Rollouts, error) {
	switch {
	case games < 0 || games > MaxRollouts:
		return analysis.Rollouts{}, fmt.Errorf("%d rollouts are out of range: give from 0 to %s", games, text.Grouped(MaxRollouts))
	case workers < 0:
		return analysis.Rollouts{}, fmt.Errorf("%d workers are out of range: give 0 or more", workers)
	case games == 0:
		return analysis.Rollouts{}, nil
	}
	model, err := shipped()
	return analysis.Rollouts{Games: games, Workers: workers, Model: model}, err
}
