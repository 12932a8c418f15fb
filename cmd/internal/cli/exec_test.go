//go:build unix

package cli

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestSplitCommand(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	for command, want := range map[string][]string{
		"  python3 \t bot.py\r\n":       {"python3", "bot.py"},
		`"my bot" 'a "b"' "c 'd'" ""`:   {"my bot", `a "b"`, "c 'd'", ""},
		`my\ bot --name="é è"x`:         {"my bot", "--name=é èx"},
		`bot "a\"b\\c\d" 'e\' \| $HOME`: {"bot", `a"b\c\d`, `e\`, "|", "$HOME"},
		`sh -c 'a | b 2>log'`:           {"sh", "-c", "a | b 2>log"},
		`~/bot a~/b --solver a:b=1`:     {"/home/me/bot", "a~/b", "--solver", "a:b=1"},
		"bot \\\n  --fast":              {"bot", "--fast"},
	} {
		if got, err := splitCommand(command); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q splits into %q, %v; want %q", command, got, err, want)
		}
	}
	for command, want := range map[string]string{
		" ":         "needs a command",
		`"" x`:      "needs a command",
		`bot 'open`: "never closed",
		`bot "a\"`:  "never closed",
		"bot 2>log": "sh -c",
		"a && b":    "sh -c",
	} {
		if _, err := splitCommand(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", command, err, want)
		}
	}
}

func TestASolverIsMadeOfTheFilesThatItNames(t *testing.T) {
	t.Chdir(t.TempDir())
	os.Mkdir("bots", 0o777)
	for _, name := range []string{"a.py", "my bot", "weights", "trace", "bot.log", "bots/b.py"} {
		if err := os.WriteFile(name, nil, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string][]string{
		"learned:model=weights":                     {"weights"},
		`exec:"./my bot" --net=weights bot.log`:     {"./my bot", "weights"},
		`exec:sh -c 'cat|sh "my bot" a.py 2>trace'`: {"a.py", "my bot"},
		`exec:sh -c 'cd bots && sh b.py'`:           {"b.py"},
		"exec:sh -m bots.b":                         {"bots/b.py"},
		"greedy":                                    nil,
	} {
		t.Setenv("PATH", "/usr/bin:/bin")
		if got := slices.Sorted(maps.Keys(SolverChecksums(name))); !slices.Equal(got, want) {
			t.Errorf("%s is made of %q, want %q", name, got, want)
		}
	}
}

func TestAProgramsNameSuggestsExec(t *testing.T) {
	for name, want := range map[string]string{
		"mybot.py": "'exec:python3 mybot.py'", "./bot": "write exec:./bot", "bot.exe": "write exec:./bot.exe",
		"python3 a.py": "'exec:python3 a.py'", "gredy": "greedy", "learned:model=a.b": "a.b",
	} {
		_, err := ParseEntrant(name)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "exec:") != strings.Contains(want, "exec:") {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
