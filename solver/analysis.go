package solver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/analysis"
)

// MaxEffort is the largest [AnalysisOptions.Effort].
const MaxEffort = 16

// AnalysisOptions adjusts [Solver.Analyze]. The zero value asks for everything, at the default limits.
type AnalysisOptions struct {
	Rule        engine.Rule // the first-click rule, which matters only while no cell is open
	IgnoreFlags bool        // read flags as hidden cells; otherwise they are trusted as mines
	OddsOnly    bool        // leave out Best, Candidates, Dead and Tosses, and the searches behind them
	// Effort scales the limits on work, past which odds are estimated and searches give up. 0 means 1.
	// Time and memory grow with it.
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
	Dead       []engine.Cell   // unproved cells that can show only one number
	Tosses     [][]engine.Cell // forced 50/50s: groups of cells that no move elsewhere can ever settle
	Warnings   []Warning       // one for each trusted flag that the numbers do not prove

	// Unfinished says that the context ended first. The odds hold, though they may be estimates where more time
	// would have made them exact. Best is the move that the solver finds without a search, unless it is Optimal.
	// The lists from Candidates to Warnings may lack entries.
	Unfinished bool

	reasons *analysis.Reasons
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
	Numbers   []engine.Cell // the open cells whose numbers prove it; none if it takes the mine total
	MineCount bool          // whether the proof needs the board's mine total
	Reason    string
}

// ImpossibleError reports a position that no layout fits.
type ImpossibleError struct {
	Numbers   []engine.Cell // open cells whose numbers cannot all be right
	MineCount bool          // whether the conflict involves the board's mine total
	WrongFlag bool          // whether some layout would fit if the flags were ignored
	Reason    string
}

// Error implements error.
func (e *ImpossibleError) Error() string { return "impossible position: " + e.Reason }

// Analyze works out the odds of every cell, the best move and the reasons. It searches for best play further than
// the solver does in a game, so its advice may be better than [Solver.Next]. If no layout fits the position, the
// error is an [*ImpossibleError].
//
// Its work is bounded, and ctx can end it sooner. It then returns ctx's error together with an analysis that is marked
// Unfinished, so a caller with a deadline still has the odds and a move.
func (s *Solver) Analyze(ctx context.Context, position *engine.Position, options AnalysisOptions) (*Analysis, error) {
	if err := cmp.Or(s.err, checkPosition(position, options.Rule)); err != nil {
		return nil, err
	}
	effort := cmp.Or(options.Effort, 1)
	if !(effort > 0 && effort <= MaxEffort) {
		return nil, fmt.Errorf("effort %v is out of range: it must be above 0 and at most %d", effort, MaxEffort)
	}
	a := &Analysis{Position: copyPosition(position, !options.IgnoreFlags)}
	v := new(analysis.Survey)
	if err := solve(ctx, v, a.Position, effort); err != nil {
		return nil, err
	}
	a.Exact, a.Layouts, a.Risk, a.reasons = v.Odds.Exact, v.Layouts(), v.Risks(), v.Reasons()
	a.Safe, a.Mines = v.Proved()
	if !options.OddsOnly {
		s.chooser.StopWhen(func() bool { return ctx.Err() != nil })
		defer s.chooser.StopWhen(nil)
		adviser := adviser{solver: s, survey: v, reasons: a.reasons, position: a.Position, rule: options.Rule, reach: s.analysisReach(effort)}
		a.Best, a.Candidates = adviser.advise(ctx, a.Safe)
		a.Dead, a.Tosses = v.Dead(ctx), v.FiftyFifties(ctx)
	}
	a.Warnings = doubtFlags(ctx, v, a.Position, effort)
	err := ctx.Err()
	a.Unfinished = err != nil
	return a, err
}

// Proof explains a cell of Safe or Mines. For any other cell it returns false. It is not safe for concurrent use.
func (a *Analysis) Proof(c engine.Cell) (Proof, bool) {
	if a.reasons == nil || !a.Position.Size.Contains(c) || a.Position.At(c) != engine.Hidden {
		return Proof{}, false
	}
	risk := a.Risk[a.Position.Size.Index(c)]
	if risk != 0 && risk != 1 {
		return Proof{}, false
	}
	proof, mineCount := a.reasons.Prove(c, risk == 1)
	return Proof{risk == 1, proof.Numbers, mineCount, proof.Reason}, true
}

func checkPosition(position *engine.Position, rule engine.Rule) error {
	if rule > engine.None {
		return fmt.Errorf("%v is not a first-click rule", rule)
	}
	return position.Check()
}

func copyPosition(position *engine.Position, withFlags bool) *engine.Position {
	squares := slices.Clone(position.Squares)
	for i, square := range squares {
		if square == engine.Flagged && !withFlags {
			squares[i] = engine.Hidden
		}
	}
	return &engine.Position{Size: position.Size, Squares: squares}
}

// solve surveys a position, or says why it cannot.
func solve(ctx context.Context, v *analysis.Survey, position *engine.Position, effort float64) error {
	if analysis.TooTangled(position) {
		return fmt.Errorf("the position is too large to analyse: it has over %d numbers that simple rules do not finish", analysis.MaxNumbers)
	}
	v.KnownPossible = false
	if !v.Solve(ctx, position, effort) {
		return impossible(ctx, v, position, effort)
	}
	return nil
}

// impossible says why a survey found no layout. It uses the survey up.
func impossible(ctx context.Context, v *analysis.Survey, position *engine.Position, effort float64) error {
	conflict, mineCount := v.Conflict(ctx)
	wrongFlag := slices.Contains(position.Squares, engine.Flagged) && v.Solve(ctx, copyPosition(position, false), effort)
	return cmp.Or[error](ctx.Err(), &ImpossibleError{conflict.Numbers, mineCount, wrongFlag, conflict.Reason})
}

// doubtFlags solves the position without its flags, to see which of them are proved. It uses the survey up.
func doubtFlags(ctx context.Context, v *analysis.Survey, position *engine.Position, effort float64) (warnings []Warning) {
	v.KnownPossible = true
	if !slices.Contains(position.Squares, engine.Flagged) || !v.Solve(ctx, copyPosition(position, false), effort) || ctx.Err() != nil {
		return nil
	}
	for c := range position.Size.All() {
		if position.At(c) == engine.Flagged && v.Risk(c) < 1 {
			message := fmt.Sprintf("The numbers do not prove the flag at %v: that cell is %s.", c, safetyText(v.Safety(c), true))
			if !v.Odds.Exact {
				message = fmt.Sprintf("The flag at %v could not be proved within the work limit.", c)
			}
			warnings = append(warnings, Warning{c, message})
		}
	}
	return warnings
}
