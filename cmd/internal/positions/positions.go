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
input of "solve grade".

Different seeds lead to many of the same positions, so make a test set with
--exclude. It and --unique count mirror images and rotations as the same.`,
		Examples: []string{
			"solve positions --games 10k > guesses.jsonl",
			"solve positions --solved --games 10k --out solved.jsonl",
			"solve positions --every-move --unique --seed 2 --exclude train.jsonl",
			"solve positions --games 10 | solve analyze --lines -",
		},
		Bots: true,
		Setup: func(flags *pflag.FlagSet) cli.Action {
			f := &positionsFlags{
				games:      cli.AddGamesFlag(flags, 1000),
				solver:     cli.AddSolverFlag(flags),
				solved:     flags.Bool("solved", false, "print only positions in which every move's exact value is known"),
				layouts:    cli.AddCountFlag(flags, "layouts", "2,000", "with --solved, search positions of up to `N` layouts", 1, 1_000_000),
				everyMove:  flags.Bool("every-move", false, "print the position before every move, not only before guesses"),
				unique:     flags.Bool("unique", false, "print no position twice"),
				exclude:    flags.StringArray("exclude", nil, "print no position that is in the position lines of `FILE`; may be repeated"),
				BoardFlags: cli.AddBoardFlags(flags),
				forfeit:    cli.AddForfeitFlag(flags),
				workers:    cli.AddWorkersFlag(flags),
				out:        flags.String("out", "-", "write the lines to `FILE`"),
				force:      cli.AddForceFlag(flags),
			}
			cli.Repeatable(flags, "exclude")
			return f.run
		},
	}
}

type positionsFlags struct {
	*cli.BoardFlags
	games, layouts         *uint64
	solver, out            *string
	solved, forfeit, force *bool
	everyMove, unique      *bool
	exclude                *[]string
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
	selection := positions.Selection{EveryMove: *f.everyMove}
	if *f.solved {
		selection.MostLayouts = int(*f.layouts)
	}
	unwanted := positionSet{}
	for _, path := range *f.exclude {
		added, err := cli.ReadFile(e, path, unwanted.addLines)
		if err != nil {
			return err
		}
		if added == 0 {
			e.WarnOfFile(path, "it has no positions, so it excludes none")
		}
	}
	var lines, dropped uint64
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
		err := positions.Collect(e.Ctx, job, selection, func(line positions.Line) error {
			if *f.unique || len(unwanted) > 0 {
				key := keyOf(line.Position)
				if unwanted[key] {
					dropped++
					return nil
				}
				if *f.unique {
					unwanted[key] = true
				}
			}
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
	case lines == 0 && dropped > 0:
		e.Warnf("every position of these games is excluded: play more of them, or use another --seed")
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
