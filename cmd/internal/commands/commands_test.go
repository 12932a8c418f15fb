package commands

import (
	"errors"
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
		flags, _ := c.FlagSet()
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
