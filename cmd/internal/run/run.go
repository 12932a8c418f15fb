// Package run is "solve run", which plays many games and reports the win rate.
package run

import (
	"cmp"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/runreport"
	"github.com/sapper/sapper/cmd/internal/runstore"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "run",
		Summary: "play many games and report the win rate (the default)",
		About: `The same flags give the same games, wins and signature on any machine and at any
number of workers. Ctrl-C reports the games finished so far.`,
		Examples: []string{
			"solve --games 10000 --difficulty expert",
			"solve --board 10x10x20 --first-click opening --solver greedy --json",
			"solve --games 1M --out long.run      # save every game's result as it goes",
			"solve --resume --out long.run        # finish it after a stop or a crash",
			"solve --games 1M --shard 0/8 --out part0.run",
			"solve --games 100k --audit",
		},
		Bots:  true,
		Setup: func(flags *pflag.FlagSet) cli.Action { return addRunFlags(flags).run },
	}
}

type runFlags struct {
	*cli.BoardFlags
	games                        *uint64
	solver, label, out           *string
	workers                      *int
	shard                        *results.Shard
	forfeit, ignoreChanges       *bool
	resume, force, audit, asJSON *bool
}

func addRunFlags(flags *pflag.FlagSet) *runFlags {
	return &runFlags{
		games:         cli.AddGamesFlag(flags, 10_000),
		solver:        cli.AddSolverFlag(flags),
		label:         cli.AddLabelFlag(flags),
		forfeit:       cli.AddForfeitFlag(flags),
		BoardFlags:    cli.AddBoardFlags(flags),
		workers:       cli.AddWorkersFlag(flags),
		out:           flags.String("out", "", "save each game's result in the run file `FILE`"),
		resume:        flags.Bool("resume", false, "continue the run in --out, or start it if there is none"),
		force:         flags.Bool("force", false, "replace the run file; with --resume, only its damaged part"),
		ignoreChanges: runstore.AddIgnoreChangesFlag(flags),
		shard:         cli.AddFlag(flags, "shard", "", "play only part `I/N` of the games, I from 0, for \"solve merge\"", parseShard),
		audit:         flags.Bool("audit", false, "check the stated safety of the guesses against their survival"),
		asJSON:        cli.AddJSONFlag(flags),
	}
}

func parseShard(text string) (shard results.Shard, err error) {
	err = shard.UnmarshalText([]byte(text))
	return shard, err
}

func (f *runFlags) check() error {
	switch {
	case *f.out == "-" || *f.out == "" && f.Flags.Changed("out"):
		return cli.Usagef("--out needs a file name: standard output is for the report")
	case *f.resume && *f.out == "":
		return cli.Usagef("--resume needs --out FILE, the run file to continue")
	case *f.resume && *f.audit:
		return cli.Usagef("--audit cannot be resumed: a run file does not keep the guesses")
	case f.Seed.Random && f.shard.Count > 1:
		return cli.Usagef("--seed random would give each shard other boards: give them all one number")
	}
	return nil
}

func (f *runFlags) run(e *cli.Env, _ []string) (err error) {
	if err := f.check(); err != nil {
		return err
	}
	log := runstore.NewLog(e, *f.out)
	defer func() { log.Close(err != nil && e.Ctx.Err() == nil) }()
	if *f.resume {
		if err := log.Load(*f.force); err != nil {
			return err
		}
	}
	job, header, err := f.plan(e, log.Saved)
	if err != nil {
		return err
	}
	first, count := header.Span()
	job.Games = count
	if err := e.FitWorkers(&job); err != nil {
		return err
	}
	if log.Saved != nil {
		if err := f.checkResume(e, job, header, log); err != nil {
			return cli.FileError(*f.out, err)
		}
	}
	if err := log.Begin(header, *f.force); err != nil {
		return err
	}
	job.First, job.Games = first+log.Tally.Games(), count-log.Tally.Games()
	var audit *runreport.Audit
	if *f.audit {
		audit = new(runreport.Audit)
		job.Audit = audit.Add
	}
	err = playAndLog(e, job, log)
	if err != nil && e.Ctx.Err() == nil {
		if log.ResumeLine() != "" && log.Tally.Games() > 0 {
			err = fmt.Errorf("%w\nthe games saved so far are kept; to go on: %s", err, log.ResumeLine())
		}
		return err
	}
	report := runreport.New(header, log.Totals, audit)
	if report.Partial && log.ResumeLine() != "" {
		defer e.Warnf("to finish the run: %s", log.ResumeLine())
	}
	return cmp.Or(report.Print(e, *f.asJSON), err)
}

// plan turns the flags into a job. When a saved run is resumed with no flags that choose games, it is the
// file that chooses them.
func (f *runFlags) plan(e *cli.Env, saved *results.Header) (job sim.Job, header results.Header, err error) {
	job.Workers = *f.workers
	chosen := f.Given() || cli.FirstChanged(f.Flags, "games", "shard") != ""
	inherit := saved != nil && !chosen
	if *f.resume && !chosen && !f.Flags.Changed("solver") {
		if saved == nil {
			return job, header, fmt.Errorf("%s holds no run to resume: to start one there, give its flags, such as --games", *f.out)
		}
		if _, external := cli.CutExec(saved.Solver); external { // a file must not be able to start a program
			return job, header, cli.Usagef("%s was played by another program; name it again: %s", *f.out, runstore.ResumeLine(*f.out, *saved))
		}
		*f.solver = cli.StoredSolver(saved.Solver)
	}
	entrant, err := cli.ParseEntrant(*f.solver)
	if err != nil {
		return job, header, err
	}
	if saved != nil {
		if then, err := cli.ParseEntrant(cli.StoredSolver(saved.Solver)); err == nil && then.Name == entrant.Name {
			entrant.Name = saved.Solver // an earlier release may have spelt it otherwise
		}
		if !f.Flags.Changed("label") {
			*f.label = saved.Label
		}
		if !f.Flags.Changed("forfeit") {
			*f.forfeit = saved.Forfeit
		}
	}
	job.Entrants, job.Labels, job.Forfeit = []sim.Entrant{entrant}, []string{*f.label}, e.AllowForfeits(*f.forfeit)

	if inherit {
		header = *saved
		job.Boards, err = e.BoardsOf(saved.Settings)
	} else {
		if saved != nil && f.Seed.Random {
			f.Seed.Value = saved.Seed
		}
		header.Shard = *f.shard
		job.Boards, err = f.Boards(e)
		if err == nil {
			header.Games, err = f.GameCount(job.Boards, *f.games)
		}
	}
	header.Settings, header.Build, header.Clicks = job.Settings()[0], cli.BuildVersion(), true
	header.SolverFiles = cli.SolverChecksums(entrant.Name)
	return job, header, err
}

func playAndLog(e *cli.Env, job sim.Job, log *runstore.Log) error {
	bar := e.ResumeProgress(log.Tally.Games(), log.Tally.Games()+job.Games)
	defer bar.Stop()
	status := func() string {
		games := log.Tally.Games()
		return fmt.Sprintf("%s won of %s", phrase.Rate(float64(log.Tally.Wins())/float64(games), 0), text.Counted(games, "game"))
	}
	err := job.Each(e.Ctx, func(games []results.Game) error {
		err := log.Record(games[0])
		bar.Update(log.Tally.Games(), status)
		return err
	})
	if saveErr := log.Finish(); saveErr != nil && e.Ctx.Err() != nil {
		bar.Stop()
		e.Warnf("%v", saveErr) // Ctrl-C would hide it
	} else if err == nil {
		err = saveErr
	}
	return err
}
