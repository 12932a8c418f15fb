package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

const helpWidth = 100

// printHelp describes a command. The help of the bare program also lists the commands.
func (p Program) printHelp(w io.Writer, c Command, flags *pflag.FlagSet, bare bool) {
	if bare {
		p.printOverview(w)
		fmt.Fprintf(w, "\nFlags of %s:\n", c.Name)
	} else {
		fmt.Fprintf(w, "Usage: %s [flags]\n\n", strings.TrimSpace("solve "+c.Name+" "+c.Args))
		fmt.Fprintf(w, "%s%s.\n", strings.ToUpper(c.Summary[:1]), c.Summary[1:])
		if c.About != "" {
			fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(c.About))
		}
		fmt.Fprint(w, "\nFlags:\n")
	}
	// pflag offers a value to every switch. Blanks in its place keep the columns.
	const switchValue = "[=true|false]"
	usages := strings.ReplaceAll(flags.FlagUsagesWrapped(helpWidth), switchValue, strings.Repeat(" ", len(switchValue)))
	fmt.Fprint(w, usages, "\nExamples:\n")
	for _, example := range c.Examples {
		fmt.Fprintf(w, "  %s\n", example)
	}
	if bare {
		fmt.Fprint(w, "\n\"solve COMMAND --help\" describes a command.\n",
			"Exit codes: 0 done, 1 a bad file or a failure, 2 bad usage, 130 interrupted.\n")
	}
}

func (p Program) printOverview(w io.Writer) {
	fmt.Fprint(w, "Sapper plays, measures and analyses Minesweeper.\n\nUsage: solve [COMMAND] [flags]\n\nCommands:\n")
	for _, c := range p {
		fmt.Fprintf(w, "  %-11s %s\n", c.Name, c.Summary)
	}
}
