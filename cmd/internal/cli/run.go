package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

func runCommand() command {
	return command{
		name:    "run",
		summary: "play many games and report the win rate (the default)",
		about: `The same flags give the same games, wins and signature on any machine and at any
number of workers. Ctrl-C reports the games finished so far.`,
		examples: []string{
			"solve --games 10000 --difficulty expert",
			"solve --board 10x10x20 --first-click opening --solver greedy --json",
			"solve --games 1M --out long.run      # save every game's result as it goes",
			"solve --resume --out long.run        # finish it after a stop or a crash",
			"solve --games 1M --shard 0/8 --out part0.run",
			"solve --games 100k --audit",
		},
		setup: func(flags *pflag.FlagSet) action { return addRunFlags(flags).run },
	}
}

type runFlags struct {
	*boardFlags
	games                        *uint64
	solver, out                  *string
	workers                      *int
	shard                        *results.Shard
	resume, force, audit, asJSON *bool
}

func addRunFlags(flags *pflag.FlagSet) *runFlags {
	return &runFlags{
		games:      addGamesFlag(flags, 10_000),
		solver:     addSolverFlag(flags),
		boardFlags: addBoardFlags(flags),
		workers:    addWorkersFlag(flags),
		out:        flags.String("out", "", "save each game's result in the run file `FILE`"),
		resume:     flags.Bool("resume", false, "continue the run in --out, or start it if there is none"),
		force:      flags.Bool("force", false, "replace the run file; with --resume, only its damaged part"),
		shard:      addFlag(flags, "shard", "", "play only part `I/N` of the games, I from 0, for \"solve merge\"", parseShard),
		audit:      flags.Bool("audit", false, "check the stated safety of the guesses against their survival"),
		asJSON:     addJSONFlag(flags),
	}
}

func parseShard(text string) (shard results.Shard, err error) {
	err = shard.UnmarshalText([]byte(text))
	return shard, err
}

func (f *runFlags) check() error {
	switch {
	case *f.out == "-" || *f.out == "" && f.flags.Changed("out"):
		return usagef("--out needs a file name: standard output is for the report")
	case *f.resume && *f.out == "":
		return usagef("--resume needs --out FILE, the run file to continue")
	case *f.resume && *f.audit:
		return usagef("--audit cannot be resumed: a run file does not keep the guesses")
	case f.seed.random && f.shard.Count > 1:
		return usagef("--seed random would give each shard other boards: give them all one number")
	}
	return nil
}

func (f *runFlags) run(e *env, _ []string) (err error) {
	if err := f.check(); err != nil {
		return err
	}
	log := &runLog{path: *f.out}
	defer func() { log.release(err != nil && e.ctx.Err() == nil) }()
	if *f.resume {
		if err := log.load(e, *f.force); err != nil {
			return err
		}
	}
	job, header, err := f.plan(e, log.saved)
	if err != nil {
		return err
	}
	first, count := header.Span()
	job.Games = count
	if err := e.fitWorkers(&job); err != nil {
		return err
	}
	if err := log.begin(header, *f.force); err != nil {
		return err
	}
	job.First, job.Games = first+log.tally.Games(), count-log.tally.Games()
	err = playAndLog(e, job, log)
	if err != nil && e.ctx.Err() == nil {
		return log.explain(err)
	}
	report := newRunReport(header, log.runTotals, job.Audit)
	if report.Partial && log.path != "" {
		defer e.warnf("to finish the run: %s", resumeLine(log.path, header))
	}
	return cmp.Or(report.print(e, *f.asJSON), err)
}

// plan turns the flags into a job. When a saved run is resumed with no flags that choose games, it is the
// file that chooses them.
func (f *runFlags) plan(e *env, saved *results.Header) (job sim.Job, header results.Header, err error) {
	job.Workers = *f.workers
	if *f.audit {
		job.Audit = new(results.Audit)
	}
	chosen := f.given() || firstChanged(f.flags, "games", "shard") != ""
	inherit := saved != nil && !chosen
	if *f.resume && !chosen && !f.flags.Changed("solver") {
		if saved == nil {
			return job, header, fmt.Errorf("%s holds no run to resume: to start one there, give its flags, such as --games", *f.out)
		}
		if _, external := cutExec(saved.Solver); external { // a file must not be able to start a program
			return job, header, usagef("%s was played by another program; name it again: %s", *f.out, resumeLine(*f.out, *saved))
		}
		*f.solver = saved.Solver
	}
	entrant, err := parseEntrant(*f.solver)
	if err != nil {
		return job, header, err
	}
	job.Entrants = []sim.Entrant{entrant}

	if inherit {
		header = *saved
		job.Boards, err = e.boardsOf(saved.Settings)
	} else {
		if saved != nil && f.seed.random {
			f.seed.value = saved.Seed
		}
		header.Shard = *f.shard
		if job.Boards, err = f.boards(e); err == nil {
			header.Games, err = f.gameCount(job.Boards, *f.games)
		}
	}
	header.Settings, header.Build = job.Boards.Settings(entrant.Name), buildVersion()
	return job, header, err
}

func playAndLog(e *env, job sim.Job, log *runLog) error {
	bar := e.resumeProgress(log.tally.Games(), log.tally.Games()+job.Games)
	defer bar.stop()
	status := func() string {
		games := log.tally.Games()
		return fmt.Sprintf("%s won of %s", rateText(float64(log.tally.Wins())/float64(games), 0), counted(games, "game"))
	}
	err := job.Each(e.ctx, func(games []results.Game) error {
		err := log.record(games[0])
		bar.update(log.tally.Games(), status)
		return err
	})
	if saveErr := log.finish(); saveErr != nil && e.ctx.Err() != nil {
		bar.stop()
		e.warnf("%v", saveErr) // Ctrl-C would hide it
	} else if err == nil {
		err = saveErr
	}
	return err
}
