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
	"github.com/sapper/sapper/solver"
)

// OddsBudget is the most cells, added up over frames, whose odds are worked out unasked. A game within it has
// the odds of every frame.
const OddsBudget = 4_000_000

// Record is a game that has been played.
type Record struct {
	Game   *engine.Game
	Player string
	Given  int // how many of its first moves only set up a position, and are no part of the replay

	OddsNote string // if the board was not an even deal, a sentence on what its odds mean, which each guess repeats
	Rollouts int    // how many games to play on from each guess and its rivals, for their chances of winning
}

// Describe plays a record again before a judge, which sees only what the player saw. If progress is not nil, it
// is told the number of moves explained so far.
func Describe(ctx context.Context, record Record, judge solver.Spec, progress func(moves int)) (*Game, error) {
	if err := checkWork(ctx, record, analysisBudget); err != nil {
		return nil, err
	}
	d, err := newDescriber(record, judge)
	if err != nil {
		return nil, err
	}
	moves := record.Game.Moves()[record.Given:]
	d.everyFrame = len(moves) <= OddsBudget/d.Size().Cells()
	d.Moves = make([]Move, 0, len(moves))
	for i, c := range moves {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := d.explain(ctx, c); err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("move %d, at %v: %w", i+1, c, err))
		}
		if move := &d.Moves[i]; record.OddsNote != "" && move.Risky() {
			move.Reason += " " + record.OddsNote
		}
		d.narrator.Observe(d.reveal(c))
		if progress != nil {
			progress(i + 1)
		}
	}
	return d.Game, nil
}

// describer builds a Game, one move at a time.
type describer struct {
	*Game
	board      engine.Game
	narrator   *solver.Narrator
	everyFrame bool // whether to look for proved mines before every move, not only before guesses
}

func newDescriber(record Record, judge solver.Spec) (*describer, error) {
	played := record.Game
	layout := played.Layout()
	if layout == nil {
		return nil, errors.New("the game has not begun")
	}
	never := slices.Repeat([]int32{Never}, layout.Size.Cells())
	d := &describer{Game: &Game{
		Player: record.Player, Judge: judge.String(), Rule: played.Rule(), Layout: layout, State: played.State(),
		OddsNote: record.OddsNote, Rollouts: record.Rollouts,
		openedAt: never, flaggedAt: slices.Clone(never), judge: judge.New(),
	}}
	if moves := played.Moves(); len(moves) > 0 && layout.IsMine(moves[0]) {
		d.Rule = engine.None // a given board does not move its mines, so this click was not protected
	}
	if err := d.board.Load(layout, d.Rule); err != nil {
		return nil, err
	}
	d.fence(played)
	for _, c := range played.Moves()[:record.Given] {
		d.reveal(c)
	}
	var err error
	d.narrator, err = d.judge.Narrate(d.board.View().Position(), d.Rule)
	return d, err
}

// fence flags the cells that no flood opened. A person's wrong flag stops a flood, and so must the replay.
func (d *describer) fence(played *engine.Game) {
	for c := range d.Size().All() {
		if !played.At(c).IsOpen() {
			d.board.Flag(c)
		}
	}
	for _, c := range played.Moves() {
		if d.board.At(c) != engine.Flagged {
			d.board.Flag(c)
		}
	}
}

// explain adds the move at c to the description.
func (d *describer) explain(ctx context.Context, c engine.Cell) error {
	judged, err := d.narrator.ExplainWithRollouts(ctx, c, d.Rollouts, 0)
	if err != nil {
		return err
	}
	move := Move{Move: judged, Open: d.open, Safest: judged.Safety}
	if judged.Safety > 0 { // an underflow to 0 would read as proof that the game could not have got so far
		move.survival = max(d.Survival(d.End())*judged.Safety, math.SmallestNonzeroFloat64)
	}
	if d.open > 0 && (d.everyFrame || move.Risky()) {
		risk, _, err := d.narrator.Risk()
		if err != nil {
			return err
		}
		for i, p := range risk {
			if p == 1 {
				d.flag(i)
			} else if d.openedAt[i] == Never {
				move.Safest = max(move.Safest, 1-p)
			}
		}
	}
	d.Moves = append(d.Moves, move)
	return nil
}

// reveal makes a move, whose effects belong to the newest frame.
func (d *describer) reveal(c engine.Cell) []engine.Opened {
	opened := d.board.View().Reveal(c)
	d.open += len(opened)
	for _, o := range opened {
		d.openedAt[d.Size().Index(o.Cell)] = int32(d.End())
	}
	for _, o := range opened {
		d.flagAround(o.Cell)
		for n := range d.Size().Neighbours(o.Cell) {
			d.flagAround(n)
		}
	}
	return opened
}

// flagAround flags the hidden neighbours of c, if it is a number that needs them all.
func (d *describer) flagAround(c engine.Cell) {
	number := d.board.At(c)
	if number < 1 {
		return
	}
	hidden := make([]int, 0, 8)
	for n := range d.Size().Neighbours(c) {
		if !d.board.At(n).IsOpen() {
			hidden = append(hidden, d.Size().Index(n))
		}
	}
	if len(hidden) == int(number) {
		for _, i := range hidden {
			d.flag(i)
		}
	}
}

func (d *describer) flag(cell int) { d.flaggedAt[cell] = min(d.flaggedAt[cell], int32(d.End())) }

// RecordedGame plays a person's replay to its end.
func RecordedGame(d *notation.Document, rule engine.Rule) (*engine.Game, error) {
	game, err := d.NewGame(rule)
	if err != nil {
		return nil, err
	}
	for _, action := range d.Game.Actions() {
		game.Do(action)
	}
	return game, nil
}

// DoubtOfMode says why the odds may not fit a person's replay, or is empty if they do.
func DoubtOfMode(d *notation.Document) string {
	if d.Replay == nil || d.Replay.Uniform {
		return ""
	}
	return fmt.Sprintf("the odds assume an even deal that the player had not seen, but this game's mode is %q", d.Replay.Mode)
}

// Human is the player of a recorded game. The name in the file is never read.
const Human = "human"
