package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// OddsBudget is the most cells, added up over frames, whose odds are worked out unasked. A game within it has
// the odds of every frame.
const OddsBudget = 4_000_000

// analysisBudget is the most cells, added up over the actions that each cost an analysis, that a game may have.
var analysisBudget = 1 << 30

// Record is a game that has been played.
type Record struct {
	Game   *engine.Game // with its log
	Player string

	OddsNote string // if the board was not an even deal, a sentence on what its odds mean, which each guess repeats
	Rollouts int    // how many games to play on from each guess and its rivals, for their chances of winning
}

// Describe has a referee judge each action in a record's log. If progress is not nil, it is told the number of actions
// judged so far.
func Describe(ctx context.Context, record Record, judge solver.Spec, progress func(actions int)) (*Game, error) {
	if record.Game.Layout() == nil {
		return nil, errors.New("the game has not begun")
	}
	given := record.Game.Given() // these first actions only set up a position
	log, actions := record.Game.Log(), record.Game.Actions()[given:]
	g := begin(record, log[:given], log[given:])
	g.Judge, log = judge.String(), log[given:]
	if record.Game.MinesInView() {
		for _, entry := range log {
			g.add(solver.Verdict{Action: entry.Action, Cell: entry.Cell, Kind: Known, Safety: 1, Exact: true, Reason: "The mines were in view."}, entry)
		}
		return g, nil
	}
	budget := solver.Budget{Depth: solver.DepthPlay, Rollouts: record.Rollouts, NoGuess: g.OddsNote != ""}
	referee := solver.Referee{Solver: judge.New(), Budget: budget}
	if most := analysisBudget / g.Size().Cells(); len(actions) > most {
		if count, err := referee.CountAnalyses(ctx, g.start(), actions, most); err != nil || count > most {
			return nil, cmp.Or(err, fmt.Errorf("the game has too many guesses to explain: the limit on this board is %d moves that no nearby numbers prove", most))
		}
	}
	everyFrame := len(actions) <= OddsBudget/g.Size().Cells()
	for verdict, err := range referee.Follow(ctx, g.start(), actions) {
		if err == nil && !g.OwnFlags && g.open > 0 && (everyFrame || verdict.Risky()) {
			err = g.flagProvedMines(ctx, &referee)
		}
		if err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("move %d, %v: %w", g.End()+1, actions[g.End()], err))
		}
		if g.OddsNote != "" && verdict.Risky() {
			verdict.Reason += " " + g.OddsNote
		}
		g.add(verdict, log[g.End()])
		if progress != nil {
			progress(g.End())
		}
	}
	return g, nil
}

// JSON returns the game as watch and review print it.
func (g *Game) JSON() wire.Game {
	written := wire.Game{
		Won: g.State == engine.Won, Result: g.Result(), Summary: g.Summary(), Survival: g.Survival(g.End()),
		Actions: []engine.Action{}, Verdicts: []wire.Verdict{},
	}
	for i := range g.Verdicts {
		written.Add(&g.Verdicts[i].Verdict, g.Verdicts[i].Revealed)
	}
	return written
}

// begin describes the frame that follows the given entries of a record's log, and comes before the rest.
func begin(record Record, given, log []engine.Entry) *Game {
	played, layout := record.Game, record.Game.Layout()
	never := slices.Repeat([]int32{Never}, layout.Size.Cells())
	g := &Game{
		Record: record, Rule: played.Rule(), Layout: layout, State: played.State(), Verdicts: make([]Verdict, 0, len(log)),
		OwnFlags: slices.ContainsFunc(log, func(e engine.Entry) bool { return e.Kind != engine.Open && e.Changed }),
		openedAt: never, flaggedAt: slices.Clone(never), lifted: map[engine.Cell][]Span{},
	}
	if played.NoGuess() {
		g.OddsNote = cmp.Or(g.OddsNote, wire.NoGuessNote)
	}
	if moves := played.Moves(); len(moves) > 0 && layout.IsMine(moves[0]) {
		g.Rule = engine.None // a given board does not move its mines, so this click was not protected
	}
	for _, entry := range given {
		g.apply(entry)
	}
	return g
}

// start returns a new game that stands where the player began.
func (g *Game) start() engine.View {
	var game engine.Game
	game.SkipLog()
	_ = game.Load(g.Layout, g.Rule) // both come from a game, so they are valid
	for _, action := range g.Game.Actions()[:g.Game.Given()] {
		game.Do(action)
	}
	return game.View()
}

// add takes the next entry of the log with its verdict, which makes a new frame.
func (g *Game) add(judged solver.Verdict, entry engine.Entry) {
	verdict := Verdict{Verdict: judged, Revealed: entry.Revealed, Open: g.open}
	if verdict.Safety > 0 { // an underflow to 0 would read as proof that the game could not have got so far
		verdict.survival = max(g.Survival(g.End())*verdict.Safety, math.SmallestNonzeroFloat64)
	}
	g.Verdicts = append(g.Verdicts, verdict)
	g.apply(entry)
}

// apply records in the newest frame what an action changed.
func (g *Game) apply(entry engine.Entry) {
	g.open += len(entry.Opened)
	for _, o := range entry.Opened {
		g.openedAt[g.Size().Index(o.Cell)] = int32(g.End())
	}
	switch c := entry.Cell; {
	case !g.OwnFlags:
		for _, o := range entry.Opened {
			g.flagAround(o.Cell)
			for n := range g.Size().Neighbours(o.Cell) {
				g.flagAround(n)
			}
		}
	case entry.Changed && entry.Kind == engine.Flag:
		g.flag(c)
	case entry.Changed && entry.Kind == engine.Unflag:
		at := &g.flaggedAt[g.Size().Index(c)]
		if int(*at) < g.End() {
			g.lifted[c] = append(g.lifted[c], Span{int(*at), g.End()})
		}
		*at = Never
	}
}

// flagAround flags the hidden neighbours of c, if it is a number that needs them all.
func (g *Game) flagAround(c engine.Cell) {
	if !g.isOpen(g.End(), c) {
		return
	}
	for n := range g.Size().Neighbours(c) {
		if !g.isOpen(g.End(), n) && !g.Layout.IsMine(n) {
			return
		}
	}
	for n := range g.Size().Neighbours(c) {
		if g.Layout.IsMine(n) {
			g.flag(n)
		}
	}
}

// flagProvedMines flags every mine that can be proved in the referee's position.
func (g *Game) flagProvedMines(ctx context.Context, referee *solver.Referee) error {
	odds, err := referee.Odds(ctx)
	for c := range g.Size().All() {
		if err == nil && odds.Risk(c) == 1 {
			g.flag(c)
		}
	}
	return err
}

func (g *Game) flag(c engine.Cell) {
	at := &g.flaggedAt[g.Size().Index(c)]
	*at = min(*at, int32(g.End()))
}

// DoubtOfMode says why the odds may not fit a person's replay, or is empty if they do.
func DoubtOfMode(d *notation.Document) string {
	if d.Replay == nil || d.Replay.Uniform {
		return ""
	}
	return fmt.Sprintf("the odds assume an even deal that the player had not seen, but this game's mode is %q", d.Replay.Mode)
}

// Warnings lists all that qualifies the verdicts on a document's game. It is never nil.
func Warnings(d *notation.Document) []string {
	warnings := append([]string{}, d.Warnings...)
	if doubt := DoubtOfMode(d); doubt != "" {
		warnings = append(warnings, doubt)
	}
	return warnings
}

// Human is the player of a recorded game. The name in the file is never read.
const Human = "human"
