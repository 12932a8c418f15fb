package positions

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/sim/internal/panics"
	"github.com/sapper/sapper/solver"
)

// workPerLayout scales the limit on the work of each search with the limit on layouts.
const workPerLayout = 200

// Selection says which positions of a game to collect. The zero Selection takes the one before each guess.
type Selection struct {
	// EveryMove takes the positions before the first click and the certain moves too.
	EveryMove bool
	// MostLayouts, if it is above 0, keeps only solved positions, and gives them their WinChance. They are those with
	// up to that many layouts in which the search of every move finishes. At 2,000, solving a position takes a few
	// milliseconds on average.
	MostLayouts int
}

// takes reports whether the selection wants the position in which an action got this verdict.
func (s Selection) takes(v *solver.Verdict) bool {
	switch {
	case v.Risky():
		return true
	case v.Kind == solver.First: // the search does not know that the rule protects this click
		return s.EveryMove && s.MostLayouts <= 0
	}
	return s.EveryMove && v.Kind == solver.Certain
}

// Collect plays the games of a job that has one entrant, and visits the selected positions, each with its Risk. They
// come in the order of the games, and are the same at any number of workers. Like [sim.Job.Each], it ends without an
// error if visit returns [sim.ErrStop].
func Collect(ctx context.Context, job sim.Job, selection Selection, visit func(Line) error) error {
	if len(job.Entrants) != 1 {
		return errors.New("positions are collected from one entrant at a time")
	}
	if err := job.Check(); err != nil {
		return err
	}
	newCollector := func() *collector {
		return &collector{seat: seat{Entrant: job.Entrants[0]}, job: job, Selection: selection}
	}
	var done uint64
	err := ordered.Map(ctx, ordered.Range(job.First, job.First+job.Games), job.Workers, newCollector, func(lines []Line) error {
		for _, line := range lines {
			if err := visit(line); err != nil {
				return err
			}
		}
		done++
		if job.Progress != nil {
			job.Progress(done)
		}
		return nil
	})
	if errors.Is(err, sim.ErrStop) {
		return nil
	}
	return err
}

// seat is one worker's player, which is started when it is first needed.
type seat struct {
	sim.Entrant
	player solver.Player
}

func (s *seat) play(ctx context.Context, game engine.View) (err error) {
	defer panics.RecoverAs(&err)
	if s.player == nil {
		player, err := s.New(ctx)
		if err != nil {
			return err
		}
		s.player = player
	}
	if err := s.player.Play(game); err != nil {
		return err
	}
	if game.State() == engine.Playing {
		return errors.New("the player stopped before the game was over")
	}
	return nil
}

func (s *seat) Close() {
	if closer, ok := s.player.(io.Closer); ok {
		closer.Close()
	}
}

// collector is one worker of Collect.
type collector struct {
	seat
	Selection
	job sim.Job

	game    engine.Game
	referee solver.Referee
	odds    solver.Odds
}

// Do returns the lines of one game.
func (c *collector) Do(ctx context.Context, index uint64) ([]Line, error) {
	lines, err := c.collect(ctx, index)
	if err != nil {
		return nil, fmt.Errorf("%s: game %d: %w", c.Name, index, err)
	}
	return lines, nil
}

func (c *collector) collect(ctx context.Context, index uint64) (lines []Line, _ error) {
	boards, err := c.job.Boards.Prepare(ctx, index)
	if err != nil {
		return nil, err
	}
	start, err := boards.Setup(&c.game, index)
	if err != nil {
		return nil, err
	}
	if start != nil {
		c.game.Reveal(*start)
	}
	// The game's log is played again on a copy, with its flags and chords. Nothing reads the copy's own log.
	replayed, before := c.game.Clone(), len(c.game.Actions())
	replayed.SkipLog()
	if c.game.State() == engine.Playing {
		err = c.play(ctx, c.game.View())
	}
	if err != nil && !(c.job.Forfeit && errors.Is(err, sim.ErrForfeit)) {
		return nil, err
	}

	c.referee.Budget.Depth = solver.DepthOdds
	for verdict, err := range c.referee.Follow(ctx, replayed.View(), c.game.Actions()[before:]) {
		if err != nil {
			return nil, err
		}
		if !c.takes(&verdict) {
			continue
		}
		line := Line{Position: replayed.View().Position(), Rule: boards.Rule, NoGuess: c.game.NoGuess(), Game: &index, Played: new(verdict.Cell)}
		if err := c.label(ctx, &line); err != nil {
			return nil, err
		}
		if c.MostLayouts <= 0 || line.WinChance != nil {
			lines = append(lines, line)
		}
	}
	return lines, ctx.Err() // a search that was cut short looks like a position that is not solved
}

func (c *collector) label(ctx context.Context, line *Line) error {
	if err := c.odds.Load(line.Position, line.Rule); err != nil {
		return err
	}
	line.Estimated = !c.odds.Exact()
	line.Risk = make([]float64, len(line.Position.Squares))
	for i, square := range line.Position.Squares {
		line.Risk[i] = -1
		if !square.IsOpen() {
			line.Risk[i] = c.odds.Risk(line.Position.Size.Cell(i))
		}
	}
	line.WinChance = c.odds.WinChances(ctx, c.MostLayouts, workPerLayout*c.MostLayouts)
	return nil
}
