// Package cli is the command line of solve. Each command has a file of its own and a line in [commands].
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/suggest"
)

// windDown is how long a command has to finish after Ctrl-C before the process ends anyway.
const windDown = 3 * time.Second

// Main runs the process's command line and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	code := make(chan int, 1)
	go func() { code <- Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr) }()
	select {
	case c := <-code:
		return c
	case <-ctx.Done():
	}
	select {
	case c := <-code:
		return c
	case <-time.After(windDown):
		return exitInterrupted
	}
}

// Run runs one command line and returns its exit code. The end of ctx stands for Ctrl-C.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := &checkedWriter{Writer: stdout}
	e := &env{ctx: ctx, stdin: stdin, stdout: out, stderr: stderr}
	err := dispatch(e, args)
	if out.err != nil && !isFailure(err) {
		err = out.err
	}
	if err != nil && ctx.Err() != nil {
		return exitInterrupted
	}
	if isFailure(err) {
		fmt.Fprintln(stderr, "solve:", printableLines(err.Error()))
	}
	return exitCode(err)
}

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
			return usagef("%.40q is not a command: %s", args[0], suggest.Hint(args[0], commandNames()))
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
