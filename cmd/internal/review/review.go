// Package review is "solve review", which grades people's games and gives their figures.
//
// The files are listed (inputs.go), and their games read and judged on all cores (games.go). Each game is reported as
// soon as its turn comes, and then only its share of the season's totals is kept (season.go).
package review

import (
	"encoding/csv"
	"io"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/internal/text"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "review",
		Args:    "FILE|FOLDER...",
		Summary: "grade people's games, and give their speed and efficiency",
		About: `It reads AVF, RMV, EVF, MVF and RAWVF replays, and saved games. A click is
certain (proved safe), a guess (a risk that had to be taken) or a blunder (a
risk that waiting could have spared). A folder gets one line a game, and many
games a summary by board. A bad file is reported and passed over, and makes the
exit code 1.`,
		Examples: []string{
			"solve review record.avf", "solve review record.avf --rollouts 2k", "solve review replays --csv games.csv --html season.html",
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			r := &reviewer{
				flags:    flags,
				solver:   cli.AddSolverFlag(flags),
				all:      flags.Bool("all", false, "list every click of every game, with its reason"),
				rollouts: cli.AddRolloutsFlag(flags, "estimate each guess's chance of winning, and its cost,"),
				asJSON:   cli.AddJSONFlag(flags),
				csv:      flags.String("csv", "", "write one row a game to `FILE`"),
				html:     flags.String("html", "", "write a page that plots the games over time to `FILE`"),
				force:    cli.AddForceFlag(flags),
				workers:  cli.AddWorkersFlag(flags),
			}
			flags.Lookup("solver").Usage = "set each guess beside the choice of the solver `NAME`"
			flags.Lookup("workers").Usage = "review `N` games at a time (default: all CPUs)"
			return r.run
		},
	}
}

type reviewer struct {
	flags              *pflag.FlagSet
	solver, csv, html  *string
	all, asJSON, force *bool
	rollouts           *uint64
	workers            *int

	judge    judge
	inputs   []input
	report   report
	season   season
	failures []failureJSON
}

// A report is what a review prints on standard output.
type report interface {
	game(*game) error
	finish(*season, []failureJSON) error
}

// noReport leaves standard output to a table or a page.
type noReport struct{}

func (noReport) game(*game) error                    { return nil }
func (noReport) finish(*season, []failureJSON) error { return nil }

func (r *reviewer) run(e *cli.Env, paths []string) error {
	if err := r.prepare(e, paths); err != nil {
		return err
	}
	table, err := r.create(e, "csv", *r.csv)
	if err != nil {
		return err
	}
	page, err := r.create(e, "html", *r.html)
	if err != nil {
		return err
	}
	r.season = season{keepsHistory: page != nil, byKind: map[boardKind]*board{}}
	if table != nil {
		err = table.Fill(func(w io.Writer) error { return r.reviewAll(e, w) })
	} else {
		err = r.reviewAll(e, io.Discard)
	}
	if err == nil && page != nil && r.season.Games > 0 {
		err = page.Fill(func(w io.Writer) error { return writePage(w, &r.season, r.failures, e.Warnings()) })
	}
	if err == nil && len(r.failures) > 0 {
		return cli.ExitStatus(cli.ExitFailure)
	}
	return err
}

// prepare checks the command line, and chooses the inputs and the report.
func (r *reviewer) prepare(e *cli.Env, paths []string) (err error) {
	if len(paths) == 0 {
		return cli.Usagef(`review needs a replay or a folder of them, as in "solve review record.avf"`)
	}
	r.judge = judge{rollouts: int(*r.rollouts)}
	if r.judge.solver, err = cli.ParseBuiltin(*r.solver, "review needs a built-in solver to judge the guesses"); err != nil {
		return err
	}
	var anyFolder bool
	r.inputs, anyFolder = listInputs(paths)
	r.failures = []failureJSON{}
	switch piped := *r.csv == "-" || *r.html == "-"; {
	case piped && (*r.asJSON || *r.csv == *r.html):
		return cli.Usagef("only one of --json, --csv and --html can go to standard output")
	case piped:
		r.report = noReport{}
	case *r.asJSON:
		r.report = &jsonReport{e: e, solver: r.judge.solver.String()}
	default:
		r.report = &textReport{e: e, all: *r.all, brief: anyFolder && !*r.all && *r.rollouts == 0}
	}
	return nil
}

// create begins the output of a flag, or returns nil if the flag was not given.
func (r *reviewer) create(e *cli.Env, flag, path string) (*cli.Output, error) {
	if !r.flags.Changed(flag) {
		return nil, nil
	}
	if err := checkNotOverwritten(path, r.inputs); err != nil {
		return nil, err
	}
	return e.Create(path, *r.force)
}

// reviewAll reports every game, and writes its row to a table.
func (r *reviewer) reviewAll(e *cli.Env, table io.Writer) error {
	rows := csv.NewWriter(table)
	_ = rows.Write(csvHeader) // a csv.Writer keeps its first error for the end
	bar := new(cli.Progress)
	if len(r.inputs) == 1 {
		r.judge.bar = e
	} else if !cli.IsTerminal(e.Stdout) { // on a terminal, the report itself shows the progress
		bar = e.StartProgress(uint64(len(r.inputs)))
	}
	defer bar.Stop()
	err := judgeAll(e, r.inputs, *r.workers, r.judge, func(g *game) error {
		bar.Update(uint64(g.file), func() string { return text.Counted(r.season.Games, "game") })
		if g.err != nil {
			e.Warnf("%v", g.err)
			r.failures = append(r.failures, failureJSON{g.path, g.err.Error()})
			return nil
		}
		e.WarnOfFile(g.path, replay.Warnings(g.document)...)
		r.season.add(g)
		_ = rows.Write(csvRow(g))
		return r.report.game(g)
	})
	if err != nil {
		return err
	}
	bar.Stop()
	if err := r.report.finish(&r.season, r.failures); err != nil {
		return err
	}
	if r.season.Games == 0 { // so that no empty table replaces an old one
		return cli.ExitStatus(cli.ExitFailure)
	}
	rows.Flush()
	return rows.Error()
}
