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
func (p Program) dispatch(e *Env, args []string) error {
	c, named := p[0], len(args) > 0 && !strings.HasPrefix(args[0], "-")
	if named {
		switch strings.ToLower(args[0]) {
		case "help":
			return p.dispatch(e, append(args[1:len(args):len(args)], "--help"))
		case "version":
			return p.dispatch(e, []string{"--version"})
		}
		var found bool
		if c, found = p.find(args[0]); !found {
			return p.unknownCommand(args[0])
		}
		args = args[1:]
	}

	flags, act := c.FlagSet()
	if err := parseFlags(c, flags, args); err != nil {
		return err
	}
	switch {
	case flags.Changed("help"):
		p.printHelp(e.Stdout, c, flags, !named)
		return nil
	case flags.Changed("version"):
		fmt.Fprintln(e.Stdout, "solve", BuildVersion())
		return nil
	case c.Args == "" && flags.NArg() > 0:
		return p.strayArgument(c, flags.Arg(0))
	}
	return act(e, flags.Args())
}

func parseFlags(c Command, flags *pflag.FlagSet, args []string) error {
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
	return Usage(err)
}

func (p Program) unknownCommand(word string) error {
	hint := suggest.Hint(word, p.names())
	if flag := flagTaking(word); flag != "" {
		hint = fmt.Sprintf("did you mean --%s %s?", flag, word)
	}
	return Usagef("%.40q is not a command: %s", word, hint)
}

// flagTaking returns the flag of run that a bare word is most likely a value of, or "".
func flagTaking(word string) string {
	name := strings.ToLower(word)
	_, notCount := count.Parse(word)
	_, notSize := engine.ParseSize(word)
	_, isDifficulty := Difficulties[name]
	switch {
	case notCount == nil:
		return "games"
	case notSize == nil:
		return "board"
	case isDifficulty:
		return "difficulty"
	case slices.Contains(SolverNames(), name):
		return "solver"
	}
	return ""
}

func unknownFlag(c Command, flags *pflag.FlagSet, err *pflag.NotExistError) error {
	typed, word := "--"+err.GetSpecifiedName(), err.GetSpecifiedName()
	if letters := err.GetSpecifiedShortnames(); letters != "" {
		typed, word = "-"+letters, letters
	}
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	hint := fmt.Sprintf(`see "solve %s --help"`, c.Name)
	if suggest.Nearest("--"+word, names) != nil {
		hint = suggest.Hint("--"+word, names)
	}
	return Usagef("%s has no flag %.40s: %s", c.Name, typed, hint)
}

func (p Program) strayArgument(c Command, arg string) error {
	if _, isCommand := p.find(arg); isCommand {
		return Usagef(`unexpected argument %q: a command comes first, as in "solve %[1]s --help"`, arg)
	}
	return Usagef(`unexpected argument %.40q: %s takes only flags; see "solve %[2]s --help"`, arg, c.Name)
}
