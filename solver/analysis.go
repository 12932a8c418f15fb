package solver

import (
	"context"

	"github.com/sapper/sapper/engine"
)

// AnalysisOptions adjusts [Solver.Analyze]. The zero value asks for everything, at the default limits.
type AnalysisOptions struct {
	Rule        engine.Rule // the first-click rule, which matters only while no cell is open
	IgnoreFlags bool        // read flags as hidden cells; otherwise they are trusted as mines
	OddsOnly    bool        // leave out Best, Candidates, Dead and Tosses, and the searches behind them
	// Effort scales the limits on work, past which odds are estimated and searches give up. 0 means 1.
	Effort float64
}

// Analysis is all that can be said of a position. It shares no memory with the solver that made it.
type Analysis struct {
	Position *engine.Position // a copy of the position, without its flags if they were ignored
	Exact    bool             // whether Risk and Layouts are exact, not estimates
	Layouts  string           // the number of layouts that fit, in decimal, with an exponent when it is rounded
	// Risk is each cell's chance of being a mine, row by row: 0 for an open cell and 1 for a trusted flag.
	// A hidden cell has exactly 0 or 1 only where that is proved, even in an estimate.
	Risk        []float64
	Safe, Mines []engine.Cell // the hidden, unflagged cells that are proved, row by row

	Best       *Advice         // nil when no safe cell is left to open
	Candidates []Candidate     // the guesses weighed, best first; none while a cell is proved safe
	Dead       []engine.Cell   // unproved cells that can show only one number, so that opening one teaches nothing
	Tosses     [][]engine.Cell // forced 50/50s: groups of cells that no move elsewhere can ever settle
	Warnings   []Warning       // one for each trusted flag that the numbers do not prove
}

// Advice is the move that a solver would make.
type Advice struct {
	Cell   engine.Cell
	Kind   Kind    // First, Certain or Guessed
	Safety float64 // the chance that the cell is safe; exactly 1 only where that is proved
	Reason string
	// Optimal says that the search finished: no move wins more often, and best play wins with probability
	// WinProbability exactly. Otherwise WinProbability means nothing.
	Optimal        bool
	WinProbability float64
}

// Candidate is a guess that a solver weighed.
type Candidate struct {
	Cell     engine.Cell
	Safety   float64 // the chance that the cell is safe
	Progress float64 // the chance that it is safe and its number proves another cell safe; negative if unknown
	Score    float64 // the solver's rating, comparable only within one position; negative if it gave none
	// WinProbability is the exact chance of winning with this guess and then best play; negative if unknown.
	WinProbability float64
	Dead           bool // it can show only one number
}

// Warning is a doubt about one cell of a position.
type Warning struct {
	Cell    engine.Cell
	Message string // a sentence that names the cell
}

// Proof says why a cell is certainly safe, or certainly a mine.
type Proof struct {
	Mine      bool
	Numbers   []engine.Cell // the open cells whose numbers prove it
	MineCount bool          // whether the proof needs the board's mine total
	Reason    string
}

// ImpossibleError reports a position that no layout fits.
type ImpossibleError struct {
	Numbers   []engine.Cell // open cells whose numbers cannot all be right
	MineCount bool          // whether the conflict involves the board's mine total
	Reason    string
}

// Error implements error.
func (e *ImpossibleError) Error() string { return "impossible position: " + e.Reason }

// Analyze works out the odds of every cell, the best move and the reasons. Its work is bounded, and ctx can end
// it between steps. If no layout fits the position, the error is an [*ImpossibleError].
func (s *Solver) Analyze(ctx context.Context, position *engine.Position, options AnalysisOptions) (*Analysis, error) {
	return nil, errPending
}

// Proof explains a cell of Safe or Mines. For any other cell it returns false. It is not safe for concurrent use.
func (a *Analysis) Proof(c engine.Cell) (Proof, bool) { return Proof{}, false }
