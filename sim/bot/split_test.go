package bot

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for command, want := range map[string][]string{
		"  python3 \t bot.py\r\n":         {"python3", "bot.py"},
		`"my bot" 'a "b"' "c 'd'" ""`:     {"my bot", `a "b"`, "c 'd'", ""},
		`my\ bot --name="é è"x`:           {"my bot", "--name=é èx"},
		`bot "a\"b\\c\d" 'e\' \| $HOME`:   {"bot", `a"b\c\d`, `e\`, "|", "$HOME"},
		`sh -c 'a | b 2>log'`:             {"sh", "-c", "a | b 2>log"},
		`~/bot '~/x' a~/b --solver a:b=1`: {"/home/me/bot", "~/x", "a~/b", "--solver", "a:b=1"},
		"bot \\\n  --fast":                {"bot", "--fast"},
	} {
		if got, err := split(command, "/home/me", true); err != nil || !slices.Equal(got, want) {
			t.Errorf("split(%q) = %q, %v; want %q", command, got, err, want)
		}
	}
}

func TestSplitKeepsWindowsPaths(t *testing.T) {
	got, err := split(`"C:\Program Files\bot.exe" \\host\dir\ "D:\"`, "", false)
	if want := []string{`C:\Program Files\bot.exe`, `\\host\dir\`, `D:\`}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestSplitRefuses(t *testing.T) {
	for command, want := range map[string]string{
		" ":         "needs a command",
		`"" x`:      "needs a command",
		`bot 'open`: "never closed",
		`bot "a\"`:  "never closed",
		"bot 2>log": "sh -c",
		"a && b":    "sh -c",
	} {
		if _, err := split(command, "", true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("split(%q): got %v, want %q", command, err, want)
		}
	}
}

// FuzzSplit checks that whatever splits can be quoted and split again to the same words.
func FuzzSplit(f *testing.F) {
	f.Add(`a "b\" c" 'd' e\ f ''`)
	f.Fuzz(func(t *testing.T, command string) {
		words, err := split(command, "", true)
		if err != nil {
			return
		}
		quoted := ""
		for _, word := range words {
			quoted += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		if again, err := split(quoted, "", true); err != nil || !slices.Equal(again, words) {
			t.Errorf("%q became %q, %v", words, again, err)
		}
	})
}
