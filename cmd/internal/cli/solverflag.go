package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/sim/bot"
	"github.com/sapper/sapper/solver"
)

// botSettingsKey carries --bot-timeout and --forfeit in a command's context, which is all that an entrant is given.
type botSettingsKey struct{}

// withBotTimeout declares --bot-timeout, and passes its value to the action's solvers.
func withBotTimeout(flags *pflag.FlagSet, act Action) Action {
	timeout := AddFlag(flags, "bot-timeout", bot.DefaultTimeout.String(),
		"give up on an exec: solver that takes longer than `TIME` over one reply", parseTimeout)
	return func(e *Env, args []string) error {
		e.bots.Timeout, e.Ctx = *timeout, context.WithValue(e.Ctx, botSettingsKey{}, &e.bots)
		err := act(e, args)
		if errors.Is(err, sim.ErrForfeit) && flags.Lookup("forfeit") != nil {
			err = fmt.Errorf("%w\nto count such a game as lost and go on, add --forfeit", err)
		}
		return err
	}
}

// AddForfeitFlag declares --forfeit, whose value is for [Env.AllowForfeits].
func AddForfeitFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("forfeit", false, "let an exec: solver's illegal move or time-out lose that game, and not end the run")
}

// AllowForfeits has the command's exec: solvers go on after an illegal move or a time-out, if allow is true.
// It returns allow, for the Forfeit field of a job.
func (e *Env) AllowForfeits(allow bool) bool {
	e.bots.Forfeit = allow
	return allow
}

// parseTimeout reads a time such as 500ms or 2m. A bare number counts seconds.
func parseTimeout(text string) (time.Duration, error) {
	spelt := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if _, err := strconv.ParseFloat(spelt, 64); err == nil {
		spelt += "s"
	}
	timeout, err := time.ParseDuration(spelt)
	if err != nil || timeout <= 0 {
		return 0, fmt.Errorf("%.40q is not a time above zero: write one such as 500ms, 30s or 2m", text)
	}
	return timeout, nil
}

// AddSolverFlag declares --solver, whose value is for [ParseEntrant].
func AddSolverFlag(flags *pflag.FlagSet) *string {
	text := AddFlag(flags, "solver", "best", "who plays: a `NAME` from \"solve solvers\", NAME:key=value,... or exec:COMMAND",
		func(text string) (string, error) { return text, nil })
	SetChoices(flags, "solver", SolverNames())
	return text
}

// SolverNames lists the built-in solvers.
func SolverNames() (names []string) {
	for _, info := range solver.Catalog() {
		names = append(names, info.Name)
	}
	return names
}

// ParseEntrant reads a built-in solver with its options, or exec:COMMAND. Its errors are usage errors.
func ParseEntrant(text string) (sim.Entrant, error) {
	if command, ok := CutExec(text); ok {
		argv, err := splitCommand(command)
		start := func(ctx context.Context) (solver.Player, error) {
			program := *ctx.Value(botSettingsKey{}).(*bot.Program)
			program.Args = argv
			return program.Start(ctx)
		}
		return sim.Entrant{Name: execPrefix + strings.TrimSpace(command), New: start}, Usage(err)
	}
	spec, err := solver.Parse(text)
	if err != nil {
		return sim.Entrant{}, cmp.Or(suggestExec(text), Usage(err))
	}
	return sim.Builtin(spec), nil
}

// retiredOption matches an option that a run file's solver may have, which had no effect and is no longer taken.
var retiredOption = regexp.MustCompile(`^(\w+:(?:.*,)?)sequels=\d+,?`)

// StoredSolver returns today's name for the solver that a run file names.
func StoredSolver(name string) string {
	if _, external := CutExec(name); external {
		return name
	}
	return strings.TrimRight(retiredOption.ReplaceAllString(name, "$1"), ":,")
}

// ParseBuiltin is ParseEntrant for a command that cannot use another program, and says so with the refusal.
func ParseBuiltin(text, refusal string) (solver.Spec, error) {
	if _, external := CutExec(text); external {
		return solver.Spec{}, Usagef("%s", refusal)
	}
	spec, err := solver.Parse(text)
	return spec, Usage(err)
}
