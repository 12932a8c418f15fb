package compare

import (
	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/comparereport"
	"github.com/sapper/sapper/cmd/internal/runstore"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

func (c *contest) report(e *cli.Env, interrupted bool) *comparereport.Report {
	comparison := c.match.Comparison()
	if interrupted {
		c.warnf(e, "interrupted after %s of %s", text.Grouped(comparison.Games), text.Counted(c.job.Games, "game"))
	}
	r := &comparereport.Report{Games: comparison.Games, FirstGame: c.job.First, Interrupted: interrupted, Warnings: c.warnings}
	for i, summary := range comparison.Runs {
		run := comparereport.Run{Summary: summary}
		if saved := c.sides[i].saved; saved != nil {
			adopt(&run, saved, c.job.First)
		}
		if c.job.Boards.List != nil { // it may have moved since a file was saved
			run.List = c.job.Boards.ListName
		}
		r.Runs = append(r.Runs, run)
	}
	for i, examples := range c.examples(e, r.Runs) {
		r.Pairs = append(r.Pairs, comparereport.Pair{Pair: comparison.Pairs[i], Examples: examples})
	}
	if c.sprt != nil {
		r.SPRT = new(c.sprt.Judge(c.match))
		r.Pairs[0].Follow(*r.SPRT)
	}
	return r
}

// adopt takes a run's times from its file. A file keeps only totals, so part of one gets its share.
func adopt(r *comparereport.Run, saved *runstore.Saved, firstGame uint64) {
	whole := results.Summarize(saved.Header.Settings, saved.Tally, saved.Timing)
	share := float64(r.Games) / float64(whole.Games)
	r.File, r.Build = saved.Path, saved.Header.Build
	r.Seconds, r.CPUSeconds = share*whole.Seconds, share*whole.CPUSeconds
	r.GamesPerSecond, r.SecondsPerGame = whole.GamesPerSecond, whole.SecondsPerGame
	if slowest := whole.Slowest.Game; firstGame <= slowest && slowest < firstGame+r.Games {
		r.Slowest = whole.Slowest
	}
}
