package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/bot"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

func botCommand() command {
	return command{
		name:    "bot",
		summary: "serve a built-in solver over the bot protocol",
		about: `It reads positions on stdin and answers with moves on stdout, so that another
harness, or another build of this program, can play it. The protocol is in
docs/bot-protocol.md.`,
		examples: []string{
			"solve compare greedy 'exec:./old-solve bot --solver greedy'",
			`printf 'sapper 1\ngame 4x3x2 safe\nposition\n001H\n002H\n001H\n' | solve bot`,
		},
		setup: func(flags *pflag.FlagSet) action {
			name := flags.String("solver", "best", "who plays: a `NAME` from \"solve solvers\", or NAME:key=value,...")
			setChoices(flags, "solver", solverNames())
			return func(e *env, _ []string) error { return serveBot(e, *name) }
		},
	}
}

func serveBot(e *env, name string) error {
	spec, err := parseBuiltin(name, "bot serves only the built-in solvers: that command can be run as it is")
	if err != nil {
		return err
	}
	if _, typed := terminal(e.stdin); typed {
		e.warnf(`waiting for "sapper 1" on stdin; see "solve bot --help"`)
	}
	in, err := e.open("-")
	if err != nil {
		return err
	}
	defer in.Close()
	return bot.Serve(in, e.stdout, spec.String()+" "+buildVersion(), spec.New().Next)
}

// execEntrant runs another program over the bot protocol, one process for each worker.
func execEntrant(command string) (sim.Entrant, error) {
	argv, err := bot.Split(command)
	return sim.Entrant{
		Name: execPrefix + strings.TrimSpace(command),
		New: func(ctx context.Context) (solver.Player, error) {
			timeout, _ := ctx.Value(botTimeoutKey{}).(time.Duration)
			return bot.New(ctx, argv, timeout), nil
		},
	}, err
}

// botTimeoutKey carries --bot-timeout in a command's context, which is all that an entrant is given.
type botTimeoutKey struct{}

// withBots gives --bot-timeout to a command that accepts exec:COMMAND.
func withBots(c command) command {
	setup := c.setup
	c.setup = func(flags *pflag.FlagSet) action {
		act := setup(flags)
		timeout := addFlag(flags, "bot-timeout", bot.DefaultTimeout.String(),
			"give up on an exec: solver that takes longer than `TIME` over one reply", parseTimeout)
		return func(e *env, args []string) error {
			e.ctx = context.WithValue(e.ctx, botTimeoutKey{}, *timeout)
			return act(e, args)
		}
	}
	return c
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
