package sim

import (
	"errors"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/solver"
)

// table is the scratch memory for playing and judging one game after another.
type table struct {
	boards  Boards
	game    engine.Game
	layout  engine.Layout
	forced  bool // the first click was not the player's
	played  bool // the game outlasted that click
	guesses []solver.Guess
	referee solver.Referee
	replay  engine.Game
}

func (t *table) play(player solver.Player, index uint64) (err error) {
	defer recoverAs(&err)
	t.game.SkipLog()
	t.replay.SkipLog()
	start, forced, err := t.boards.setup(&t.game, index, &t.layout)
	if err != nil {
		return err
	}
	if forced {
		t.game.Reveal(start)
	}
	t.forced, t.played = forced, t.game.State() == engine.Playing
	if !t.played {
		return nil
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
	defer recoverAs(&err)
	t.guesses = t.guesses[:0]
	builtin, isBuiltin := player.(*solver.Solver)
	if isBuiltin {
		result.Inexact = t.collectReported(builtin)
	} else if err := t.collectRefereed(index); err != nil {
		return result, err
	}
	state := t.game.State()
	result.Refereed = !isBuiltin
	for i := range t.guesses {
		result.Inexact = result.Inexact || !t.guesses[i].Exact
		if result.Refereed && t.guesses[i].Blunder {
			result.Blunders++
			result.LostByBlunder = state == engine.Lost && i == len(t.guesses)-1
		}
	}
	result.Index, result.Guesses, result.Hash = index, uint32(len(t.guesses)), hashMoves(t.game.Moves())
	result.Outcome = outcome(t.game.Size(), state, t.guesses)
	result.Adjusted = adjust(t.game.Size(), state, t.guesses)
	return result, nil
}

func (t *table) collectReported(player *solver.Solver) (inexact bool) {
	if moves := t.game.Moves(); t.forced && len(moves) > 0 {
		if first, risky := solver.FirstGuess(t.game.Size(), t.game.Rule(), moves[0]); risky {
			t.guesses = append(t.guesses, first)
		}
	}
	if !t.played {
		return false
	}
	t.guesses = append(t.guesses, player.Guesses()...)
	return player.Inexact()
}

func (t *table) collectRefereed(index uint64) error {
	if _, _, err := t.boards.setup(&t.replay, index, &t.layout); err != nil {
		return err
	}
	t.guesses = append(t.guesses, t.referee.Guesses(t.replay.View(), t.game.Moves())...)
	return nil
}

// audit counts the guesses of the game just judged.
func (t *table) audit(audit *results.Audit) {
	for i, guess := range t.guesses {
		audit.Add(guess.Safety, guess.Exact, t.game.State() != engine.Lost || i < len(t.guesses)-1)
	}
}

// The share of the board that is unknown during the first guesses, and in an endgame that no search marked. On a
// small board, such an endgame starts at endgameCells.
const (
	earlyUnknown   = 0.9
	endgameUnknown = 0.05
	endgameCells   = 10
)

func outcome(size engine.Size, state engine.State, guesses []solver.Guess) results.Outcome {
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
	case fatal.Forced:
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
