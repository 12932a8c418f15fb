// Package solvers is "solve solvers", which lists the solvers and their options.
package solvers

import (
	"fmt"
	"text/tabwriter"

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
				return printSolvers(e)
			}
		},
	}
}

func printSolvers(e *cli.Env) error {
	table := tabwriter.NewWriter(e.Stdout, 0, 0, 2, ' ', 0)
	for _, info := range solver.Catalog() {
		fmt.Fprintf(table, "%s\t%s\n", info.Name, info.Summary)
		for _, option := range info.Options {
			fmt.Fprintf(table, "  %s=%s\t%s\n", option.Name, option.Default, option.Summary)
		}
	}
	return table.Flush()
}
