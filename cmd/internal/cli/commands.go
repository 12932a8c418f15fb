package cli

import (
	"strings"

	"github.com/spf13/pflag"
)

// commands lists the commands in the order of the help. The first is the default.
func commands() []command {
	return []command{
		// Measuring
		withBots(runCommand()),
		withBots(compareCommand()),
		withBots(sweepCommand()),

		// Looking at games
		withBots(watchCommand()),
		reviewCommand(),

		// Looking at positions
		analyzeCommand(),

		// Playing
		playCommand(),

		// Files
		mergeCommand(),
		exportCommand(),
		dealCommand(),
		convertCommand(),

		// Bots
		botCommand(),

		// About the program
		solversCommand(),
		completionCommand(),
	}
}

// command is one job of the program.
type command struct {
	name     string
	args     string   // its arguments, as the help shows them: "FILE...". If empty, any argument is refused.
	summary  string   // one line for the list of commands, with no full stop
	about    string   // paragraphs for its own help, wrapped at 80 columns
	examples []string // whole command lines

	// setup declares the command's flags, and returns what to do once they are parsed.
	setup func(flags *pflag.FlagSet) action
}

// action runs a command. Its error decides the exit code: see [exitCode].
type action func(e *env, args []string) error

// flagSet returns a fresh set of the command's flags, and the action that reads them.
func (c command) flagSet() (*pflag.FlagSet, action) {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(strings.ToLower(name), "_", "-"))
	})
	act := c.setup(flags)
	flags.BoolP("help", "h", false, "show this help")
	flags.Bool("version", false, "print the version")
	return flags, act
}

func findCommand(name string) (command, bool) {
	for _, c := range commands() {
		if strings.EqualFold(c.name, name) {
			return c, true
		}
	}
	return command{}, false
}

func commandNames() (names []string) {
	for _, c := range commands() {
		names = append(names, c.name)
	}
	return names
}
