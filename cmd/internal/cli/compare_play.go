package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/sapper/sapper/internal/clock"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

// contest is one run of compare: who meets on which games, and what has been counted so far.
type contest struct {
	sides    []side
	job      sim.Job // the shared games; its entrants are the sides that are not files
	noBoards error   // why job.Boards is unusable; files can be compared without their board list
	sprt     *results.SPRT
	show     int // how many one-sided wins to keep, for each side of each pair

	match    *results.Match
	splits   []splitGames // for each pair
	history  *history     // nil unless there is a page to draw
	warnings []string
}

func (c *contest) warnf(e *env, format string, args ...any) {
	e.warnf(format, args...)
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
}

// play counts the games in board order, until they run out or the sequential test decides.
func (c *contest) play(e *env) error {
	bar := e.startProgress(c.job.Games)
	defer bar.stop()
	stopwatch := clock.Start()
	defer func() { c.match.Spend(stopwatch.Lap()) }()
	c.splits = make([]splitGames, len(c.sides)-1)
	return c.eachBoard(e, func(games []results.Game) error {
		if err := c.match.Add(games); err != nil {
			return err
		}
		for i := range c.splits {
			c.splits[i].add(games[0], games[i+1], c.show)
		}
		if c.history != nil {
			c.history.add(c.snapshot)
		}
		bar.update(c.match.Games(), c.status)
		if c.sprt != nil && c.sprt.Judge(c.match).Decision != results.Inconclusive {
			return sim.ErrStop
		}
		return nil
	})
}

func (c *contest) status() string {
	if c.sprt != nil {
		return fmt.Sprintf("LLR %+.2f of ±%.2f", c.sprt.Judge(c.match).LLR, results.SPRTBound)
	}
	first := c.match.Comparison().Pairs[0]
	return fmt.Sprintf("B-A %+.2f ±%.2f", 100*first.Difference, 50*(first.CI95[1]-first.CI95[0]))
}

// eachBoard is [sim.Job.Each] with the saved games slotted in among those played now.
func (c *contest) eachBoard(e *env, visit func([]results.Game) error) error {
	readers := make([]*results.Reader, len(c.sides))
	for i, s := range c.sides {
		if s.saved != nil {
			var closer io.Closer
			var err error
			if readers[i], closer, err = s.saved.reopen(e); err != nil {
				return err
			}
			defer closer.Close()
		}
	}
	row := make([]results.Game, len(c.sides))
	join := func(played []results.Game) (err error) {
		for i, reader := range readers {
			if reader == nil {
				row[i], played = played[0], played[1:]
			} else if row[i], err = nextGameFrom(reader, c.job.First); err != nil {
				return fileError(c.sides[i].saved.path, err)
			}
		}
		return visit(row)
	}
	if len(c.job.Entrants) > 0 {
		return c.job.Each(e.ctx, join)
	}
	for range c.job.Games {
		if err := join(nil); errors.Is(err, sim.ErrStop) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}

// nextGameFrom returns a file's next game, passing over those before the first index.
func nextGameFrom(reader *results.Reader, first uint64) (results.Game, error) {
	for {
		if game, err := reader.Next(); err != nil || game.Index >= first {
			return game, err
		}
	}
}

// snapshot is a contest as it stood after some games.
type snapshot struct {
	games uint64
	pairs []results.Pair
	llr   float64
}

func (c *contest) snapshot() snapshot {
	s := snapshot{games: c.match.Games(), pairs: c.match.Comparison().Pairs}
	if c.sprt != nil {
		s.llr = c.sprt.Judge(c.match).LLR
	}
	return s
}

// history keeps evenly spaced snapshots of a contest of any length, by dropping every other one when it is full.
type history struct {
	snapshots []snapshot
	games     uint64
	halvings  int
}

// add counts one more game, and takes a snapshot if one is due.
func (h *history) add(take func() snapshot) {
	const full = 256
	if h.games++; h.games%(1<<h.halvings) != 0 {
		return
	}
	if h.snapshots = append(h.snapshots, take()); len(h.snapshots) == full {
		for i := range full / 2 {
			h.snapshots[i] = h.snapshots[2*i+1]
		}
		h.snapshots, h.halvings = h.snapshots[:full/2], h.halvings+1
	}
}
