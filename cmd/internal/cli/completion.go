package cli

import (
	_ "embed"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/suggest"
)

// bashScript is our own, because cobra's works only where the bash-completion package is installed.
//
//go:embed completion.bash
var bashScript string

var shells = []string{"bash", "zsh", "fish", "powershell"}

// Completion is the command that prints a shell's completion script.
func Completion() Command {
	return Command{
		Name:    "completion",
		Args:    strings.Join(shells, "|"),
		Words:   shells,
		Summary: "print a shell's completion script",
		About: `Add your shell's line from the examples to ~/.bashrc, to ~/.zshrc (after
compinit), to ~/.config/fish/config.fish or to PowerShell's $PROFILE.`,
		Examples: []string{
			`eval "$(solve completion bash)"`,
			`eval "$(solve completion zsh)"`,
			"solve completion fish | source",
			"solve completion powershell | Out-String | Invoke-Expression",
		},
		Setup: func(flags *pflag.FlagSet) Action {
			typed := flags.Bool("words", false, "complete the last argument")
			flags.Lookup("words").Hidden = true
			return func(e *Env, args []string) error {
				if *typed {
					return completeWords(e, args)
				}
				return printScript(e, args)
			}
		},
	}
}

func printScript(e *Env, args []string) error {
	if len(args) != 1 {
		return Usagef("completion takes one shell: %s", strings.Join(shells, ", "))
	}
	root := e.program.tree(e)
	switch strings.ToLower(args[0]) {
	case "bash":
		e.Printf("%s", bashScript)
		return nil
	case "zsh":
		return root.GenZshCompletion(e.Stdout)
	case "fish":
		return root.GenFishCompletion(e.Stdout, true)
	case "powershell":
		return root.GenPowerShellCompletionWithDesc(e.Stdout)
	}
	return Usagef("there is no completion for %.40q: %s", args[0], suggest.Hint(args[0], shells))
}

// completeWords answers "solve completion --words -- WORD...", where the last word is unfinished. The bash script
// asks that at each Tab, and so do the zsh and fish scripts that people saved from the first release. The first line
// of the answer is "files" if file names fit too, and otherwise "words". Each further line is a candidate, a tab and
// a description.
func completeWords(e *Env, words []string) error {
	if len(words) == 0 {
		words = []string{""}
	}
	last := len(words) - 1
	words[last] = strings.ToLower(words[last])
	var answer strings.Builder
	asking := &Env{Ctx: e.Ctx, Stdout: &answer, Stderr: io.Discard, program: e.program}
	if err := e.program.dispatch(asking, append([]string{cobra.ShellCompRequestCmd}, words...)); err != nil {
		return err
	}

	// Cobra ends its candidates with a colon and a number, whose bits are directives.
	end := strings.LastIndex(answer.String(), ":")
	directive, _ := strconv.Atoi(strings.TrimSpace(answer.String()[end+1:]))
	if cobra.ShellCompDirective(directive)&cobra.ShellCompDirectiveNoFileComp == 0 {
		e.Printf("files\n")
	} else {
		e.Printf("words\n")
	}
	flag := words[last][:strings.Index(words[last], "=")+1] // of --flag=value, cobra completes only the value
	for line := range strings.Lines(answer.String()[:end]) {
		candidate, description, _ := strings.Cut(strings.TrimSpace(line), "\t")
		e.Printf("%s%s\t%s\n", flag, candidate, strings.ReplaceAll(description, "`", ""))
	}
	return nil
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
