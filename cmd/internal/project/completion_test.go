package project

import (
	"slices"
	"strings"
	"testing"
)

// Each script loads the completion script in the file $script, and prints what its shell offers for the command
// line in $line. bash and zsh complete only at a terminal, so their built-ins that need one are replaced,
// as is the one function of the package bash-completion that the script calls.
var completers = map[string]string{
	"bash": `set +eu; source "$script"
		_init_completion() { read -ra words <<<"$line"; cword=$((${#words[@]} - 1)); cur=${words[cword]}; }
		compopt() { [[ $1$2 != +odefault ]] || no_files=1; }
		type() { echo builtin; }
		__start_solve
		((no_files || ${#COMPREPLY[@]})) || COMPREPLY=($(compgen -f -- "${line##* }"))
		printf '%s\n' "${COMPREPLY[@]}"`,
	"zsh": `zsh -fc 'compdef() {}; compset() {}
		_describe() { local list=${@[(r)completions]}; print -l -- ${${(P)list}%%:*}; (( ${#${(P)list}} )) }
		_files() { print -l -- $words[CURRENT]*(N) }
		_arguments() { _files }
		eval "$(<$2)"
		words=(${=1}); CURRENT=$#words; _solve; true' zsh "$line" "$script"`,
	"fish": `fish --no-config -c 'source $argv[2]; complete --do-complete $argv[1]' "$line" "$script" | cut -f1`,
}

func TestCompletionInEachShell(t *testing.T) {
	s := newSandbox(t)
	for shell, completer := range completers {
		t.Run(shell, func(t *testing.T) {
			skipUnlessInstalled(t, completer)
			s.mustRun(t, "solve completion "+shell+" > script."+shell)
			for line, want := range map[string]string{
				"solve solv":                   "solvers",
				"solve help solv":              "solvers",
				"solve --diff":                 "--difficulty",
				"solve deal --difficulty inte": "intermediate",
				"solve --first-click=op":       "opening",
				"solve bot --solver gree":      "greedy",
				"solve compare naive gree":     "greedy",
				"solve compare greedy LICE":    "LICENSE",
				"solve --boards LICE":          "LICENSE",
				"solve --games LICE":           "",
				"solve completion z":           "zsh",
			} {
				output, err := s.run(t.Context(), "line='"+line+"' script=script."+shell+"\n"+completer)
				got := strings.Fields(strings.ReplaceAll(string(output), "--first-click=", ""))
				if err != nil || !slices.Equal(got, strings.Fields(want)) {
					t.Errorf("%q completes to %q, %v; want %q", line, got, err, want)
				}
			}
		})
	}
}
