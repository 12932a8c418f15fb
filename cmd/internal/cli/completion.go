package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/suggest"
)

var shells = []string{"bash", "zsh", "fish", "powershell"}

// Completion is the command that prints a shell's completion script.
func Completion() Command {
	return Command{
		Name:    "completion",
		Args:    strings.Join(shells, "|"),
		Words:   shells,
		Summary: "print a shell's completion script",
		About: `Add your shell's line from the examples to ~/.bashrc, to ~/.zshrc (after
compinit), to ~/.config/fish/config.fish or to PowerShell's $PROFILE. bash
needs the package bash-completion.`,
		Examples: []string{
			`eval "$(solve completion bash)"`,
			`eval "$(solve completion zsh)"`,
			"solve completion fish | source",
			"solve completion powershell | Out-String | Invoke-Expression",
		},
		Setup: func(*pflag.FlagSet) Action { return printScript },
	}
}

func printScript(e *Env, args []string) error {
	if len(args) != 1 {
		return Usagef("completion takes one shell: %s", strings.Join(shells, ", "))
	}
	root := e.program.tree(e)
	switch strings.ToLower(args[0]) {
	case "bash":
		return root.GenBashCompletionV2(e.Stdout, true)
	case "zsh":
		return root.GenZshCompletion(e.Stdout)
	case "fish":
		return root.GenFishCompletion(e.Stdout, true)
	case "powershell":
		return root.GenPowerShellCompletionWithDesc(e.Stdout)
	}
	return Usagef("there is no completion for %.40q: %s", args[0], suggest.Hint(args[0], shells))
}

// addCompletions tells cobra what may follow a command and each of its flags.
func (c Command) addCompletions(node *cobra.Command) {
	var flagNames []string
	node.Flags().VisitAll(func(flag *pflag.Flag) {
		kind, help := pflag.UnquoteUsage(flag)
		if !flag.Hidden {
			flagNames = append(flagNames, "--"+flag.Name+"\t"+help)
		}
		_ = node.RegisterFlagCompletionFunc(flag.Name, offer(flag.Annotations[choicesAnnotation], kind == "FILE")) // it is a new flag
	})
	node.ValidArgsFunction = func(_ *cobra.Command, args []string, unfinished string) ([]string, cobra.ShellCompDirective) {
		words := c.Words
		if c.Args == "" && (node.HasParent() || node.Flags().NFlag() > 0) { // nothing but a flag can follow
			words = flagNames
		}
		return offer(words, c.Args != "" && c.Args != strings.Join(words, "|"))(node, args, unfinished)
	}
}

// offer completes to those of some words that fit, and perhaps to file names.
func offer(words []string, files bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, unfinished string) (fitting []string, _ cobra.ShellCompDirective) {
		for _, word := range words {
			if strings.HasPrefix(word, strings.ToLower(unfinished)) {
				fitting = append(fitting, word)
			}
		}
		if files {
			return fitting, cobra.ShellCompDirectiveDefault
		}
		return fitting, cobra.ShellCompDirectiveNoFileComp
	}
}
