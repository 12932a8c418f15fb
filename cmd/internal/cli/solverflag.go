package cli

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

const execPrefix = "exec:"

// addSolverFlag declares --solver, whose value is for [parseEntrant].
func addSolverFlag(flags *pflag.FlagSet) *string {
	text := addFlag(flags, "solver", "best", "who plays: a `NAME` from \"solve solvers\", NAME:key=value,... or exec:COMMAND",
		func(text string) (string, error) { return text, nil })
	setChoices(flags, "solver", solverNames())
	return text
}

func solverNames() (names []string) {
	for _, info := range solver.Catalog() {
		names = append(names, info.Name)
	}
	return names
}

// cutExec returns the command of "exec:COMMAND".
func cutExec(text string) (command string, ok bool) {
	text = strings.TrimSpace(text)
	if len(text) < len(execPrefix) || !strings.EqualFold(text[:len(execPrefix)], execPrefix) {
		return "", false
	}
	return text[len(execPrefix):], true
}

// parseEntrant reads a built-in solver with its options, or exec:COMMAND. Its errors are usage errors.
func parseEntrant(text string) (sim.Entrant, error) {
	if command, ok := cutExec(text); ok {
		entrant, err := execEntrant(command)
		return entrant, usage(err)
	}
	spec, err := solver.Parse(text)
	if err != nil {
		return sim.Entrant{}, usage(err)
	}
	return sim.Builtin(spec), nil
}

// parseBuiltin is parseEntrant for a command that cannot use another program, and says so with the refusal.
func parseBuiltin(text, refusal string) (solver.Spec, error) {
	if _, external := cutExec(text); external {
		return solver.Spec{}, usagef("%s", refusal)
	}
	spec, err := solver.Parse(text)
	return spec, usage(err)
}
