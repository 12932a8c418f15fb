package cli

import (
	"cmp"
	"errors"
	"io"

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

// splitExample is a game that only one side won.
type splitExample struct {
	Game    uint64          `json:"game"`
	Winner  results.Verdict `json:"winner"`
	Parting *parting        `json:"parting"`
	Unknown string          `json:"parting_unknown,omitempty"` // why Parting is null
	Watch   string          `json:"watch"`                     // a command that shows the game
}

// examples plays the kept games again, to find where the sides part. It returns a list for each pair.
func (c *contest) examples(e *env, runs []comparedRun) [][]splitExample {
	replayers := make([]replayer, len(c.sides))
	for i, s := range c.sides {
		replayers[i] = replayer{side: s, boards: c.job.Boards, err: c.noBoards}
		defer replayers[i].close()
	}
	all := make([][]splitExample, len(c.splits))
	for i, split := range c.splits {
		all[i] = []splitExample{}
		for _, games := range split.games {
			x := splitExample{Game: games[0].Index, Winner: results.BetterB}
			if games[0].Won() {
				x.Winner = results.BetterA
			}
			a, errA := replayers[0].replay(e, games[0])
			b, errB := replayers[i+1].replay(e, games[1])
			if err := cmp.Or(errA, errB); err != nil {
				x.Unknown = err.Error()
			} else {
				x.Parting = findParting(a, b)
			}
			x.Watch = x.watchBoth(runs[0].Settings, runs[i+1].Settings)
			all[i] = append(all[i], x)
		}
	}
	return all
}

// watchBoth returns the command that shows a game as both sides played it. With --against, B is made to start
// where A did, so sides that may have started apart are shown one after the other.
func (x splitExample) watchBoth(a, b results.Settings) string {
	if x.Parting == nil || x.Parting.atFirstClick() {
		return watchLine(a, x.Game) + " && " + watchLine(b, x.Game)
	}
	return watchLine(a, x.Game, "--against", b.Solver)
}

// replayer plays one side's games again, with a player that it starts when first needed.
type replayer struct {
	side
	boards sim.Boards
	player solver.Player
	err    error // why it can play no more
}

// replay returns the choices that the side made in a game.
func (r *replayer) replay(e *env, recorded results.Game) ([]choice, error) {
	if e.ctx.Err() != nil {
		return nil, errors.New("interrupted")
	}
	if r.player == nil && r.err == nil {
		r.err = r.start(e)
	}
	if r.err != nil {
		return nil, r.err
	}
	game, err := r.boards.Replay(r.player, recorded)
	switch {
	case err == nil:
		return listChoices(r.boards, recorded.Index, game.Moves())
	case !errors.Is(err, sim.ErrOtherMoves):
		r.err = err
	case r.saved != nil:
		err = errors.New("this build does not repeat the moves of " + r.saved.path)
	default:
		err = errors.New(r.entrant.Name + " did not repeat its moves")
	}
	return nil, err
}

func (r *replayer) start(e *env) (err error) {
	if r.saved != nil {
		// Only a built-in solver: a file may have come from anyone, so a command named in it is never run.
		spec, err := solver.Parse(r.saved.header.Solver)
		if err != nil {
			return errors.New("the solver of " + r.saved.path + " is not built in")
		}
		r.entrant = sim.Builtin(spec)
	}
	player, err := r.entrant.New(e.ctx)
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
