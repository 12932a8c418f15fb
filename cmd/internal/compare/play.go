package compare

import (
	"errors"
	"fmt"
	"io"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/comparereport"
	"github.com/sapper/sapper/internal/clock"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

// contest is one run of compare: who meets on which games, and what has been counted so far.
type contest struct {
	entrants []entrant
	job      sim.Job // the shared games; its entrants are the entrants that are not files
	noBoards error   // why job.Boards is unusable; files can be compared without their board list
	sprt     *results.SPRT

	match   *results.Match
	splits  *splits
	history *comparereport.History // nil unless there is a page to draw
}

// play counts the games in board order, until they run out or the sequential test decides.
func (c *contest) play(e *cli.Env) error {
	bar := e.StartProgress(c.job.Games)
	defer bar.Stop()
	stopwatch := clock.Start()
	defer func() { c.match.Spend(stopwatch.Lap()) }()
	return c.eachBoard(e, func(games []results.Game) error {
		if err := c.match.Add(games); err != nil {
			return err
		}
		c.splits.add(games)
		if c.history != nil {
			c.history.Add(c.snapshot)
		}
		bar.Update(c.match.Games(), c.status)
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
	first := c.match.Pairs()[0]
	return fmt.Sprintf("B-A %+.2f ±%.2f", 100*first.Difference, 50*(first.CI95[1]-first.CI95[0]))
}

// eachBoard is [sim.Job.Each] with the saved games slotted in among those played now.
func (c *contest) eachBoard(e *cli.Env, visit func([]results.Game) error) error {
	readers := make([]*results.Reader, len(c.entrants))
	for i, s := range c.entrants {
		if s.saved != nil {
			var closer io.Closer
			var err error
			readers[i], closer, err = s.saved.Reopen(e)
			if err != nil {
				return err
			}
			defer closer.Close()
		}
	}
	row := make([]results.Game, len(c.entrants))
	join := func(played []results.Game) (err error) {
		for i, reader := range readers {
			if reader == nil {
				row[i], played = played[0], played[1:]
				continue
			}
			row[i], err = nextGameFrom(reader, c.job.First)
			if err != nil {
				return cli.FileError(c.entrants[i].saved.Path, err)
			}
		}
		return visit(row)
	}
	if len(c.job.Entrants) > 0 {
		return c.job.Each(e.Ctx, join)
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

func (c *contest) snapshot() comparereport.Snapshot {
	s := comparereport.Snapshot{Games: c.match.Games(), Pairs: c.match.Comparison().AllPairs}
	if c.sprt != nil {
		s.LLR = c.sprt.Judge(c.match).LLR
	}
	return s
}
