package runstore

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/results"
)

// AddIgnoreChangesFlag declares --ignore-changes, which passes over [SameSolverFiles].
func AddIgnoreChangesFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("ignore-changes", false, "take the solver to be the same, though a file that it names has changed")
}

// SameSolverFiles fails if a file that both parts of a run name was not the same in both. A file that only one of them
// found, the bot itself may have made.
func SameSolverFiles(a, b results.Header) error {
	for _, name := range slices.Sorted(maps.Keys(a.SolverFiles)) {
		if other, found := b.SolverFiles[name]; found && other != a.SolverFiles[name] {
			return fmt.Errorf("%s has changed, so one win rate would mix two solvers; if that file has no bearing on the moves, add --ignore-changes", name)
		}
	}
	return nil
}
