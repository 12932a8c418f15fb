package sim

import (
	"context"
	"errors"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim/internal/panics"
	"github.com/sapper/sapper/solver"
)

// table is the scratch memory for playing and judging one game after another.
type table struct {
	boards  Boards
	game    engine.Game
	layout  engine.Layout
	played  bool             // the game outlasted any first click that was not the player's
	guesses []solver.Verdict // on the risks of the game
	referee solver.Referee
}

func (t *table) play(player solver.Player, index uint64) (err error) {
	defer panics.RecoverAs(&err)
	t.guesses = t.guesses[:0]
	start, err := t.boards.setup(&t.game, index, &t.layout)
	switch {
	case err != nil:
		return err
	case start != nil && t.game.Rule() == engine.None && isBuiltin(player): // the solver will not report this risk
		err = t.follow(t.game.View(), []engine.Action{{Kind: engine.Open, Cell: *start}})
	case start != nil:
		t.game.Reveal(*start)
	}
	t.played = t.game.State() == engine.Playing
	if err != nil || !t.played {
		return err
	}
	if err := player.Play(t.game.View()); err != nil {
		return err
	}
	if t.game.State() == engine.Playing {
		return errors.New("the player stopped before the game was over")
	}
	return nil
}

// judge returns the result of the game just played, and leaves its guesses in t.guesses. Only a
// [solver.Solver] is taken at its word: a player that embeds one inherits its methods, but may make other moves.
func (t *table) judge(player solver.Player, index uint64) (result results.Game, err error) {
	defer panics.RecoverAs(&err)
	builtin, isBuiltin := player.(*solver.Solver)
	if given := t.game.Given(); !isBuiltin {
		if err := t.follow(t.game.Rewound(given).View(), t.game.Actions()[given:]); err != nil {
			return result, err
		}
	} else if t.played {
		t.guesses, result.Inexact = append(t.guesses, builtin.Guesses()...), builtin.Inexact()
	}
	state := t.game.State()
	result.Refereed = !isBuiltin
	for i := range t.guesses {
		result.Inexact = result.Inexact || !t.guesses[i].Exact
		if result.Refereed && t.guesses[i].Kind == solver.Blunder {
			result.Blunders++
			result.LostByBlunder = state == engine.Lost && i == len(t.guesses)-1
		}
	}
	result.Index, result.Guesses, result.Hash = index, uint32(len(t.guesses)), hashMoves(t.game.Moves())
	result.Outcome = outcome(t.game.Size(), state, t.guesses)
	result.Adjusted = adjust(t.game.Size(), state, t.guesses)
	if result.Won() && !t.boards.begun(index) { // a game that keeps no log cannot say what it was given
		result.Clicks, result.BBBV = uint32(t.game.Clicks()), uint32(t.game.BBBV())
	}
	return result, nil
}

// follow has the referee make some actions on a game, and adds the risky ones to the guesses.
func (t *table) follow(game engine.View, actions []engine.Action) error {
	t.referee.Budget.Depth = solver.DepthOdds
	for verdict, err := range t.referee.Follow(context.Background(), game, actions) {
		if err != nil {
			return err
		}
		if verdict.Risky() {
			t.guesses = append(t.guesses, verdict)
		}
	}
	return nil
}

// appendGuesses appends the guesses of the game just judged.
func (t *table) appendGuesses(list []auditedGuess) []auditedGuess {
	for i := range t.guesses {
		guess := &t.guesses[i]
		list = append(list, auditedGuess{guess.Safety, guess.Exact, t.game.State() != engine.Lost || i < len(t.guesses)-1})
	}
	return list
}

// The share of the board that is unknown during the first guesses, and in an endgame that no search marked. On a
// small board, such an endgame starts at endgameCells.
const (
	earlyUnknown   = 0.9
	endgameUnknown = 0.05
	endgameCells   = 10
)

func outcome(size engine.Size, state engine.State, guesses []solver.Verdict) results.Outcome {
	switch state {
	case engine.Won:
		return results.Won
	case engine.Playing:
		return results.Forfeited
	}
	if len(guesses) == 0 { // a listed board's first click was on a mine
		return results.LostEarly
	}
	switch fatal := &guesses[len(guesses)-1]; {
	case fatal.FiftyFifty:
		return results.LostForced
	case fatal.Unknown > earlyUnknown:
		return results.LostEarly
	case fatal.Endgame || fatal.Unknown < max(endgameUnknown, endgameCells/float64(size.Cells())):
		return results.LostEndgame
	}
	return results.LostMiddle
}

// hashMoves is the game's part of the signature. Published signatures depend on it.
func hashMoves(moves []engine.Cell) uint32 {
	const multiplier = 0x9e3779b97f4a7c15
	hash := uint64(len(moves))
	for _, c := range moves {
		hash = hash*multiplier + uint64(c.Y<<16|c.X)
	}
	return uint32(random.Mix(hash))
}
