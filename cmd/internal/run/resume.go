package run

import (
	"fmt"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/runstore"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

// checkResume makes sure that the games still to be played belong with those that are saved.
func (f *runFlags) checkResume(e *cli.Env, job sim.Job, header results.Header, log *runstore.Log) error {
	saved, thisBuild := *log.Saved, header.Build
	header.Build = saved.Build
	err := saved.SameRun(header)
	if err == nil && saved.Shard.String() != header.Shard.String() {
		err = fmt.Errorf("the shards differ: %v and %v", saved.Shard, header.Shard)
	}
	if err != nil {
		return fmt.Errorf("it holds another run than this one: %w", err)
	}
	if err := runstore.SameSolverFiles(saved, header); err != nil && !*f.ignoreChanges {
		return err
	}
	if _, count := saved.Span(); thisBuild == saved.Build || log.Tally.Games() == count {
		return nil
	}

	// A shard is merged with others on the strength of its build's name, so that name must be true of all its games.
	if saved.Shard.Count > 1 {
		return fmt.Errorf("the builds differ: only %s, which began this shard, can finish it", saved.Build)
	}
	if err := repeat(e, job, log.Last); err != nil {
		return fmt.Errorf("the builds differ: %s began this run, and %w: finish it with that build, or give it to merge --partial", saved.Build, err)
	}
	e.Qualify("build %s began this run; this one repeats its last %s move for move, and plays the rest",
		saved.Build, text.Counted(len(log.Last), "game"))
	return nil
}

// repeat plays some saved games again, and fails unless every move is the same.
func repeat(e *cli.Env, job sim.Job, saved []results.Game) error {
	if len(saved) == 0 {
		return nil
	}
	job.First, job.Games = saved[0].Index, uint64(len(saved))
	bar := e.StartProgress(job.Games)
	defer bar.Stop()
	job.Progress = func(games uint64) { bar.Update(games, func() string { return "repeating saved games" }) }
	return job.Each(e.Ctx, func(games []results.Game) error {
		if now, then := games[0], saved[games[0].Index-job.First]; now.Hash != then.Hash || now.Won() != then.Won() {
			return fmt.Errorf("this one plays game %d otherwise", now.Index)
		}
		return nil
	})
}
