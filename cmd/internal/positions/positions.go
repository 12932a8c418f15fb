// Package positions is "solve positions", which prints the position at each guess of many games.
package positions

import (
	"io"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/sim/positions"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "positions",
		Summary: "print the position at each guess, with its exact odds, as JSON Lines",
		About: `Each line has the board, its rows, the game's number, the cell that was played
and every cell's chance of being a mine.

With --solved, it prints only the positions that are small enough to search to
the end, and adds the exact chance of winning after every move. Those are the
input of "solve grade".`,
		Examples: []string{
			"solve positions --games 10k > guesses.jsonl",
			"solve positions --solved --games 10k --out solved.jsonl",
			"solve positions --games 10 | solve analyze --lines -",
		},
		Bots: true,
		Setup: func(flags *pflag.FlagSet) cli.Action {
			f := &positionsFlags{
				games:  cli.AddGamesFlag(flags, 1000),
				solver: cli.AddSolverFlag(flags),
				solved: flags.Bool("solved", false, "print only positions in which every move's exact value is known"),
				layouts: cli.AddCountFlag(flags, "layouts", text.Grouped(positions.DefaultLayouts),
					"with --solved, search positions of up to `N` layouts", 1, 1_000_000),
				BoardFlags: cli.AddBoardFlags(flags),
				forfeit:    cli.AddForfeitFlag(flags),
				workers:    cli.AddWorkersFlag(flags),
				out:        flags.String("out", "-", "write the lines to `FILE`"),
				force:      cli.AddForceFlag(flags),
			}
			return f.run
		},
	}
}

type positionsFlags struct {
	*cli.BoardFlags
	games, layouts         *uint64
	solver, out            *string
	solved, forfeit, force *bool
	workers                *int
}

func (f *positionsFlags) run(e *cli.Env, _ []string) error {
	if f.Flags.Changed("layouts") && !*f.solved {
		return cli.Usagef("--layouts has no use without --solved")
	}
	job, err := f.plan(e)
	if err != nil {
		return err
	}
	mostLayouts := 0
	if *f.solved {
		mostLayouts = int(*f.layouts)
	}
	var lines uint64
	var stopped error
	err = e.WriteFile(*f.out, *f.force, func(w io.Writer) error {
		if *f.out == "-" {
			w = e.Stdout // unbuffered, so that a reader gets each line whole and at once
		}
		if !cli.IsTerminal(w) {
			bar := e.StartProgress(job.Games)
			defer bar.Stop()
			job.Progress = func(games uint64) { bar.Update(games, func() string { return text.Counted(lines, "position") }) }
		}
		err := positions.Collect(e.Ctx, job, mostLayouts, func(line positions.Line) error {
			data, err := line.MarshalJSON()
			if err == nil {
				_, err = w.Write(append(data, '\n'))
			}
			lines++
			return err
		})
		if e.Ctx.Err() != nil && lines > 0 { // Ctrl-C keeps the lines so far
			stopped, err = err, nil
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case stopped != nil:
		e.Warnf("interrupted after %s", text.Counted(lines, "position"))
	case lines == 0 && *f.solved:
		e.Warnf("no guess in these games could be solved: play more of them, or raise --layouts")
	case lines == 0:
		e.Warnf("these games took no guess")
	}
	return stopped
}

func (f *positionsFlags) plan(e *cli.Env) (job sim.Job, err error) {
	entrant, err := cli.ParseEntrant(*f.solver)
	if err != nil {
		return job, err
	}
	job = sim.Job{Entrants: []sim.Entrant{entrant}, Workers: *f.workers, Forfeit: e.AllowForfeits(*f.forfeit)}
	job.Boards, err = f.Boards(e)
	if err != nil {
		return job, err
	}
	job.Games, err = f.GameCount(job.Boards, *f.games)
	if err != nil {
		return job, err
	}
	err = e.FitWorkers(&job)
	return job, err
}
