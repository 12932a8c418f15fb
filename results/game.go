package results

import "time"

// One is a whole win in the fixed point of [Game.Adjusted].
const One = 1 << 16

// MaxGames is the most games that a run may have. No sum overflows below it.
const MaxGames = 1_000_000_000_000

// Outcome says whether a game was won, and if not, where it was lost.
type Outcome uint8

// The outcomes. Run files store these numbers.
const (
	LostEarly   Outcome = iota // on one of the first guesses, while over 90% of the board was unknown
	LostMiddle                 // on any other guess
	LostForced                 // on a coin toss that nothing could have settled
	LostEndgame                // on a guess in the endgame
	Won
	Forfeited // lost by an illegal move or a time-out; see [Settings.Forfeit]
)

// String returns "early", "middle", "forced", "endgame", "won" or "forfeit".
func (o Outcome) String() string {
	return [...]string{"early", "middle", "forced", "endgame", "won", "forfeit", "unknown"}[min(o, Forfeited+1)]
}

// Game is the result of one game. All but Time is a pure function of the board and the player's moves.
type Game struct {
	Index    uint64 // the game's number in its seed or board list, from 0
	Outcome  Outcome
	Inexact  bool   // some odds were estimated
	Guesses  uint32 // moves that were not proved safe
	Hash     uint32 // of every move, in order
	Adjusted int32  // the result with the luck taken out, in units of 1/One; see [Settings.Adjustable]

	// A blunder is a risk that opening the proved safe cells first could have spared. Blunders are counted only for
	// players that are not built in, whose games are Refereed.
	Refereed      bool
	Blunders      uint32
	LostByBlunder bool // the last of them hit a mine

	// Clicks counts every open, flag and chord of a won game, and BBBV is its board's 3BV. Both are 0 for any other game,
	// for one that was begun by someone else, and for one from a run file that does not keep them.
	Clicks, BBBV uint32

	// Time is how long the game took. Run files keep only totals, so it is zero in a game read from one.
	Time time.Duration
}

// Won reports whether the game was won.
func (g Game) Won() bool { return g.Outcome == Won }
