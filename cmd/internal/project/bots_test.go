package project

import (
	"encoding/json"
	"errors"
	"os/exec"
	"regexp"
	"testing"
)

func TestServedSolversWinTheSameGames(t *testing.T) {
	s := newSandbox(t)
	for _, c := range []struct{ solver, boards string }{
		{"lookahead", "--games 30"},
		{"best", "--games 200 --board 8x8x14 --first-click none"},
		{"greedy", "--games 200 --board 10x7x16 --first-click opening --start 2,2"},
		{"naive", "--games 200 --difficulty beginner --first-click xp"},
	} {
		output := s.mustRun(t, "solve compare --json "+c.solver+" 'exec:solve bot --solver "+c.solver+"' "+c.boards)
		var got struct {
			Runs []struct {
				Wins     int
				Adjusted *struct{}
			}
			Pairs []struct {
				OnlyA int `json:"only_a"`
				OnlyB int `json:"only_b"`
			}
		}
		check(t, json.Unmarshal(output, &got))
		builtin, served, pair := got.Runs[0], got.Runs[1], got.Pairs[0]
		if builtin.Wins == 0 || pair.OnlyA != 0 || pair.OnlyB != 0 || (builtin.Adjusted == nil) != (served.Adjusted == nil) {
			t.Errorf("%s %s: %s", c.solver, c.boards, output)
		}
	}
}

func TestABrokenBotFailsTheCommand(t *testing.T) {
	s := newSandbox(t)
	for _, c := range []struct {
		script string
		code   int
		want   string
	}{
		{`solve --solver 'exec:sh -c "echo oops >&2; exit 7"'`, 1, `(?s)game 0 .*exit status 7.*oops`},
		{`solve --solver 'exec:sleep 60' --bot-timeout 0.1`, 1, `game 0 .*stalled.*100ms`},
		{`solve compare greedy 'exec:sleep 60' --bot-timeout 100ms`, 1, `game 0 .*stalled`},
		{`solve sweep --difficulty beginner --solver exec:cat`, 1, `game 0 .*echoed`},
		{`solve watch --solver 'exec:sleep 60' --bot-timeout 100ms`, 1, `stalled`},
		{`solve --solver 'exec:solve bot --solver gredy'`, 1, `(?s)exit status 2.*greedy`},
		{`solve --solver 'exec:bot "open'`, 2, `never closed`},
		{`solve --bot-timeout never`, 2, `not a time`},
		{`solve bot --solver exec:cat`, 2, `only the built-in`},
		{`solve --solver 'exec:sh -c "kill -INT $PPID; sleep 60"'`, 130, ``},
	} {
		output, err := s.run(t.Context(), c.script)
		exit, _ := errors.AsType[*exec.ExitError](err)
		if exit == nil || exit.ExitCode() != c.code || !regexp.MustCompile(c.want).Match(output) {
			t.Errorf("%s: got %v and %q, want code %d and %q", c.script, err, output, c.code, c.want)
		}
	}
}

func TestGoExample(t *testing.T) {
	cmd := exec.Command("go", "run", "./docs/examples/player")
	cmd.Dir = root
	output, err := cmd.CombinedOutput()
	if err != nil || !regexp.MustCompile(`hopeful minus greedy: \+\d.*p = 0\.00`).Match(output) {
		t.Errorf("got %v: %s", err, output)
	}
}
