// Package clitest runs command lines inside a test, and checks how they end.
package clitest

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/results"
)

// program holds the commands that the tests of one package can run.
var program cli.Program

// Use chooses the commands that a package's tests can run. The first is the default. Call it from init.
func Use(commands ...cli.Command) { program = commands }

// Ending is how a command line ended.
type Ending struct {
	Code           int
	Stdout, Stderr string
}

// Try runs a command line, split at spaces, with some text on stdin.
func Try(t *testing.T, stdin, line string) Ending {
	var stdout, stderr strings.Builder
	code := program.Run(t.Context(), strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr)
	return Ending{code, stdout.String(), stderr.String()}
}

// Output returns what a command line that must succeed prints.
func Output(t *testing.T, line string) string {
	t.Helper()
	end := Try(t, "", line)
	if end.Code != 0 {
		t.Fatalf("solve %s: exit %d: %s", line, end.Code, end.Stderr)
	}
	return end.Stdout
}

// Object returns the one JSON object that a command line prints with --json.
func Object(t *testing.T, line string) (object map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(Output(t, line+" --json")), &object); err != nil {
		t.Fatalf("solve %s: %v", line, err)
	}
	return object
}

// WantRefusal checks that a command line prints no result, and fails with the code and the message.
func WantRefusal(t *testing.T, line string, code int, message string) {
	t.Helper()
	end := Try(t, "", line)
	if end.Code != code || end.Stdout != "" || !strings.Contains(end.Stderr, message) {
		t.Errorf("solve %s: got %+v, want exit %d and %q", line, end, code, message)
	}
	if code == cli.ExitUsage && strings.Count(end.Stderr, "\n") != 1 {
		t.Errorf("solve %s: the error is not one line: %q", line, end.Stderr)
	}
}

// Tight is a board on which games are quick, and solvers often differ.
const Tight = " --board 8x8x14"

// Decode returns the JSON that a command line printed, once it has checked the exit code.
func Decode[T any](t *testing.T, end Ending, code int) (report T) {
	t.Helper()
	if err := json.Unmarshal([]byte(end.Stdout), &report); err != nil || end.Code != code {
		t.Fatalf("got %+v (%v), want JSON and exit %d", end, err, code)
	}
	return report
}

// SummaryOf returns the result of "solve run" with some flags.
func SummaryOf(t *testing.T, args string) results.Summary {
	t.Helper()
	return Decode[results.Summary](t, Try(t, "", "run --json "+args), 0)
}

// Untimed clears what differs between two runs of the same games.
func Untimed(s results.Summary) results.Summary {
	s.Seconds, s.CPUSeconds, s.GamesPerSecond, s.SecondsPerGame, s.Slowest = 0, 0, 0, 0, results.SlowGame{}
	return s
}

// WantPhrases checks that a text holds each of the phrases.
func WantPhrases(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

// CutShort runs a long command line, and presses Ctrl-C ever later until it has something to report.
func CutShort(t *testing.T, line string) (end Ending) {
	for wait := 50 * time.Millisecond; end.Stdout == "" && wait < time.Minute; wait *= 2 {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(wait, cancel)
		var stdout, stderr strings.Builder
		code := program.Run(ctx, strings.Fields(line), nil, &stdout, &stderr)
		end = Ending{code, stdout.String(), stderr.String()}
	}
	return end
}
