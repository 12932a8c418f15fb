package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/count"
	"github.com/sapper/sapper/internal/suggest"
)

// dispatch hands a command line to cobra, once it has looked for the mistakes that cobra would let pass.
func (p Program) dispatch(e *Env, args []string) error {
	root := p.tree(e)
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	node := root
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		switch strings.ToLower(args[0]) {
		case "help":
			return p.dispatch(e, slices.Concat(args[1:], []string{"--help"}))
		case "version":
			return p.dispatch(e, []string{"--version"})
		case cobra.ShellCompRequestCmd, strings.ToLower(cobra.ShellCompNoDescRequestCmd):
			return Usage(root.Execute())
		}
		node, _, _ = root.Find(args[:1]) // it finds the root if no command has that name
		if node == root {
			return p.unknownCommand(args[0])
		}
		args = args[1:]
	}
	if err := e.inspect(node, args); err != nil {
		return err
	}
	return root.Execute()
}

// inspect reads a command's words without setting its flags. It refuses a flag that would take the next flag as its
// value, warns of a flag that overrides itself, and notes the files that the solvers will read.
func (e *Env) inspect(node *cobra.Command, words []string) error {
	e.command = node
	flags := node.Flags()
	err := flags.ParseAll(words, func(flag *pflag.Flag, value string) error {
		if name, ok := strings.CutPrefix(value, "--"); ok && flags.Lookup(name) != nil {
			return fmt.Errorf("--%s needs a value before %s", flag.Name, value)
		}
		e.uses = append(e.uses, flagUse{flag.Name, value})
		e.noteSolverFiles(value)
		return nil
	})
	switch {
	case err != nil:
		return flagError(node, err)
	case e.Uses("help", "version") != nil:
		return nil
	case node.ValidateArgs(flags.Args()) != nil:
		return strayArgument(node, flags.Arg(0))
	}
	for _, arg := range flags.Args() {
		e.noteSolverFiles(arg)
	}
	flags.VisitAll(func(flag *pflag.Flag) {
		if !isRepeatable(flag) {
			e.WarnOfRepeats(flag.Name)
		}
	})
	return nil
}

// flagUse is one appearance of a flag on the command line.
type flagUse struct{ name, value string }

// Uses returns every value that was typed for any of some flags, in the order of the command line.
func (e *Env) Uses(flags ...string) (values []string) {
	for _, use := range e.uses {
		if slices.Contains(flags, use.name) {
			values = append(values, use.value)
		}
	}
	return values
}

// WarnOfRepeats says so if a flag was given different values, of which only the last counts.
func (e *Env) WarnOfRepeats(flag string) {
	if values := e.Uses(flag); len(slices.CompactFunc(slices.Clone(values), strings.EqualFold)) > 1 {
		e.Warnf("warning: --%s is given %d times, and only the last counts: %s", flag, len(values), values[len(values)-1])
	}
}

func (p Program) unknownCommand(word string) error {
	var names []string
	for _, c := range p {
		names = append(names, c.Name)
	}
	hint := suggest.Hint(word, names)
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

// nameOf names a command as its user would, for whom the root is "run".
func nameOf(node *cobra.Command) string {
	if !node.HasParent() {
		node = node.Commands()[0]
	}
	return node.Name()
}

// flagError rewords an error of pflag as a usage error, with the nearest names for an unknown flag.
func flagError(node *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return Usagef("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return Usage(err)
	}
	typed, word := "--"+unknown.GetSpecifiedName(), unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		typed, word = "-"+letters, letters
	}
	var names []string
	node.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	hint := fmt.Sprintf(`see "solve %s --help"`, nameOf(node))
	if suggest.Nearest("--"+word, names) != nil {
		hint = suggest.Hint("--"+word, names)
	}
	return Usagef("%s has no flag %.40s: %s", nameOf(node), typed, hint)
}

func strayArgument(node *cobra.Command, arg string) error {
	if named, _, _ := node.Root().Find([]string{arg}); named.HasParent() {
		return Usagef(`unexpected argument %q: a command comes first, as in "solve %[1]s --help"`, arg)
	}
	return Usagef(`unexpected argument %.40q: %s takes only flags; see "solve %[2]s --help"`, arg, nameOf(node))
}
