package compare

import (
	"cmp"
	"errors"
	"io"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/comparereport"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// addExamples plays the kept games of some pairs again, to find where the two entrants part.
func (c *contest) addExamples(e *cli.Env, r *comparereport.Report, pairs []*comparereport.Pair) {
	replayers := make([]replayer, len(c.entrants))
	for i, entrant := range c.entrants {
		replayers[i] = replayer{entrant: entrant, boards: c.job.Boards, err: c.noBoards, known: map[uint64][]replay.Choice{}}
		defer replayers[i].close()
	}
	for _, pair := range pairs {
		for _, games := range c.splits.between(pair.RunA, pair.RunB) {
			x := comparereport.Example{Game: games[0].Index, Winner: results.BetterB}
			if games[pair.RunA].Won() {
				x.Winner = results.BetterA
			}
			a, errA := replayers[pair.RunA].replay(e, games[pair.RunA])
			b, errB := replayers[pair.RunB].replay(e, games[pair.RunB])
			if err := cmp.Or(errA, errB); err != nil {
				x.Unknown = err.Error()
			} else {
				x.Parting = replay.FindParting(a, b)
			}
			x.SetWatch(r.Runs[pair.RunA], r.Runs[pair.RunB])
			pair.Examples = append(pair.Examples, x)
		}
	}
	for i := range r.Pairs {
		r.Pairs[i].Examples = r.AllPairs[i].Examples
	}
}

// replayer plays one entrant's games again, with a player that it starts when first needed.
type replayer struct {
	entrant
	known  map[uint64][]replay.Choice // by game, since pairs often share an example
	boards sim.Boards
	player solver.Player
	err    error // why it can play no more
}

// replay returns the choices that the entrant made in a game.
func (r *replayer) replay(e *cli.Env, recorded results.Game) ([]replay.Choice, error) {
	if e.Ctx.Err() != nil {
		return nil, errors.New("interrupted")
	}
	if recorded.Outcome == results.Forfeited {
		return nil, errors.New("the other forfeited the game")
	}
	if choices := r.known[recorded.Index]; choices != nil {
		return choices, nil
	}
	if r.player == nil && r.err == nil {
		r.err = r.start(e)
	}
	if r.err != nil {
		return nil, r.err
	}
	boards, err := r.boards.Prepare(e.Ctx, recorded.Index)
	if err != nil {
		return nil, err
	}
	game, err := boards.Replay(r.player, recorded)
	switch {
	case err == nil:
		r.known[recorded.Index], err = replay.Choices(e.Ctx, game)
		return r.known[recorded.Index], err
	case !errors.Is(err, sim.ErrOtherMoves):
		r.err = err
	case r.saved != nil:
		err = errors.New("this build does not repeat the moves of " + r.saved.Path)
	default:
		err = errors.New(r.live.Name + " did not repeat its moves")
	}
	return nil, err
}

func (r *replayer) start(e *cli.Env) (err error) {
	if r.saved != nil {
		// Only a built-in solver: a file may have come from anyone, so a command named in it is never run.
		spec, err := solver.Parse(cli.StoredSolver(r.saved.Header.Solver))
		if err != nil {
			return errors.New("the solver of " + r.saved.Path + " is not built in")
		}
		r.live = sim.Builtin(spec)
	}
	player, err := r.live.New(e.Ctx)
	if err == nil {
		r.player = player
	}
	return err
}

func (r *replayer) close() {
	if closer, ok := r.player.(io.Closer); ok {
		closer.Close()
	}
}
