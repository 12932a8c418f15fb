package positions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// rounding is the largest loss that counts as none. Equal chances may differ in their last digits.
const rounding = 1e-12

// Grader asks a player for one move in each solved position, and scores it against the best move.
type Grader struct {
	Entrant sim.Entrant
	Workers int  // 0 means one for each CPU
	Worst   int  // how many of the worst moves to report
	Forfeit bool // a player's [sim.ErrForfeit] throws away the position, where it would otherwise end the grading
}

// Report is a player's grade. The JSON keys are those of "solve grade --json".
type Report struct {
	Positions    int     `json:"positions"`
	Unsolved     int     `json:"unsolved"` // lines that were passed over, since they have no WinChance
	OptimalMoves int     `json:"optimal_moves"`
	Optimal      float64 `json:"optimal"` // their share of the positions
	Forfeits     int     `json:"forfeits"`

	// MeanLoss is the mean chance of winning that a move threw away. No luck enters it, so its interval only says
	// how it might differ on other positions from the same source.
	MeanLoss float64          `json:"mean_loss"`
	CI95     results.Interval `json:"ci95"`

	Worst []Move `json:"worst"` // the largest loss first; an optimal move is never listed
}

// Move is a player's move in one position, set beside a best one.
type Move struct {
	Line          int          `json:"line"`   // of the input, from 1
	Played        *engine.Cell `json:"played"` // nil after a forfeit
	WinChance     float64      `json:"win_probability"`
	Best          engine.Cell  `json:"best"`
	BestWinChance float64      `json:"best_win_probability"`
	Loss          float64      `json:"loss"`

	Source  Line            `json:"-"`
	Verdict *solver.Verdict `json:"-"` // the judge's, on each of the worst moves that was not a forfeit
}

// ErrNoneSolved is the error of an input without a single solved position.
var ErrNoneSolved = errors.New("there is no solved position to grade")

// Grade reads position lines, and grades the player on those that are solved. It takes constant memory, and gives
// the same report at any number of workers. With an error, the report covers the lines before it.
//
// The player is handed each position as a game in progress, which ends as lost at its first move.
func (g Grader) Grade(ctx context.Context, lines io.Reader) (Report, error) {
	filled := func(yield func(wire.Line) bool) {
		for line := range wire.Lines(lines) {
			if (len(line.Text) > 0 || line.Err != nil) && !yield(line) {
				return
			}
		}
	}
	r := Report{Worst: []Move{}}
	var losses clusteredMean
	newExaminer := func() *examiner { return &examiner{seat{Entrant: g.Entrant}, g.Forfeit} }
	err := ordered.Map(ctx, filled, g.Workers, newExaminer, func(move *Move) error {
		if move == nil {
			r.Unsolved++
			return nil
		}
		r.add(move, g.Worst)
		losses.add(move.Loss, move.Source.Game)
		return nil
	})
	if r.Positions == 0 && err == nil {
		err = ErrNoneSolved
	}
	r.MeanLoss, r.CI95 = losses.estimate()
	judge := solver.Spec{}.New()
	for i := range r.Worst {
		r.Worst[i].judge(ctx, judge)
	}
	return r, err
}

// judge gives the move its verdict, in the position that the player was shown. The loss rests on the line's labels
// alone, so a position that cannot be judged is no error.
func (m *Move) judge(ctx context.Context, judge *solver.Solver) {
	if m.Played == nil || ctx.Err() != nil {
		return
	}
	open, budget := engine.Action{Kind: engine.Open, Cell: *m.Played}, solver.Budget{NoGuess: m.Source.NoGuess}
	if verdict, err := judge.Judge(ctx, m.Source.Position.WithoutFlags(), m.Source.Rule, open, budget); err == nil {
		m.Verdict = &verdict
	}
}

func (r *Report) add(move *Move, worst int) {
	r.Positions++
	if move.Played == nil {
		r.Forfeits++
	}
	if move.Loss == 0 {
		r.OptimalMoves++
	} else {
		place := len(r.Worst)
		for place > 0 && r.Worst[place-1].Loss < move.Loss {
			place--
		}
		r.Worst = slices.Insert(r.Worst, place, *move)
		r.Worst = r.Worst[:min(len(r.Worst), max(worst, 0))]
	}
	r.Optimal = float64(r.OptimalMoves) / float64(r.Positions)
}

// examiner is one worker of Grade.
type examiner struct {
	seat
	forfeit bool
}

// Do grades one line. It returns no move for a position that is not solved.
func (e *examiner) Do(ctx context.Context, in wire.Line) (*Move, error) {
	move := &Move{Line: in.Number}
	err := in.Err
	if err == nil {
		err = move.Source.UnmarshalJSON(in.Text)
	}
	if err == nil && move.Source.WinChance == nil {
		return nil, nil
	}
	if err == nil {
		move.Played, err = e.ask(ctx, move.Source)
	}
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", in.Number, err)
	}
	size, chances := move.Source.Position.Size, move.Source.WinChance
	move.BestWinChance = slices.Max(chances)
	move.Best = size.Cell(slices.Index(chances, move.BestWinChance))
	if move.Played != nil {
		move.WinChance = max(0, chances[size.Index(*move.Played)])
	}
	if loss := move.BestWinChance - move.WinChance; loss > rounding {
		move.Loss = loss
	}
	return move, nil
}

// ask returns the player's move, or nil if it forfeits. A chord counts as the worst of the cells that it opens.
func (e *examiner) ask(ctx context.Context, line Line) (played *engine.Cell, _ error) {
	var game engine.View
	game, err := engine.Relay(line.Position, line.Rule, func(a engine.Action) (*engine.Position, engine.State) {
		targets := game.Targets(a)
		if len(targets) == 0 { // a flag is no move, so the player goes on
			return nil, engine.Playing
		}
		chance := func(c engine.Cell) float64 { return line.WinChance[game.Size().Index(c)] }
		played = new(slices.MinFunc(targets, func(a, b engine.Cell) int { return cmp.Compare(chance(a), chance(b)) }))
		return nil, engine.Lost
	})
	if err != nil {
		return nil, err
	}
	if game.State() != engine.Playing {
		return nil, errors.New("the position has no move left")
	}
	err = e.play(ctx, game)
	if played != nil {
		return played, nil // a player that had proved its move safe may well complain that it lost
	}
	if err != nil && !(e.forfeit && errors.Is(err, sim.ErrForfeit)) {
		return nil, fmt.Errorf("%s: %w", e.Name, err)
	}
	return played, nil
}

// clusteredMean estimates a mean from values that come in runs, one run for each game. Positions of one game are
// alike, so the interval treats each game as one observation, and not each position.
type clusteredMean struct {
	game        *uint64 // of the run in progress
	sum, count  float64 // of that run
	games       float64
	total, size float64 // of all the finished runs

	sumSquares, products, countSquares float64 // of each finished run's sum and count
}

func (m *clusteredMean) add(value float64, game *uint64) {
	if game == nil || m.game == nil || *game != *m.game {
		m.endRun()
	}
	m.game = game
	m.sum += value
	m.count++
}

func (m *clusteredMean) endRun() {
	if m.count == 0 {
		return
	}
	m.games++
	m.total += m.sum
	m.size += m.count
	m.sumSquares += m.sum * m.sum
	m.products += m.sum * m.count
	m.countSquares += m.count * m.count
	m.sum, m.count = 0, 0
}

// estimate returns the mean, and its normal 95% interval as a ratio estimator.
func (m *clusteredMean) estimate() (float64, results.Interval) {
	const z95 = 1.959963984540054
	m.endRun()
	mean := m.total / max(m.size, 1)
	if m.games < 2 {
		return mean, results.Interval{0, 1}
	}
	// This is the sum over the games of (sum - mean × count)².
	residuals := max(0, m.sumSquares-2*mean*m.products+mean*mean*m.countSquares)
	margin := z95 * math.Sqrt(residuals*m.games/(m.games-1)) / m.size
	return mean, results.Interval{max(0, mean-margin), min(1, mean+margin)}
}
