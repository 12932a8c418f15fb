package commands

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
)

func init() { clitest.Use(All...) }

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
		clitest.WantRefusal(t, line, cli.ExitUsage, message)
	}
}

func TestEveryCommandHasHelp(t *testing.T) {
	overview := clitest.Output(t, "--help")
	for _, c := range All {
		help := clitest.Output(t, strings.ToUpper(c.Name)+" --help")
		if !strings.Contains(overview, c.Summary) || len(c.Examples) == 0 || help != clitest.Output(t, "help "+c.Name) {
			t.Errorf("%s is not listed, has no examples, or has two helps", c.Name)
		}
		flags := pflag.NewFlagSet(c.Name, pflag.ContinueOnError)
		c.Setup(flags)
		flags.VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden && !strings.Contains(help, "--"+flag.Name) || strings.Contains(help, "--"+flag.Name+" value") {
				t.Errorf("the help of %s does not describe --%s", c.Name, flag.Name)
			}
		})
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestFailedOutputFailsTheCommand(t *testing.T) {
	for _, line := range []string{"--help", "solvers", "--games 1 --board 3x3x1", "deal --games 1e12"} {
		var stderr strings.Builder
		code := All.Run(t.Context(), strings.Fields(line), nil, fullDisk{}, &stderr)
		if code != cli.ExitFailure || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("solve %s: exit %d: %q", line, code, &stderr)
		}
	}
}

// Each line of the file is a command of the first release, and then its flags. An = marks one that takes a value.
func TestReleasedFlagsStillExist(t *testing.T) {
	released, err := os.ReadFile("testdata/released-flags.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(released)) {
		words := strings.Fields(line)
		for _, flag := range words[1:] {
			if name, takesValue := strings.CutSuffix(flag, "="); takesValue {
				clitest.WantRefusal(t, words[0]+" "+name, cli.ExitUsage, "needs an argument")
			} else {
				clitest.Output(t, words[0]+" "+name+" --help")
			}
		}
	}
}

func TestSpellingsOfACommandLine(t *testing.T) {
	for line, same := range map[string]string{
		"version":                              "deal --version",
		"help":                                 "-h",
		"HELP Merge":                           "merge -h",
		"DEAL --Games=2 --FIRST_CLICK Opening": "deal --games 2 --first-click opening",
	} {
		if got, want := clitest.Output(t, line), clitest.Output(t, same); got != want || got == "" {
			t.Errorf("solve %s prints %q, and solve %s prints %q", line, got, same, want)
		}
	}
	clitest.WantRefusal(t, "help mrege", cli.ExitUsage, "did you mean merge?")
	clitest.WantRefusal(t, "mrege --help", cli.ExitUsage, "did you mean merge?")
	clitest.WantRefusal(t, "completion tcsh", cli.ExitUsage, "no completion")
}

func TestARepeatedFlagGetsAWarning(t *testing.T) {
	for line, want := range map[string]string{
		"--games 1 --board 9x9x10 --board 4x4x2":                       "--board is given 2 times, and only the last counts: 4x4x2",
		"deal --games 1 --difficulty expert --Difficulty=beginner":     "--difficulty is given 2 times, and only the last counts: beginner",
		"deal --games 1 --board 4x4x2 --board 4x4x2 --json --json":     "",
		"analyze --board 3x3x1 --why 0,0 --why 1,1":                    "",
		"sweep --games 1 --board 3x3x1 --solver naive --solver greedy": "",
	} {
		if end := clitest.Try(t, "", line); end.Code != 0 || !strings.Contains(end.Stderr, want) || want == "" && end.Stderr != "" {
			t.Errorf("solve %s: exit %d and %q, want %q", line, end.Code, end.Stderr, want)
		}
	}
}

func TestEveryCommandThatOffersAReadingTakesIt(t *testing.T) {
	const mapOfMines = "..x.\n....\n...x\n"
	for _, line := range []string{
		"analyze -", "convert - -", "watch -", "check - --start 0,0", "--boards -", "deal --boards -",
		"positions --boards -", "compare greedy naive --boards -",
	} {
		if end := clitest.Try(t, mapOfMines, line); end.Code != 1 || !strings.Contains(end.Stderr, "add --read-as x=mine") {
			t.Errorf("solve %s: got %+v", line, end)
		}
		if end := clitest.Try(t, mapOfMines, line+" --read-as x=mine"); end.Code != 0 {
			t.Errorf("solve %s with the reading: got %+v", line, end)
		}
	}
	if end := clitest.Try(t, mapOfMines, "review -"); end.Code != 1 || strings.Contains(end.Stderr, "--read-as") {
		t.Errorf("review offers a flag that it lacks: %+v", end)
	}
}
