package cli

import (
	"strings"

	"github.com/spf13/pflag"
)

// Program is the commands of solve, in the order of the help. The first is the default.
type Program []Command

// Command is one job of the program.
type Command struct {
	Name     string
	Args     string   // its arguments, as the help shows them: "FILE...". If empty, any argument is refused.
	Summary  string   // one line for the list of commands, with no full stop
	About    string   // paragraphs for its own help, wrapped at 80 columns
	Examples []string // whole command lines
	Bots     bool     // it accepts exec:COMMAND as a solver, and so gets --bot-timeout

	// Setup declares the command's flags, and returns what to do once they are parsed.
	Setup func(flags *pflag.FlagSet) Action
}

// Action runs a command. Its error decides the exit code: see [exitCode].
type Action func(e *Env, args []string) error

// FlagSet returns a fresh set of the command's flags, and the action that reads them.
func (c Command) FlagSet() (*pflag.FlagSet, Action) {
	flags := pflag.NewFlagSet(c.Name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(strings.ToLower(name), "_", "-"))
	})
	act := c.Setup(flags)
	if c.Bots {
		act = withBotTimeout(flags, act)
	}
	flags.BoolP("help", "h", false, "show this help")
	flags.Bool("version", false, "print the version")
	return flags, act
}

func (p Program) find(name string) (Command, bool) {
	for _, c := range p {
		if strings.EqualFold(c.Name, name) {
			return c, true
		}
	}
	return Command{}, false
}

func (p Program) names() (names []string) {
	for _, c := range p {
		names = append(names, c.Name)
	}
	return names
}
