package cli

import (
	"embed"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/suggest"
)

// The scripts know nothing of the commands. At each Tab they run
//
//	solve completion --words -- WORD...
//
// with the words typed so far, the unfinished one last. The first line of the answer is "files" if file names
// fit too, and otherwise "words". Each further line is a candidate, a tab and a description.
//
//go:embed completions
var completionScripts embed.FS

var shells = []string{"bash", "zsh", "fish"}

// Completion is the command that prints a completion script, and answers its questions.
func Completion() Command {
	return Command{
		Name:    "completion",
		Args:    strings.Join(shells, "|"),
		Summary: "print a shell's completion script",
		About: `Add your shell's line from the examples to ~/.bashrc, to ~/.zshrc (after
compinit) or to ~/.config/fish/config.fish.`,
		Examples: []string{
			`eval "$(solve completion bash)"`,
			`eval "$(solve completion zsh)"`,
			"solve completion fish | source",
		},
		Setup: func(flags *pflag.FlagSet) Action {
			typed := flags.Bool("words", false, "complete the last argument")
			flags.Lookup("words").Hidden = true
			return func(e *Env, args []string) error {
				if *typed {
					e.program.complete(args).print(e)
					return nil
				}
				return printCompletionScript(e, args)
			}
		},
	}
}

func printCompletionScript(e *Env, args []string) error {
	if len(args) != 1 {
		return Usagef("completion takes one shell: %s", strings.Join(shells, ", "))
	}
	shell := strings.ToLower(args[0])
	if !slices.Contains(shells, shell) {
		return Usagef("there is no completion for %.40q: %s", args[0], suggest.Hint(shell, shells))
	}
	script, err := completionScripts.ReadFile("completions/solve." + shell)
	e.Printf("%s", script)
	return err
}

// completion is what may stand in place of an unfinished word.
type completion struct {
	unfinished string
	files      bool
	lines      []string
}

func (c *completion) offer(word, description string) {
	if strings.HasPrefix(word, strings.ToLower(c.unfinished)) {
		c.lines = append(c.lines, word+"\t"+description)
	}
}

func (c *completion) offerAll(prefix string, words []string) {
	for _, word := range words {
		c.offer(prefix+word, "")
	}
}

func (c *completion) offerValues(prefix string, flag *pflag.Flag) {
	if flag != nil {
		kind, _ := pflag.UnquoteUsage(flag)
		c.files = kind == "FILE"
		c.offerAll(prefix, flag.Annotations[choicesAnnotation])
	}
}

func (c *completion) print(e *Env) {
	kind := "words"
	if c.files {
		kind = "files"
	}
	e.Printf("%s\n", strings.Join(append([]string{kind}, c.lines...), "\n"))
}

// complete works out the last of the words that follow "solve".
func (p Program) complete(words []string) *completion {
	if len(words) == 0 {
		words = []string{""}
	}
	c := &completion{unfinished: words[len(words)-1]}
	before := words[:len(words)-1]
	cmd, flag := p[0], (*pflag.Flag)(nil)
	if len(before) > 0 {
		if named, found := p.find(before[0]); found {
			cmd = named
		}
	}
	flags, _ := cmd.FlagSet()
	if len(before) > 0 && strings.HasPrefix(before[len(before)-1], "--") {
		flag = flags.Lookup(before[len(before)-1][2:])
	}

	switch name, _, joined := strings.Cut(c.unfinished, "="); {
	case flag != nil && flag.NoOptDefVal == "":
		c.offerValues("", flag)
	case joined && strings.HasPrefix(name, "--"):
		c.offerValues(name+"=", flags.Lookup(name[2:]))
	case len(before) == 0 && !strings.HasPrefix(name, "-") || slices.Equal(before, []string{"help"}):
		for _, cmd := range p {
			c.offer(cmd.Name, cmd.Summary)
		}
	case strings.HasPrefix(name, "-") || cmd.Args == "":
		flags.VisitAll(func(flag *pflag.Flag) {
			if _, help := pflag.UnquoteUsage(flag); !flag.Hidden {
				c.offer("--"+flag.Name, strings.Join(strings.Fields(help), " "))
			}
		})
	case cmd.Name == "completion":
		c.offerAll("", shells)
	case cmd.Name == "compare":
		c.offerAll("", SolverNames())
		fallthrough
	default:
		c.files = true
	}
	return c
}
