package project

import (
	"slices"
	"strings"
	"testing"
)

// Each script prints what its shell offers for the command line in $line. bash and zsh complete only at a
// terminal, so their built-ins that need one are replaced.
var completers = map[string]string{
	"bash": `eval "$(solve completion bash)"
		compopt() { [[ $2 != default ]] || COMPREPLY=($(compgen -f -- "${COMP_WORDS[COMP_CWORD]}")); }
		read -ra COMP_WORDS <<<"${line/=/ = }"
		COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
		_solve solve "${COMP_WORDS[COMP_CWORD]}"
		printf '%s\n' "${COMPREPLY[@]}"`,
	"zsh": `zsh -fc 'compdef() {}; compset() {}
		_describe() { print -l -- ${${(P)2}%%:*} }
		_files() { print -l -- $words[CURRENT]*(N) }
		eval "$(solve completion zsh)"
		words=(${=1}); CURRENT=$#words; _solve; true' zsh "$line"`,
	"fish": `fish --no-config -c 'solve completion fish | source; complete --do-complete $argv[1]' "$line" | cut -f1`,
}

func TestCompletionInEachShell(t *testing.T) {
	s := newSandbox(t)
	for shell, script := range completers {
		t.Run(shell, func(t *testing.T) {
			skipUnlessInstalled(t, script)
			for line, want := range map[string]string{
				"solve solv":                   "solvers",
				"solve --diff":                 "--difficulty",
				"solve deal --difficulty inte": "intermediate",
				"solve --first-click=op":       "opening",
				"solve bot --solver gree":      "greedy",
				"solve compare greedy LICE":    "LICENSE",
				"solve completion z":           "zsh",
			} {
				output, err := s.run(t.Context(), "line='"+line+"'\n"+script)
				got := strings.Fields(strings.ReplaceAll(string(output), "--first-click=", ""))
				if err != nil || !slices.Equal(got, []string{want}) {
					t.Errorf("%q completes to %q, %v; want %q", line, got, err, want)
				}
			}
		})
	}
}
