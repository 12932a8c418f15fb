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
		e.Qualify("interrupted after %s of %s", text.Grouped(comparison.Games), text.Counted(c.job.Games, "game"))
	}
	r := &comparereport.Report{Games: comparison.Games, FirstGame: c.job.First, Interrupted: interrupted, Warnings: e.Warnings()}
	for i, summary := range comparison.Runs {
		run := comparereport.Run{Summary: summary}
		if saved := c.entrants[i].saved; saved != nil {
			adopt(&run, saved, c.job.First)
		}
		if c.job.Boards.List != nil { // it may have moved since a file was saved
			run.List = c.job.Boards.ListName
		}
		r.Runs = append(r.Runs, run)
	}
	for _, standing := range comparison.Ranking {
		run := r.Runs[standing.Run]
		standing.Summary = run.Summary
		r.Ranking = append(r.Ranking, comparereport.Standing{Standing: standing, File: run.File})
	}
	r.Pairs, r.AllPairs = withoutExamples(comparison.Pairs), withoutExamples(comparison.AllPairs)
	if c.sprt != nil {
		r.SPRT = new(c.sprt.Judge(c.match))
		r.Pairs[0].Follow(*r.SPRT)
		r.AllPairs[0].Follow(*r.SPRT)
	}
	r.Conclude()
	return r
}

func withoutExamples(pairs []results.Pair) (reported []comparereport.Pair) {
	for _, pair := range pairs {
		reported = append(reported, comparereport.Pair{Pair: pair, Examples: []comparereport.Example{}})
	}
	return reported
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
