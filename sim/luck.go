package sim

import (
	"math"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/solver"
)

// adjust returns a game's result with the luck taken out, by the method of control variates.
//
// A guess with exact safety p survives (s = 1) or not (s = 0), so the surprise s − p has a mean of zero. Subtracting
// (s − p) × b from the result therefore leaves its mean alone, for any coefficient b that was known before the cell was
// opened. It cancels most of the variance when b is near the chance of winning after surviving. From a solved position
// on, the exact chance of winning replaces what happened.
//
// Products are converted before they are added, so that no platform fuses the two.
func adjust(size engine.Size, state engine.State, guesses []solver.Verdict) int32 {
	result, luck := 0.0, 0.0
	if state == engine.Won {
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
		if state != engine.Lost || i < len(guesses)-1 {
			surprise++
		}
		luck += float64(surprise * coefficient(size, guess.Unknown))
	}
	return int32(math.Round((result - luck) * results.One))
}

// coefficient is about the chance that a good player goes on to win, with some share of the board unknown. It must
// follow the board: a value that suits expert would add noise where nearly every game is won, or lost.
//
// The form and constants are fitted to games from 5x5 to 50x50, at densities of 8% to 36%. The last step stands
// in for exp(−hazard), which differs between platforms.
func coefficient(size engine.Size, unknown float64) float64 {
	cells := float64(size.Cells())
	crowding := float64(size.Mines) / cells / 0.39
	hazard := fourthPower(crowding) * crowding * math.Sqrt(cells*(unknown+0.07))
	return 1 / fourthPower(1+float64(hazard/4))
}

func fourthPower(x float64) float64 { return (x * x) * (x * x) }
