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
	Rule    engine.Rule // the first-click rule, which matters while no cell is open, and always if it is XP
	NoGuess bool        // the board was dealt to need no guess, so odds that assume an even deal are not exact

	// Flags are trusted as mines, unless one of these is set. Then they are hidden cells like any other, and prove
	// nothing. CheckFlags still says which of them are wrong or unproved, and is right for the flags of a person.
	CheckFlags, IgnoreFlags bool

	OddsOnly bool // leave out Best, Candidates, Dead and FiftyFifties, and the searches behind them
	// Effort scales the limits on work, past which odds are estimated and searches give up. 0 means 1.
	// Time and memory grow with it.
	Effort float64
	// Memory lowers those limits so that the analysis takes at most about this many bytes, besides some 128 for each
	// cell of the board. 0 sets no limit.
	Memory int64
	// Rollouts is how many games to play on from each move that is weighed, to give it a WinEstimate. It may be up to
	// [MaxRollouts]. The time grows with it, and the margin of error shrinks with its square root.
	Rollouts int
	Workers  int           // the goroutines that play those games, which changes no result; 0 means one for each CPU
	Asked    []engine.Cell // cells of the caller's choice, to weigh as the solver does its own candidates
}

// Analysis is all that can be said of a position. It shares no memory with the solver that made it.
type Analysis struct {
	Position     *engine.Position // a copy of the position as it was given
	Rule         engine.Rule      // as in the options
	NoGuess      bool             // likewise
	FlagsTrusted bool             // the position has flags, and the analysis takes them as mines
	FlagsIgnored bool             // as in the options

	// Exact says that Risk holds the true odds: every layout was counted, and nothing had to be assumed. If it is
	// false, Warnings says why.
	Exact    bool
	Warnings []Warning // everything that qualifies the answer, with those on single flags last
	Density  float64   // the share of mines that Risk assumes in place of a total; 0 if the total is known

	// Layouts is the number of layouts that fit, in decimal, with an exponent when it is rounded or estimated. It is
	// empty without a mine total, and if its estimate could not be shown to be within a factor of ten.
	Layouts   string
	PastLimit bool // the layouts could not be counted within the limit on work

	// Risk is each cell's chance of being a mine, row by row: 0 for an open cell and 1 for a trusted flag.
	// Any other cell has exactly 0 or 1 only where that is proved, even in an estimate.
	Risk []float64
	// Unreliable marks, row by row, each estimate in Risk that could not be shown to be within five points. Such a
	// value is fit to play by, but not to show. It is nil if there is none.
	Unreliable []bool

	// Safe and Mines are the proved cells, row by row, but for open cells and trusted flags. Without a mine total they
	// hold for every total, and with open edges they hold whatever lies outside.
	Safe, Mines []engine.Cell
	// WrongFlags are on cells that are proved safe, and UnprovedFlags on cells that are not proved either way. No flag
	// counts towards those proofs. Each has one of the Warnings.
	WrongFlags, UnprovedFlags []engine.Cell

	// Opening is, row by row, each cell's chance of showing a 0 if it is the first click, under the rule. It is nil
	// unless the board is untouched. The Risk of such a board is that before any rule has protected a cell.
	Opening []float64

	Best         *Advice         // nil when no safe cell is left to open
	Candidates   []Candidate     // the guesses weighed, best first; none while a cell is proved safe
	Asked        []Candidate     // the cells of [AnalysisOptions.Asked], in order, but no open cell or trusted flag
	Dead         []engine.Cell   // unproved cells that can show only one number
	FiftyFifties [][]engine.Cell // forced 50/50s: groups of cells that no move elsewhere can ever settle

	// WhyNoRollouts is a sentence if rollouts were asked for and the position is too large or too tangled for them.
	WhyNoRollouts string

	// Unfinished says that the context ended first. The odds hold, though they may be estimates where more time
	// would have made them exact. Best is the move that the solver finds without a search, unless it is Optimal.
	// The lists from Candidates to FiftyFifties may lack entries, and estimates may rest on fewer rollouts, or be missing.
	Unfinished bool

	reasons *analysis.Reasons
}

// Advice is the move that a solver would make: its Cell, Kind, Safety and Reason. If it is Optimal, no move wins more
// often, and WinProbability is the exact chance of winning.
type Advice = analysis.Advice

// Candidate is a guess that a solver weighed: its Cell, Safety, Progress, Score and chance of winning. A figure that is
// not known is negative.
type Candidate = analysis.Candidate

// Warning is something that qualifies an answer.
type Warning struct {
	Cell    *engine.Cell // the flag that it is about, or nil if it is about the whole answer
	Message string       // a sentence, which names any such cell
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
	WrongFlag bool          // whether some layout would fit if the flags were not trusted
	Reason    string
}

// Error implements error.
func (e *ImpossibleError) Error() string { return "impossible position: " + e.Reason }

// Analyze works out the odds of every cell, the best move and the reasons. It searches for best play further than
// the solver does in a game, so its advice may be better than [Solver.Next]. If no layout fits the position, the
// error is an [*ImpossibleError].
//
// A position needs no mine total, and may be part of a board. What is proved then rests on its numbers alone.
//
// Its work is bounded, and ctx can end it sooner. It then returns ctx's error together with an analysis that is marked
// Unfinished, so a caller with a deadline still has the odds and a move.
func (s *Solver) Analyze(ctx context.Context, position *engine.Position, options AnalysisOptions) (*Analysis, error) {
	adviser, studied, err := s.study(ctx, position, options)
	if err != nil {
		return nil, err
	}
	for _, c := range options.Asked {
		if !studied.Size.Contains(c) {
			return nil, fmt.Errorf("cell %v is off the board", c)
		}
		if studied.At(c) == engine.Hidden && !slices.Contains(adviser.Asked, c) {
			adviser.Asked = append(adviser.Asked, c)
		}
	}
	survey := adviser.Survey
	a := &Analysis{
		Position: position.Clone(), Rule: options.Rule, NoGuess: options.NoGuess, FlagsTrusted: slices.Contains(studied.Squares, engine.Flagged),
		FlagsIgnored: options.IgnoreFlags, Exact: survey.Exact(), Density: survey.Density, Layouts: survey.Layouts(), PastLimit: !survey.Odds.Exact,
		Risk: survey.Risks(), Unreliable: survey.Unreliable(), Opening: survey.Openings(), reasons: adviser.Reasons,
	}
	a.Safe, a.Mines = survey.Proved()
	a.warn(survey.WhyInexact()...)
	if !options.OddsOnly {
		a.advise(ctx, adviser)
	}
	if !options.IgnoreFlags {
		a.checkFlags(ctx, survey)
	}
	if err = ctx.Err(); err != nil {
		a.Unfinished = true
		a.Warnings = slices.Insert(a.Warnings, 0, Warning{Message: "The solver ran out of time, so there may be a better move."})
	}
	return a, err
}

func (a *Analysis) warn(messages ...string) {
	for _, message := range messages {
		a.Warnings = append(a.Warnings, Warning{Message: message})
	}
}

// advise adds the best move, and what bears on the choice of it.
func (a *Analysis) advise(ctx context.Context, adviser *analysis.Adviser) {
	if a.Best = adviser.Advise(ctx); a.Best != nil {
		a.Candidates, a.Asked, a.WhyNoRollouts = a.Best.Candidates, a.Best.Asked, adviser.WhyNoRollouts
	}
	if a.WhyNoRollouts != "" {
		a.warn(a.WhyNoRollouts)
	}
	a.Dead, a.FiftyFifties = adviser.Dead(ctx), adviser.FiftyFifties(ctx)
}

// checkFlags adds what the numbers say of the flags. If the flags were trusted, finding out overwrites the survey.
func (a *Analysis) checkFlags(ctx context.Context, survey *analysis.Survey) {
	survey.KnownPossible = true
	sorted := !a.FlagsTrusted || survey.SolveWithoutFlags(ctx) && ctx.Err() == nil
	if sorted {
		a.WrongFlags, a.UnprovedFlags = survey.SortFlags(a.Position)
	}
	if a.FlagsTrusted && sorted && len(a.UnprovedFlags) == 0 {
		a.warn("The flags are trusted as mines, and the position proves every one of them.")
	} else if a.FlagsTrusted {
		a.warn("This answer rests on the flags, which are trusted as mines. If one is wrong, a cell that it calls safe may be a mine.")
	}
	for _, c := range slices.Concat(a.WrongFlags, a.UnprovedFlags) {
		a.Warnings = append(a.Warnings, Warning{&c, survey.Doubt(c)})
	}
	if a.Best != nil && a.Position.At(a.Best.Cell) == engine.Flagged {
		a.Best.Reason += " Take the flag off this cell to open it."
	}
}

// study works out the odds of a position. It returns an adviser for it, and the copy of it that the options ask for.
func (s *Solver) study(ctx context.Context, position *engine.Position, options AnalysisOptions) (*analysis.Adviser, *engine.Position, error) {
	if err := cmp.Or(s.err, checkPosition(position, options.Rule)); err != nil {
		return nil, nil, err
	}
	effort := cmp.Or(options.Effort, 1)
	if !(effort > 0 && effort <= MaxEffort) {
		return nil, nil, fmt.Errorf("effort %v is out of range: it must be above 0 and at most %d", effort, MaxEffort)
	}
	rollouts, err := planRollouts(options.Rollouts, options.Workers)
	if err != nil {
		return nil, nil, err
	}
	if options.CheckFlags || options.IgnoreFlags {
		position = position.WithoutFlags()
	} else {
		position = position.Clone()
	}
	survey := &analysis.Survey{Rule: options.Rule, NoGuess: options.NoGuess, Memory: max(0, options.Memory)}
	if err := solve(ctx, survey, position, effort); err != nil {
		return nil, nil, err
	}
	return &analysis.Adviser{Survey: survey, Reasons: survey.Reasons(), Chooser: &s.chooser, Rollouts: rollouts}, position, nil
}

// Proof explains a cell of Safe or Mines. For any other cell it returns false. It is not safe for concurrent use.
func (a *Analysis) Proof(c engine.Cell) (Proof, bool) {
	if a.reasons == nil || !a.Position.Size.Contains(c) {
		return Proof{}, false
	}
	if square := a.Position.At(c); square.IsOpen() || square == engine.Flagged && a.FlagsTrusted {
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

// solve surveys a position, or says why it cannot.
func solve(ctx context.Context, v *analysis.Survey, position *engine.Position, effort float64) error {
	if analysis.TooTangled(position) {
		return fmt.Errorf("the position is too large to analyse: it has over %d numbers that simple rules do not finish", analysis.MaxNumbers)
	}
	v.KnownPossible = false
	if !v.Solve(ctx, position, effort) {
		return impossible(ctx, v)
	}
	v.Refine(ctx)
	return nil
}

// impossible says why a survey found no layout. Finding out overwrites the survey.
func impossible(ctx context.Context, v *analysis.Survey) error {
	conflict, mineCount := v.Conflict(ctx)
	wrongFlag := v.SolveWithoutFlags(ctx)
	return cmp.Or[error](ctx.Err(), &ImpossibleError{conflict.Numbers, mineCount, wrongFlag, conflict.Reason})
}
