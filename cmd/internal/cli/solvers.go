package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/solver"
)

func solversCommand() command {
	return command{
		name:     "solvers",
		summary:  "list the solvers and their options",
		examples: []string{"solve solvers", "solve solvers --json"},
		setup: func(flags *pflag.FlagSet) action {
			asJSON := addJSONFlag(flags)
			return func(e *env, _ []string) error {
				if *asJSON {
					return e.printJSON(map[string]any{"solvers": solver.Catalog()})
				}
				return printSolvers(e)
			}
		},
	}
}

func printSolvers(e *env) error {
	table := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	for _, info := range solver.Catalog() {
		fmt.Fprintf(table, "%s\t%s\n", info.Name, info.Summary)
		for _, option := range info.Options {
			fmt.Fprintf(table, "  %s=%s\t%s\n", option.Name, option.Default, option.Summary)
		}
	}
	return table.Flush()
}
