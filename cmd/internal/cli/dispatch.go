package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/count"
	"github.com/sapper/sapper/internal/suggest"
)

// dispatch finds the command, reads its flags and runs it.
func dispatch(e *env, args []string) error {
	c, named := commands()[0], len(args) > 0 && !strings.HasPrefix(args[0], "-")
	if named {
		switch strings.ToLower(args[0]) {
		case "help":
			return dispatch(e, append(args[1:len(args):len(args)], "--help"))
		case "version":
			return dispatch(e, []string{"--version"})
		}
		var found bool
		if c, found = findCommand(args[0]); !found {
			return unknownCommand(args[0])
		}
		args = args[1:]
	}

	flags, act := c.flagSet()
	if err := parseFlags(c, flags, args); err != nil {
		return err
	}
	switch {
	case flags.Changed("help"):
		printHelp(e.stdout, c, flags, !named)
		return nil
	case flags.Changed("version"):
		fmt.Fprintln(e.stdout, "solve", buildVersion())
		return nil
	case c.args == "" && flags.NArg() > 0:
		return strayArgument(c, flags.Arg(0))
	}
	return act(e, flags.Args())
}

func parseFlags(c command, flags *pflag.FlagSet, args []string) error {
	err := flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		if name, ok := strings.CutPrefix(value, "--"); ok && flags.Lookup(name) != nil {
			return fmt.Errorf("--%s needs a value before %s", flag.Name, value)
		}
		if err := flags.Set(flag.Name, value); err != nil {
			return fmt.Errorf("--%s: %w", flag.Name, errors.Unwrap(err))
		}
		return nil
	})
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return unknownFlag(c, flags, unknown)
	}
	return usage(err)
}

func unknownCommand(word string) error {
	hint := suggest.Hint(word, commandNames())
	if flag := flagTaking(word); flag != "" {
		hint = fmt.Sprintf("did you mean --%s %s?", flag, word)
	}
	return usagef("%.40q is not a command: %s", word, hint)
}

// flagTaking returns the flag of run that a bare word is most likely a value of, or "".
func flagTaking(word string) string {
	name := strings.ToLower(word)
	_, notCount := count.Parse(word)
	_, notSize := engine.ParseSize(word)
	_, isDifficulty := difficulties[name]
	switch {
	case notCount == nil:
		return "games"
	case notSize == nil:
		return "board"
	case isDifficulty:
		return "difficulty"
	case slices.Contains(solverNames(), name):
		return "solver"
	}
	return ""
}

func unknownFlag(c command, flags *pflag.FlagSet, err *pflag.NotExistError) error {
	typed, word := "--"+err.GetSpecifiedName(), err.GetSpecifiedName()
	if letters := err.GetSpecifiedShortnames(); letters != "" {
		typed, word = "-"+letters, letters
	}
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	hint := fmt.Sprintf(`see "solve %s --help"`, c.name)
	if suggest.Nearest("--"+word, names) != nil {
		hint = suggest.Hint("--"+word, names)
	}
	return usagef("%s has no flag %.40s: %s", c.name, typed, hint)
}

func strayArgument(c command, arg string) error {
	if _, isCommand := findCommand(arg); isCommand {
		return usagef(`unexpected argument %q: a command comes first, as in "solve %[1]s --help"`, arg)
	}
	return usagef(`unexpected argument %.40q: %s takes only flags; see "solve %[2]s --help"`, arg, c.name)
}
