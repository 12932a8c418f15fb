package sim

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/sapper/sapper/internal/clock"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/solver"
)

// Entrant is a kind of player.
type Entrant struct {
	Name string

	// New makes a player for one worker, which then has it play many games, one at a time. The context ends
	// when the job is cut short. A player that is an [io.Closer] is closed when the job ends, never during
	// its Play, which must therefore return soon after the context does.
	New func(context.Context) (solver.Player, error)
}

// Builtin returns one of the built-in solvers as an entrant.
func Builtin(spec solver.Spec) Entrant {
	return Entrant{spec.String(), func(context.Context) (solver.Player, error) { return spec.New(), nil }}
}

// Job is a stretch of boards, each to be played by every entrant.
type Job struct {
	Boards   Boards
	Entrants []Entrant
	First    uint64 // the index of the first game
	Games    uint64
	Workers  int // up to 1,024; 0 means one for each CPU

	// Labels, if not nil, has the user's name for each entrant's run, or "" for none.
	Labels []string

	// Forfeit makes a player's [ErrForfeit] lose that game. Otherwise it ends the job, like any other error.
	Forfeit bool

	// Audit, if not nil, is told of each guess of the first entrant, in board order and on the caller's goroutine: how
	// safe it was said to be, whether that was exact, and whether the player survived it.
	Audit func(safety float64, exact, survived bool)

	// Progress, if not nil, is told the number of boards finished so far, on the caller's goroutine.
	Progress func(boards uint64)
}

// ErrForfeit is what a player's error wraps if the player made an illegal move or ran out of time, but can go on
// to another game. See [Job.Forfeit].
var ErrForfeit = errors.New("the player forfeits the game")

// ErrStop is what a visitor returns to end [Job.Each] early without failing.
var ErrStop = errors.New("stop")

// Each plays the job and calls visit once a board, in board order and on the caller's goroutine, with a result
// for each entrant. The slice is reused. Memory does not grow with the number of games.
//
// Each ends at the first error from visit, or at the first game in board order in which a player fails,
// panics or leaves the game unfinished; that error names the game. If ctx ends, Each visits the games that
// were finished without a gap before them, and returns ctx's error promptly: a long game by a player that is
// not an [io.Closer] is left to end in the background.
func (j Job) Each(ctx context.Context, visit func(games []results.Game) error) error {
	if err := j.Check(); err != nil || j.Games == 0 {
		return err
	}
	if j.Workers == 0 {
		j.Workers = runtime.GOMAXPROCS(0)
	}
	j.Workers = int(min(uint64(j.Workers), j.Games))
	s := schedule{Job: j, spare: sync.Pool{New: func() any { return new(batch) }}}
	return s.run(ctx, visit)
}

// Check reports why the job cannot be played.
func (j Job) Check() error {
	switch {
	case len(j.Entrants) == 0:
		return errors.New("a job needs an entrant")
	case j.Labels != nil && len(j.Labels) != len(j.Entrants):
		return errors.New("a job with labels needs one for each entrant")
	case j.Workers < 0 || j.Workers > ordered.MaxWorkers:
		return fmt.Errorf("a job may have up to %d workers, not %d", ordered.MaxWorkers, j.Workers)
	case j.Games > results.MaxGames || j.First+j.Games < j.First:
		return fmt.Errorf("a job may have up to %d games", uint64(results.MaxGames))
	case j.Boards.List != nil && j.First+j.Games > uint64(j.Boards.List.Len()):
		return fmt.Errorf("the board list has only %d games", j.Boards.List.Len())
	}
	return j.Boards.Check()
}

// Settings describes each entrant's run.
func (j Job) Settings() []results.Settings {
	runs := make([]results.Settings, len(j.Entrants))
	for i, entrant := range j.Entrants {
		runs[i] = j.Boards.Settings(entrant.Name)
		runs[i].Forfeit = j.Forfeit
		if i < len(j.Labels) {
			runs[i].Label = j.Labels[i]
		}
	}
	return runs
}

// Run plays the job and returns a summary for each entrant. With an error, they cover the games before it.
// The wall and CPU times in each are those of the whole job.
func (j Job) Run(ctx context.Context) ([]results.Summary, error) {
	tallies, timings := make([]results.Tally, len(j.Entrants)), make([]results.Timing, len(j.Entrants))
	stopwatch := clock.Start()
	err := j.Each(ctx, func(games []results.Game) error {
		for i, game := range games {
			tallies[i].Add(game)
			timings[i].Add(game)
		}
		return nil
	})
	wall, cpu := stopwatch.Lap()
	summaries := make([]results.Summary, len(j.Entrants))
	for i, settings := range j.Settings() {
		timings[i].Wall, timings[i].CPU = wall, cpu
		summaries[i] = results.Summarize(settings, tallies[i], timings[i])
	}
	return summaries, err
}
