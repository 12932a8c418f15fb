package solver

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/analysis"
)

// Kind sorts actions by what the player could know. Its value is its text and JSON form.
type Kind = analysis.Kind

// The kinds of verdict.
const (
	First    = analysis.First   // "first": no cell was open
	Certain  = analysis.Certain // "certain": all that it opens was proved safe
	Guessed  = analysis.Guessed // "guess": a risk that waiting could not have spared
	Blunder  = Kind("blunder")  // a risk that opening the safe cells first could have spared
	Flagging = Kind("flag")     // it puts a flag on or takes one off
	Wasted   = Kind("wasted")   // it changes nothing
)

// Budget says how much work a verdict may take. The zero Budget judges as [Solver.Analyze] advises.
type Budget struct {
	Depth Depth
	// Rollouts gives each action that is not certain its chance of winning and its cost, from this many games played
	// on from each cell that is weighed, as in [AnalysisOptions]. They need more than [DepthOdds].
	Rollouts int
	// NoGuess says that the mines were not an even deal, as on a board that needs no guess. Proofs still hold, but no
	// odds are called exact, and no work goes on a search for best play.
	NoGuess bool
}

// Depth says how far the judge searches for the solver's own choice. Where the odds are exact, it changes a verdict's
// Kind in one case only: a search may show that a [Blunder] of DepthOdds costs nothing, which makes it an early guess.
type Depth uint8

// The depths.
const (
	DepthAnalysis Depth = iota // as far as an analysis, so the verdict agrees with a hint
	DepthPlay                  // as far as the solver does in a game, which is quick enough for every action of one
	DepthOdds                  // not at all, and the verdict has no words; a run uses this
)

// Verdict is what can be said of an action before it is made, from what the player sees. Flags prove nothing.
type Verdict struct {
	Action engine.Action
	Cell   engine.Cell // the cell at stake: the action's own, or the one that is most to blame of those that a chord opens
	Kind   Kind
	Safety float64 // the chance that the action hits no mine; exactly 0 or 1 only where that is proved
	Exact  bool    // whether Safety is exact, not an estimate
	// Unreliable says that the estimate is not fit to show; see [Analysis.Unreliable].
	Unreliable bool
	FiftyFifty bool      // the cell is in a forced 50/50, which no action elsewhere could settle
	Early      bool      // some cell was proved safe, yet this is a guess and no blunder, since waiting could not help
	Unknown    float64   // of a risk: the share of the board's cells that were neither open nor proved
	Parts      []Verdict // of a chord: the verdict on opening each of its cells alone, row by row

	// The rest needs more than DepthOdds.
	Reason  string
	Numbers []engine.Cell // the numbers that prove the cell, or that prove the safe cell which a blunder passed over
	Best    *Advice       // the solver's choice in place of a guess or a blunder, which may be the same cell
	Rivals  []Candidate   // up to five cells that were weighed: that choice first, and always this one and the Leader
	Safest  float64       // the safety of the safest cell, if there is a Best

	// These need rollouts.
	WinEstimate *Estimate // the chance of winning with this action
	// Leader is the cell that wins most often, of this one and those that the solver weighed, so LeaderEstimate is the
	// chance of winning the position. Cost is how much more often, and is never negative. The action is clearly worse
	// only if Cost.Low is above 0.
	Leader               engine.Cell
	LeaderEstimate, Cost *Estimate
	WhyNoRollouts        string // as in [Analysis]

	// These are set only in [Solver.Guesses], by what the solver's own search found.
	Endgame bool // the endgame search chose the guess, for the whole board or for a sealed region
	// Solved says that the search covered the whole position, which best play wins with probability WinChance
	// exactly. The solver's later searches are parts of this one, so it plays that way unless one of them
	// runs out of work, which is all but unknown.
	Solved    bool
	WinChance float64
}

// Risky reports whether the action could hit a mine.
func (v *Verdict) Risky() bool { return v.Safety < 1 }
