package sim

import (
	"math"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/solver"
)

// adjust returns a game's result with the luck taken out.
//
// A guess with exact safety p survives (s = 1) or not (s = 0), and s − p has mean zero. So taking (s − p) × b
// off the result leaves its mean alone for any stake b that was known before the reveal, and cancels most of
// its variance when b is near the chance of winning after surviving. From a solved position on, the exact
// chance of winning replaces what happened.
//
// Products are converted before they are added, so that no platform fuses the two.
func adjust(size engine.Size, won bool, guesses []solver.Guess) int32 {
	result, luck := 0.0, 0.0
	if won {
		result = 1
	}
	for i := range guesses {
		guess := &guesses[i]
		if !guess.Exact {
			continue
		}
		if guess.Solved {
			result = guess.WinChance
			break
		}
		surprise := -guess.Safety
		if won || i < len(guesses)-1 {
			surprise++
		}
		luck += float64(surprise * stake(size, guess.Unknown))
	}
	return int32(math.Round((result - luck) * results.One))
}

func stake(_ engine.Size, unknown float64) float64 { return 0.72 - float64(0.24*unknown) }
