package results

import "fmt"

// Summary states the result of a run. Rates are fractions, and the JSON keys are those of "solve run --json".
type Summary struct {
	Settings
	Games   uint64   `json:"games"`
	Wins    uint64   `json:"wins"`
	WinRate float64  `json:"win_rate"`
	CI95    Interval `json:"ci95"` // Wilson's

	// Adjusted is the luck-adjusted estimate, or nil where it would not be unbiased. Over a few games its
	// rate may fall outside 0 to 1.
	Adjusted *Estimate `json:"adjusted"`

	GuessesPerGame float64 `json:"guesses_per_game"`
	InexactGames   uint64  `json:"inexact_games"` // games in which some odds were estimated
	Losses         Losses  `json:"losses"`
	Signature      string  `json:"signature"` // a hash of every move of every game

	Forfeits uint64    `json:"forfeits"`           // games lost by an illegal move or a time-out; Losses leaves them out
	Blunders *Blunders `json:"blunders,omitempty"` // nil unless every game was refereed

	Efficiency *Efficiency `json:"efficiency,omitempty"` // nil with fewer than two wins, or if their clicks are not known

	Seconds        float64  `json:"seconds"`
	CPUSeconds     float64  `json:"cpu_seconds"`
	GamesPerSecond float64  `json:"games_per_second"`
	SecondsPerGame float64  `json:"seconds_per_game"` // on one worker
	Slowest        SlowGame `json:"slowest"`
}

// Estimate is a win rate with its 95% interval.
type Estimate struct {
	WinRate float64  `json:"win_rate"`
	CI95    Interval `json:"ci95"`
}

// Efficiency is the mean of 3BV over clicks in the games that were won, with its 95% interval.
type Efficiency struct {
	Mean float64  `json:"mean"`
	CI95 Interval `json:"ci95"`
}

// Losses counts the lost games by their [Outcome].
type Losses struct {
	Early   uint64 `json:"early"`
	Middle  uint64 `json:"middle"`
	Forced  uint64 `json:"forced"`
	Endgame uint64 `json:"endgame"`
}

// Blunders counts the risks that opening the proved safe cells first could have spared.
type Blunders struct {
	Guesses   uint64 `json:"guesses"`
	GamesLost uint64 `json:"games_lost"` // games in which such a guess hit a mine; [Losses] counts them too
}

// SlowGame names a game and the time that it took.
type SlowGame struct {
	Game    uint64  `json:"game"`
	Seconds float64 `json:"seconds"`
}

// Summarize turns a run's sums into rates and intervals.
func Summarize(settings Settings, tally Tally, timing Timing) Summary {
	s := Summary{
		Settings:       settings,
		Games:          tally.games,
		Wins:           tally.Wins(),
		WinRate:        ratio(tally.Wins(), tally.games),
		CI95:           Wilson(tally.Wins(), tally.games),
		GuessesPerGame: ratio(tally.guesses, tally.games),
		InexactGames:   tally.inexact,
		Losses: Losses{
			Early:   tally.outcomes[LostEarly],
			Middle:  tally.outcomes[LostMiddle],
			Forced:  tally.outcomes[LostForced],
			Endgame: tally.outcomes[LostEndgame],
		},
		Forfeits:       tally.outcomes[Forfeited],
		Efficiency:     tally.meanEfficiency(),
		Signature:      fmt.Sprintf("%016x", tally.signature),
		Seconds:        timing.Wall.Seconds(),
		CPUSeconds:     timing.CPU.Seconds(),
		GamesPerSecond: ratio(float64(tally.games), timing.Wall.Seconds()),
		SecondsPerGame: ratio(timing.Play.Seconds(), float64(tally.games)),
		Slowest:        SlowGame{timing.SlowestGame, timing.Slowest.Seconds()},
	}
	if settings.Adjustable() {
		s.Adjusted = new(tally.adjustedEstimate())
	}
	if tally.games > 0 && tally.refereed == tally.games {
		s.Blunders = &Blunders{Guesses: tally.blunders, GamesLost: tally.lostByBlunder}
	}
	return s
}
