package sim

import (
	"context"
	"errors"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/clock"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/solver"
)

// Compare plays the job and ranks the entrants, by setting each against the others board by board. With an error, the
// comparison covers the games before it.
func (j Job) Compare(ctx context.Context) (results.Comparison, error) {
	match, err := j.Match()
	if err != nil {
		return results.Comparison{}, err
	}
	stopwatch := clock.Start()
	err = j.Each(ctx, match.Add)
	match.Spend(stopwatch.Lap())
	return match.Comparison(), err
}

// Match returns an empty match between the entrants, for a caller of [Job.Each] to fill.
func (j Job) Match() (*results.Match, error) {
	return results.NewMatch(j.Settings()...)
}

// ErrOtherMoves says that a player did not repeat a game: it has changed since, or it plays by chance.
var ErrOtherMoves = errors.New("the moves are not those of the recorded game")

// Replay is [Boards.Play] for a game whose result is known. It returns [ErrOtherMoves] unless the player makes
// the same moves again.
func (b Boards) Replay(player solver.Player, recorded results.Game) (*engine.Game, error) {
	game, err := b.Play(player, recorded.Index)
	if err == nil && hashMoves(game.Moves()) != recorded.Hash {
		return nil, b.gameError(recorded.Index, ErrOtherMoves)
	}
	return game, err
}
