// Package solvers is "solve solvers", which lists the solvers and their options.
package solvers

import (
	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/solver"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:     "solvers",
		Summary:  "list the solvers and their options",
		Examples: []string{"solve solvers", "solve solvers --json"},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			asJSON := cli.AddJSONFlag(flags)
			return func(e *cli.Env, _ []string) error {
				if *asJSON {
					return e.PrintJSON(map[string]any{"solvers": solver.Catalog()})
				}
				e.PrintColumns(table())
				return nil
			}
		},
	}
}

func table() (rows [][]string) {
	for _, info := range solver.Catalog() {
		rows = append(rows, []string{info.Name, info.Summary})
		for _, option := range info.Options {
			rows = append(rows, []string{"  " + option.Name + "=" + option.Default, option.Summary})
		}
	}
	return rows
}
