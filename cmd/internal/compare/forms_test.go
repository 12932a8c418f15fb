package compare

import (
	"encoding/csv"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/comparereport"
)

func TestTheFirstLineSaysWhoIsBest(t *testing.T) {
	for args, want := range map[string]string{
		"naive greedy":              `^greedy \(B\) is best: it wins \d+\.\d+ points more than naive \(A\)`,
		"greedy naive naive":        `^greedy \(A\) is best: it wins \d+\.\d+ points more than naive \(B\)`,
		"naive greedy greedy":       `^No solver is shown to be best: greedy \(B\) shares the most wins, .* from greedy \(C\)\.\n`,
		"naive greedy --sprt 0,2":   `^The sequential test says pass: greedy \(B\)`,
		strings.Repeat("naive ", 6): `from naive \(B\) or naive \(C\) or naive \(D\) or 2 others\.\n`,
	} {
		if got := clitest.Output(t, "compare --games 600 "+args+clitest.Tight); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("compare %s prints\n%s\nwant %s", args, got, want)
		}
	}
}

func TestCSVAndMarkdownHoldTheReport(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = "compare naive greedy naive --label =a --label b|c --label d --games 300" + clitest.Tight
	want := clitest.Decode[comparereport.Report](t, clitest.Try(t, "", line+" --json --csv a.csv --markdown=a.md"), 0)
	file, _ := os.ReadFile("a.csv")
	rows, err := csv.NewReader(strings.NewReader(string(file))).ReadAll()
	if err != nil || len(rows) != 4 {
		t.Fatalf("%v in %q", err, file)
	}
	second := map[string]string{}
	for i, column := range rows[0] {
		second[column] = rows[2][i]
	}
	if second["label"] != "'=a" || second["rank"] != "2" || second["wins"] != fmt.Sprint(want.Runs[0].Wins) ||
		second["difference"] != fmt.Sprint(-want.Pairs[0].Difference) || second["difference_low"] != fmt.Sprint(-want.Pairs[0].CI95[1]) {
		t.Errorf("the second solver's row is %v", second)
	}

	printed := clitest.Output(t, line+" --markdown")
	saved, _ := os.ReadFile("a.md")
	for _, table := range []string{printed, string(saved)} {
		clitest.WantPhrases(t, table, "| Rank | Solver |", "|\n|---|", `| 1 | B b\|c (greedy) |`, "is best", "8x8x14, first click safe, seed 1, 300 games")
	}
	clitest.WantRefusal(t, line+" --markdown --json", cli.ExitUsage, "cannot share")
	clitest.WantRefusal(t, line+" --markdown b.md", cli.ExitUsage, "--markdown=FILE")
}

func TestTheCSVNamesTheNoGuessLevel(t *testing.T) {
	table := clitest.Output(t, "compare naive greedy --board 9x9x10 --no-guess-level one-number --games 4 --csv -")
	if !strings.Contains(table, ",no_guess_level\n") || strings.Count(table, ",one-number\n") != 2 {
		t.Errorf("got %s", table)
	}
}
