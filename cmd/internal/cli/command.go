package cli

import (
	"strings"

	"github.com/spf13/cobra"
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
	Words    []string // what the shell offers for an argument, beside file names

	// Setup declares the command's flags, and returns what to do once they are parsed.
	Setup func(flags *pflag.FlagSet) Action
}

// Action runs a command. Its error decides the exit code: see [Env.run].
type Action func(e *Env, args []string) error

// tree returns the program as cobra's tree of commands. Its root is a second copy of the default command.
func (p Program) tree(e *Env) *cobra.Command {
	root := p[0].node(e)
	root.Use, root.Long = "solve [COMMAND]", "Sapper plays, measures and analyses Minesweeper."
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(e.Stdout)
	root.SetErr(e.Stderr)
	root.SetHelpTemplate(helpTemplate)
	root.SetVersionTemplate("solve {{version}}\n")
	root.SetFlagErrorFunc(flagError)
	for _, c := range p {
		root.AddCommand(c.node(e))
	}
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(strings.ToLower(name), "_", "-"))
	})
	return root
}

func (c Command) node(e *Env) *cobra.Command {
	node := &cobra.Command{
		Use:     strings.TrimSpace(c.Name + " " + c.Args),
		Short:   c.Summary,
		Long:    strings.ToUpper(c.Summary[:1]) + c.Summary[1:] + ".\n\n" + strings.TrimSpace(c.About),
		Example: "  " + strings.Join(c.Examples, "\n  "),
		Args:    cobra.ArbitraryArgs,
		Version: "see the template", // it takes time to find, so it is found only when asked for
	}
	if c.Args == "" {
		node.Args = cobra.NoArgs
	}
	flags := node.Flags()
	flags.SortFlags = false
	act := c.Setup(flags)
	if c.Bots {
		act = withBotTimeout(flags, act)
	}
	flags.BoolP("help", "h", false, "show this help")
	flags.Bool("version", false, "print the version")
	node.RunE = func(_ *cobra.Command, args []string) error {
		dashStdout(flags, args)
		if err := e.noteReading(flags); err != nil {
			return err
		}
		return act(e, args)
	}
	c.addCompletions(node)
	return node
}

const helpTemplate = `Usage: {{.UseLine}}

{{trim .Long}}
{{if .HasSubCommands}}
Commands:{{range .Commands}}{{if .IsAvailableCommand}}
  {{rpad .Name 11}} {{.Short}}{{end}}{{end}}
{{end}}
Flags{{if .HasSubCommands}} of run{{end}}:
{{flagUsages .Flags}}
Examples:
{{.Example}}
{{if .HasSubCommands}}
"solve COMMAND --help" describes a command.
Exit codes: 0 done, 1 a bad file or a failure, 2 bad usage, 130 interrupted.
{{end}}`

func init() {
	cobra.EnableCommandSorting, cobra.EnableCaseInsensitive = false, true
	cobra.AddTemplateFunc("version", BuildVersion)
	cobra.AddTemplateFunc("flagUsages", func(flags *pflag.FlagSet) string {
		// pflag offers a value to every switch. Blanks in its place keep the columns.
		const width, switchValue = 100, "[=true|false]"
		return strings.ReplaceAll(flags.FlagUsagesWrapped(width), switchValue, strings.Repeat(" ", len(switchValue)))
	})
}
