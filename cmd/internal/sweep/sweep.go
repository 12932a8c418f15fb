// Package sweep is "solve sweep", which measures the win rate over a range of mine counts, first clicks or boards.
package sweep

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

// The things that a sweep can vary.
const (
	byMines = "mines"
	byStart = "start"
	byBoard = "board"
)

// maxSolvers limits the curves of one plot.
const maxSolvers = 26

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "sweep",
		Summary: "measure the win rate at each mine count, first click or board",
		About: `
By mines, it draws the density curve of the board's width and height; repeat
--solver for more curves. By start, it draws a heat map of the first click. Cells
that are mirror images share one run, unless the rule is xp or you give
--every-cell.

By board, it makes a table with a row for each --board or --difficulty (by
default the three standard boards), and a column for each --solver. Repeat
--first-click to have the rows under each rule.

Every point plays --games games of the same seed.`,
		Examples: []string{
			"solve sweep --difficulty beginner",
			"solve sweep --mines 60:130:10 --solver greedy --solver best --svg density.svg",
			"solve sweep --by start --difficulty beginner --games 100k --svg start.svg --csv start.csv",
			"solve sweep --by board --board 8x8x10 --difficulty expert --solver greedy --solver best --markdown -",
		},
		Bots: true,
		Setup: func(flags *pflag.FlagSet) cli.Action {
			f := &sweepFlags{
				by: cli.AddChoiceFlag(flags, "by", byMines,
					"`WHAT` to vary: mines, board, or start (also called first-click)", byMines, byBoard, byStart, "first-click"),
				mines: cli.AddFlag(flags, "mines", "",
					"the mine `COUNTS`: FROM:TO, FROM:TO:STEP or a list such as 10,20,40 (default: up to about 30% of the cells)", parseMineCounts),
				everyCell: flags.Bool("every-cell", false, "with --by start, play mirror images too"),
				games:     cli.AddCountFlag(flags, "games", "2000", "play `N` games at each point", 1, results.MaxGames),
				solver:    cli.AddSolverFlag(flags),
				labels:    cli.AddLabelsFlag(flags),
				forfeit:   cli.AddForfeitFlag(flags),
				workers:   cli.AddWorkersFlag(flags),
			}
			flags.String("markdown", "", "write the table as Markdown to `FILE`, or to - in place of the text")
			flags.String("csv", "", "write the points as CSV to `FILE`, or to - in place of the table")
			flags.String("svg", "", "write a plot to `FILE`, or to - in place of the table")
			cli.AddForceFlag(flags)
			cli.AddJSONFlag(flags)
			f.BoardFlags = cli.AddBoardFlags(flags)
			flags.Lookup("boards").Hidden = true // it is there to be refused with a reason
			flags.Lookup("read-as").Hidden = true
			cli.Repeatable(flags, append(rowFlags, "solver")...)
			return f.run
		},
	}
}

type sweepFlags struct {
	*cli.BoardFlags
	by, solver         *string
	mines              *[]int
	games              *uint64
	labels             *[]string
	everyCell, forfeit *bool
	workers            *int
}

// sweepReport is all that sweep says, and its JSON.
type sweepReport struct {
	By          string       `json:"by"`
	Points      []sweepPoint `json:"points"` // each mine count or board has one for each solver
	Interrupted bool         `json:"interrupted,omitempty"`
	Warnings    []string     `json:"warnings"`

	size    engine.Size
	planned int // the mine counts, first clicks or boards that were to be played
	solvers int
}

// sweepPoint is one solver's run at one mine count, first click or board.
type sweepPoint struct {
	Mines    int          `json:"mines"`
	Density  float64      `json:"density"`
	MirrorOf *engine.Cell `json:"mirror_of,omitempty"` // the cell that was played in place of Start
	results.Summary
}

func (f *sweepFlags) check(solvers []string) error {
	if *f.by == "first-click" {
		*f.by = byStart
	}
	useless := map[string][]string{byMines: {"every-cell"}, byStart: {"mines", "start"}, byBoard: {"mines", "every-cell"}}
	unwanted := cli.FirstChanged(f.Flags, useless[*f.by]...)
	switch {
	case f.Flags.Changed("boards"):
		return cli.Usagef("--boards has no use with sweep, which deals its own boards")
	case unwanted != "":
		return cli.Usagef("--%s has no use with --by %s", unwanted, *f.by)
	case *f.by == byStart && len(solvers) > 1:
		return cli.Usagef("--by start maps one solver at a time")
	case len(solvers) > maxSolvers:
		return cli.Usagef("sweep takes up to %d solvers", maxSolvers)
	case len(*f.labels) > 0 && len(*f.labels) != len(solvers):
		return cli.Usagef("give one --label for each solver, in their order: %d, not %d", len(solvers), len(*f.labels))
	}
	return nil
}

func (f *sweepFlags) run(e *cli.Env, _ []string) error {
	solvers := e.Uses("solver")
	if solvers == nil {
		solvers = []string{*f.solver}
	}
	if err := f.check(solvers); err != nil {
		return err
	}
	job := sim.Job{Games: *f.games, Workers: *f.workers, Labels: *f.labels, Forfeit: e.AllowForfeits(*f.forfeit)}
	for _, name := range solvers {
		entrant, err := cli.ParseEntrant(name)
		if err != nil {
			return err
		}
		job.Entrants = append(job.Entrants, entrant)
	}
	stops, err := f.stops(e)
	if err != nil {
		return err
	}
	job.Boards = slices.MaxFunc(stops, func(a, b sim.Boards) int { return a.Size.Cells() - b.Size.Cells() })
	if err := e.FitWorkers(&job); err != nil {
		return err
	}
	r := &sweepReport{By: *f.by, size: stops[0].Size, planned: len(stops), solvers: len(job.Entrants)}
	forms, err := e.CreateForms(
		cli.Form{Flag: "csv", Write: r.writeCSV}, cli.Form{Flag: "svg", Write: r.writeSVG}, cli.Form{Flag: "markdown", Write: r.writeMarkdown})
	if err != nil {
		return err
	}

	stopped := r.play(e, job, stops)
	if stopped != nil && (e.Ctx.Err() == nil || len(r.Points) == 0) {
		return stopped
	}
	r.Interrupted = stopped != nil
	if r.Interrupted {
		e.Qualify("interrupted after %d of %d points", len(r.Points)/r.solvers, len(stops))
	}
	if r.By == byStart && f.mirrors() {
		r.fillMirrors()
	}
	r.Warnings = e.Warnings()
	return cmp.Or(forms.Write(r, func() { r.print(e) }), stopped)
}

// play runs the job at each stop, and keeps the points that were finished.
func (r *sweepReport) play(e *cli.Env, job sim.Job, stops []sim.Boards) error {
	bar := e.StartProgress(job.Games * uint64(len(stops)))
	defer bar.Stop()
	for i, stop := range stops {
		place := stop.Size.String()
		if stop.Start != nil {
			place += " " + stop.Start.String()
		}
		job.Boards = stop
		job.Progress = func(games uint64) { bar.Update(uint64(i)*job.Games+games, func() string { return place }) }
		summaries, err := job.Run(e.Ctx)
		if err != nil {
			return fmt.Errorf("on %s: %w", place, err)
		}
		for _, summary := range summaries {
			density := float64(stop.Size.Mines) / float64(stop.Size.Cells())
			r.Points = append(r.Points, sweepPoint{Mines: stop.Size.Mines, Density: density, Summary: summary})
		}
	}
	return nil
}
