// Package merge is "solve merge", which joins the shards of a run.
package merge

import (
	"io"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/runreport"
	"github.com/sapper/sapper/cmd/internal/runstore"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "merge",
		Args:    "FILE...",
		Summary: "join the shards of a run, or report a saved run",
		About: `The files, in any order, must hold every game of one run exactly once. The result
is that of the same run on one machine, signature included; the times are sums.`,
		Examples: []string{
			"solve merge part*.run --out whole.run",
			"solve merge whole.run --json",
			"solve merge --partial part*.run      # how is it going so far?",
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			f := mergeFlags{
				out:           flags.String("out", "", "save the joined run in `FILE`"),
				force:         cli.AddForceFlag(flags),
				partial:       flags.Bool("partial", false, "report the games that are there, though some are missing"),
				ignoreChanges: runstore.AddIgnoreChangesFlag(flags),
				asJSON:        cli.AddJSONFlag(flags),
			}
			return f.run
		},
	}
}

type mergeFlags struct {
	out                                   *string
	force, partial, ignoreChanges, asJSON *bool
}

func (f mergeFlags) run(e *cli.Env, paths []string) error {
	switch {
	case *f.out == "-":
		return cli.Usagef("--out needs a file name: standard output is for the report")
	case *f.out != "" && *f.partial:
		return cli.Usagef("--out saves only a whole run, so it cannot go with --partial")
	}
	runs, err := runstore.LoadAll(e, paths, *f.partial)
	if err != nil {
		return err
	}
	header, totals, err := runstore.Join(runs, *f.partial, *f.ignoreChanges)
	if err != nil {
		return err
	}
	if *f.out != "" {
		err := e.WriteFile(*f.out, *f.force, func(w io.Writer) error { return runstore.WriteJoined(e, w, header, runs) })
		if err != nil {
			return err
		}
	}
	return runreport.New(header, totals, nil).Print(e, *f.asJSON)
}
