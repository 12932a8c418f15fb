package cli

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// ending is how a command line ended.
type ending struct {
	code           int
	stdout, stderr string
}

// tryLine runs a command line, split at spaces, with some text on stdin.
func tryLine(t *testing.T, stdin, line string) ending {
	var stdout, stderr strings.Builder
	code := Run(t.Context(), strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr)
	return ending{code, stdout.String(), stderr.String()}
}

// outputOf returns what a command line that must succeed prints.
func outputOf(t *testing.T, line string) string {
	t.Helper()
	end := tryLine(t, "", line)
	if end.code != 0 {
		t.Fatalf("solve %s: exit %d: %s", line, end.code, end.stderr)
	}
	return end.stdout
}

// objectOf returns the one JSON object that a command line prints with --json.
func objectOf(t *testing.T, line string) (object map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(outputOf(t, line+" --json")), &object); err != nil {
		t.Fatalf("solve %s: %v", line, err)
	}
	return object
}

// wantRefusal checks that a command line prints no result, and fails with the code and the message.
func wantRefusal(t *testing.T, line string, code int, message string) {
	t.Helper()
	end := tryLine(t, "", line)
	if end.code != code || end.stdout != "" || !strings.Contains(end.stderr, message) {
		t.Errorf("solve %s: got %+v, want exit %d and %q", line, end, code, message)
	}
	if code == exitUsage && strings.Count(end.stderr, "\n") != 1 {
		t.Errorf("solve %s: the error is not one line: %q", line, end.stderr)
	}
}

func TestBadUsage(t *testing.T) {
	for line, message := range map[string]string{
		"mrege":                               "did you mean merge?",
		"Expert":                              "did you mean --difficulty Expert?",
		"10k":                                 "did you mean --games 10k?",
		"--gmaes 5":                           "did you mean --games?",
		"-games 5":                            "did you mean --games?",
		"--frobnicate":                        "solve run --help",
		"--games":                             "needs an argument",
		"--games 0":                           "--games: 0 is out of range",
		"--games -5":                          "not a count",
		"--games 1e13":                        "out of range",
		"--games 5 extra":                     `unexpected argument "extra"`,
		"--games 5 deal":                      "a command comes first",
		"--json false":                        `unexpected argument "false"`,
		"--json=maybe":                        "--json",
		"--out --json":                        "--out needs a value",
		"--workers 0":                         "--workers",
		"--difficulty exprt":                  "did you mean expert?",
		"--first-click open":                  "did you mean opening?",
		"--solver gredy":                      "greedy",
		"--seed -1":                           "not a seed",
		"--seed 18446744073709551616":         "not a seed",
		"--board 0x0x0":                       "at least 3",
		"--board 2x9x1":                       "too small",
		"--board 3x3x9":                       "too many mines",
		"--board 3x3x6 --first-click opening": "too many mines",
		"--board 4294967296x4294967296x1":     "too large",
		"--board 9x9x9 --difficulty expert":   "disagree",
		"--start 30,0":                        "off the board",
		"--boards list.txt --seed 2":          "no use with --boards",
		"--shard 3/3":                         "from 0/3 to 2/3",
		"--shard 0/2 --seed random":           "one number",
		"--resume":                            "needs --out",
		"--resume --out a.run --audit":        "cannot be resumed",
		"--out -":                             "needs a file name",
		"merge":                               "at least one run file",
		"export a.run --format xml":           "choose from csv, jsonl",
	} {
		wantRefusal(t, line, exitUsage, message)
	}
}

func TestEveryCommandHasHelp(t *testing.T) {
	overview := outputOf(t, "--help")
	for _, c := range commands() {
		help := outputOf(t, strings.ToUpper(c.name)+" --help")
		if !strings.Contains(overview, c.summary) || len(c.examples) == 0 || help != outputOf(t, "help "+c.name) {
			t.Errorf("%s is not listed, has no examples, or has two helps", c.name)
		}
		flags, _ := c.flagSet()
		flags.VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden && !strings.Contains(help, "--"+flag.Name) || strings.Contains(help, "--"+flag.Name+" value") {
				t.Errorf("the help of %s does not describe --%s", c.name, flag.Name)
			}
		})
	}
}

func TestVersion(t *testing.T) {
	if got := outputOf(t, "--version"); !regexp.MustCompile(`^solve (v.*[0-9]|devel\.[0-9a-f]{8})`).MatchString(got) {
		t.Errorf("a build that is no release says %q", got)
	}
	version = "v1.2.3"
	defer func() { version = "" }()
	if got := outputOf(t, "--version"); got != "solve v1.2.3\n" {
		t.Errorf("got %q", got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestFailedOutputFailsTheCommand(t *testing.T) {
	for _, line := range []string{"--help", "solvers", "--games 1 --board 3x3x1", "deal --games 1e12"} {
		var stderr strings.Builder
		code := Run(t.Context(), strings.Fields(line), nil, fullDisk{}, &stderr)
		if code != exitFailure || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("solve %s: exit %d: %q", line, code, &stderr)
		}
	}
}

func TestOutputFileIsWholeOrAbsent(t *testing.T) {
	t.Chdir(t.TempDir())
	e := &env{ctx: t.Context()}
	writing := func(text string, err error) func(io.Writer) error {
		return func(w io.Writer) error {
			io.WriteString(w, text)
			return err
		}
	}
	for _, step := range []struct {
		force bool
		write func(io.Writer) error
		err   error
		want  string
	}{
		{false, writing("one", nil), nil, "one"},
		{false, writing("two", nil), errExists, "one"},
		{true, writing("half", io.ErrShortWrite), io.ErrShortWrite, "one"},
		{true, writing("three", nil), nil, "three"},
	} {
		err := e.writeFile("file", step.force, step.write)
		text, _ := os.ReadFile("file")
		if files, _ := os.ReadDir("."); !errors.Is(err, step.err) || string(text) != step.want || len(files) != 1 {
			t.Errorf("got %v and %q among %d files, want %v and %q", err, text, len(files), step.err, step.want)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	for got, want := range map[string]string{
		shellLine("solve", "exec:sh -c 'a; b'", "", "9x9x10"): `solve 'exec:sh -c '\''a; b'\''' '' 9x9x10`,
		printable("a\x1b[2J\nb"):                              "a\uFFFD[2J\uFFFDb",
		csvText("=1+1"):                                       "'=1+1",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
