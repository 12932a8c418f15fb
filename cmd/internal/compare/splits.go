package compare

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/comparereport"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// splitGames keeps the first games of a pair that only one side won.
type splitGames struct {
	games        [][2]results.Game
	onlyA, onlyB int
}

func (s *splitGames) add(a, b results.Game, limit int) {
	kept := &s.onlyB
	if a.Won() {
		kept = &s.onlyA
	}
	if a.Won() != b.Won() && *kept < limit {
		s.games = append(s.games, [2]results.Game{a, b})
		*kept++
	}
}

// examples plays the kept games again, to find where the sides part. It returns a list for each pair.
func (c *contest) examples(e *cli.Env, runs []comparereport.Run) [][]comparereport.Example {
	replayers := make([]replayer, len(c.sides))
	for i, s := range c.sides {
		replayers[i] = replayer{side: s, boards: c.job.Boards, err: c.noBoards}
		defer replayers[i].close()
	}
	all := make([][]comparereport.Example, len(c.splits))
	for i, split := range c.splits {
		all[i] = []comparereport.Example{}
		for _, games := range split.games {
			x := comparereport.Example{Game: games[0].Index, Winner: results.BetterB}
			if games[0].Won() {
				x.Winner = results.BetterA
			}
			a, errA := replayers[0].replay(e, games[0])
			b, errB := replayers[i+1].replay(e, games[1])
			if err := cmp.Or(errA, errB); err != nil {
				x.Unknown = err.Error()
			} else {
				x.Parting = replay.FindParting(a, b)
			}
			x.Watch = x.WatchBoth(runs[0].Settings, runs[i+1].Settings)
			all[i] = append(all[i], x)
		}
	}
	return all
}

// replayer plays one side's games again, with a player that it starts when first needed.
type replayer struct {
	side
	boards sim.Boards
	player solver.Player
	err    error // why it can play no more
}

// replay returns the choices that the side made in a game.
func (r *replayer) replay(e *cli.Env, recorded results.Game) ([]replay.Choice, error) {
	if e.Ctx.Err() != nil {
		return nil, errors.New("interrupted")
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
		return listChoices(boards, recorded.Index, game.Moves())
	case !errors.Is(err, sim.ErrOtherMoves):
		r.err = err
	case r.saved != nil:
		err = errors.New("this build does not repeat the moves of " + r.saved.Path)
	default:
		err = errors.New(r.entrant.Name + " did not repeat its moves")
	}
	return nil, err
}

func (r *replayer) start(e *cli.Env) (err error) {
	if r.saved != nil {
		// Only a built-in solver: a file may have come from anyone, so a command named in it is never run.
		spec, err := solver.Parse(r.saved.Header.Solver)
		if err != nil {
			return errors.New("the solver of " + r.saved.Path + " is not built in")
		}
		r.entrant = sim.Builtin(spec)
	}
	player, err := r.entrant.New(e.Ctx)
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

// listChoices finds the choices among the moves of game number index.
func listChoices(boards sim.Boards, index uint64, moves []engine.Cell) (choices []replay.Choice, _ error) {
	var game engine.Game
	if _, _, err := boards.Setup(&game, index); err != nil {
		return nil, err
	}
	guesses := new(solver.Referee).Guesses(game.View(), moves)
	if len(guesses) == 0 || guesses[0].Cell != moves[0] {
		guesses = slices.Insert(guesses, 0, solver.Guess{Cell: moves[0], Safety: 1, Exact: true})
	}
	if _, _, err := boards.Setup(&game, index); err != nil {
		return nil, err
	}
	for i, cell := range moves {
		if len(guesses) > 0 && guesses[0].Cell == cell {
			choices = append(choices, replay.Choice{
				Move: i + 1, Cell: cell, Safety: guesses[0].Safety, Exact: guesses[0].Exact, Open: game.View().OpenCount(),
			})
			guesses = guesses[1:]
		}
		game.Reveal(cell)
	}
	return choices, nil
}
