// Package bot is "solve bot", which serves a built-in solver over the bot protocol.
package bot

import (
	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/sim/bot"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "bot",
		Summary: "serve a built-in solver over the bot protocol",
		About: `It reads positions on stdin and answers with moves on stdout, so that another
harness, or another build of this program, can play it. The protocol is in
docs/bot-protocol.md.`,
		Examples: []string{
			"solve compare greedy 'exec:./old-solve bot --solver greedy'",
			`printf 'sapper 1\ngame 4x3x2 safe\nposition\n001H\n002H\n001H\n' | solve bot`,
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			name := flags.String("solver", "best", "who plays: a `NAME` from \"solve solvers\", or NAME:key=value,...")
			cli.SetChoices(flags, "solver", cli.SolverNames())
			return func(e *cli.Env, _ []string) error { return serveBot(e, *name) }
		},
	}
}

func serveBot(e *cli.Env, name string) error {
	spec, err := cli.ParseBuiltin(name, "bot serves only the built-in solvers: that command can be run as it is")
	if err != nil {
		return err
	}
	if _, typed := cli.Terminal(e.Stdin); typed {
		e.Warnf(`waiting for "sapper 1" on stdin; see "solve bot --help"`)
	}
	in, err := e.Open("-")
	if err != nil {
		return err
	}
	defer in.Close()
	return bot.Serve(in, e.Stdout, spec.String()+" "+cli.BuildVersion(), spec.New())
}
