package compare

import (
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/comparereport"
	"github.com/sapper/sapper/cmd/internal/deal"
	"github.com/sapper/sapper/cmd/internal/run"
	"github.com/sapper/sapper/cmd/internal/watch"
	"github.com/sapper/sapper/results"
)

func init() { clitest.Use(run.Command(), deal.Command(), watch.Command(), Command()) }

func compared(t *testing.T, args string) comparereport.Report {
	t.Helper()
	return clitest.Decode[comparereport.Report](t, clitest.Try(t, "", "compare --json "+args), 0)
}

func TestCompareNamesTheWinner(t *testing.T) {
	r := compared(t, "naive greedy --games 500"+clitest.Tight)
	for i, name := range []string{"naive", "greedy"} {
		if alone := clitest.SummaryOf(t, "--games 500 --solver "+name+clitest.Tight); !reflect.DeepEqual(clitest.Untimed(r.Runs[i].Summary), clitest.Untimed(alone)) {
			t.Errorf("in the comparison: %+v\nalone: %+v", r.Runs[i], alone)
		}
	}
	a, b, p := r.Runs[0], r.Runs[1], r.Pairs[0]
	if p.Verdict != results.BetterB || p.OnlyB-p.OnlyA != b.Wins-a.Wins || p.Difference != float64(b.Wins-a.Wins)/500 {
		t.Errorf("%d and %d wins give %+v", a.Wins, b.Wins, p)
	}
	if gap := b.Adjusted.WinRate - a.Adjusted.WinRate; math.Abs(p.Adjusted.Difference-gap) > 1e-12 {
		t.Errorf("the adjusted rates are %v apart, but their difference is %v", gap, p.Adjusted.Difference)
	}
	swapped := compared(t, "greedy naive --games 500"+clitest.Tight).Pairs[0]
	if swapped.Verdict != results.BetterA || swapped.Difference != -p.Difference || swapped.PValue != p.PValue {
		t.Errorf("one way: %+v\nthe other: %+v", p, swapped)
	}
	clitest.WantPhrases(t, clitest.Output(t, "compare naive greedy --games 500"+clitest.Tight),
		"8x8x14, first click safe, seed 1, 500 games", "Time a game", "McNemar p", "Luck-adjusted", "greedy (B) wins more")
}

func TestCompareKeepsItsJSONKeys(t *testing.T) {
	report := clitest.Object(t, "compare naive greedy --games 100"+clitest.Tight)
	pair := report["pairs"].([]any)[0].(map[string]any)
	for keys, object := range map[string]any{
		"games first_game runs pairs":                                   report,
		"solver wins win_rate ci95 adjusted signature seconds_per_game": report["runs"].([]any)[0],
		"a b only_a only_b different_games difference ci95 p_value":     pair,
		"p_value_holm verdict games_needed examples":                    pair,
		"difference ci95 p_value p_value_holm verdict games_needed":     pair["adjusted"],
		"game winner parting watch":                                     pair["examples"].([]any)[0],
	} {
		for key := range strings.FieldsSeq(keys) {
			if _, ok := object.(map[string]any)[key]; !ok {
				t.Errorf("%s is missing from %v", key, object)
			}
		}
	}
}

func TestCompareLeavesEqualsUndecided(t *testing.T) {
	p := compared(t, "greedy GREEDY --games 200"+clitest.Tight).Pairs[0]
	if p.Verdict != results.Undecided || p.Adjusted.Verdict != results.Undecided || p.PValue != 1 || p.DifferentGames != 0 {
		t.Errorf("got %+v", p)
	}
	clitest.WantPhrases(t, clitest.Output(t, "compare greedy greedy --games 200"+clitest.Tight), "undecided: they made the same moves")
	// No split of five games is significant.
	clitest.WantPhrases(t, clitest.Output(t, "compare naive greedy --games 5"+clitest.Tight), "undecided: about", "would settle")
}

func TestCompareAdjustsOnlyWhereTheOddsAreKnown(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Output(t, "deal --games 30 --out list.txt"+clitest.Tight)
	for boards, adjusted := range map[string]bool{"--first-click xp --games 30" + clitest.Tight: true, "--boards list.txt": false} {
		if r := compared(t, "naive greedy "+boards); r.Games != 30 || (r.Pairs[0].Adjusted != nil) != adjusted {
			t.Errorf("%s gives %+v", boards, r)
		}
		clitest.Output(t, "compare naive greedy --html - "+boards)
	}
}

func TestCompareAllowsForManyTests(t *testing.T) {
	r := compared(t, "greedy naive greedy --games 100"+clitest.Tight)
	if len(r.Pairs) != 2 || r.Pairs[1].A != "greedy" || r.Pairs[0].Holm != 2*r.Pairs[0].PValue || r.Pairs[1].Holm != 1 {
		t.Errorf("got %+v", r.Pairs)
	}
	clitest.WantPhrases(t, clitest.Output(t, "compare greedy naive greedy --games 100 --show 1"+clitest.Tight),
		"greedy (C) against greedy (A)", "greedy (C) against naive (B)", "Holm")
}

func TestCompareRanksAndTestsEveryPair(t *testing.T) {
	solvers := []string{"naive", "greedy", "lookahead", "greedy"}
	const flags = " --games 300 --seed 1000000" + clitest.Tight
	r := compared(t, strings.Join(solvers, " ")+flags)
	if len(r.Ranking) != 4 || r.Ranking[0].Solver != "lookahead" || r.Ranking[3].Solver != "naive" || len(r.AllPairs) != 6 {
		t.Fatalf("got %+v and %d pairs", r.Ranking, len(r.AllPairs))
	}
	for _, p := range r.AllPairs {
		alone := compared(t, solvers[p.RunA]+" "+solvers[p.RunB]+flags).Pairs[0]
		if p.A != alone.A || p.B != alone.B || p.OnlyA != alone.OnlyA || p.CI95 != alone.CI95 || p.PValue != alone.PValue || p.Holm < p.PValue {
			t.Errorf("among all: %+v\nalone: %+v", p, alone)
		}
		if isShown := p.RunA == 0 || p.RunA == 1; isShown && !reflect.DeepEqual(p.Examples, alone.Examples) {
			t.Errorf("among all: %+v\nalone: %+v", p.Examples, alone.Examples)
		}
	}
	output := clitest.Output(t, "compare "+strings.Join(solvers, " ")+flags)
	clitest.WantPhrases(t, output, "C over B", "B over D", "undecided: the same moves", "D wins more", "all 6 pairs")
	if lines := strings.Count(output, "\n"); lines > 20 || strings.Index(output, "C lookahead") > strings.Index(output, "A naive") {
		t.Errorf("want a short report, best first:\n%s", output)
	}
}

func TestSPRTExitCodes(t *testing.T) {
	for _, c := range []struct {
		args     string
		code     int
		decision results.Decision
		verdict  results.Verdict
		words    string
	}{
		{"naive greedy --sprt 0,5", 0, results.Passed, results.BetterB, "pass: greedy (B)"},
		{"greedy naive --sprt -5,0", 3, results.Failed, results.BetterA, "fail: naive (B)"},
		{"greedy greedy --sprt 0,2", 3, results.Failed, results.Undecided, "fail: greedy (B)"},
		{"greedy greedy --sprt -2,0", 0, results.Passed, results.Undecided, "pass: greedy (B)"},
		{"naive greedy --sprt 0,5 --no-guess --first-click safe", 0, results.Passed, results.BetterB, "on plain results"},
		{"greedy greedy --sprt 0,0.1 --games 50", 4, results.Inconclusive, results.Undecided, "undecided after 50 games"},
	} {
		line := "compare " + c.args + clitest.Tight
		one := clitest.Decode[comparereport.Report](t, clitest.Try(t, "", line+" --json --workers 1"), c.code)
		if one.SPRT.Decision != c.decision || one.Pairs[0].Verdict != c.verdict || one.Games > 2000 {
			t.Errorf("%s: %+v and %q after %d games", c.args, one.SPRT, one.Pairs[0].Verdict, one.Games)
		}
		many := clitest.Decode[comparereport.Report](t, clitest.Try(t, "", line+" --json --workers 7"), c.code)
		if many.Games != one.Games || *many.SPRT != *one.SPRT || !reflect.DeepEqual(many.Pairs, one.Pairs) {
			t.Errorf("%s: one worker gives %+v, and seven %+v", c.args, one, many)
		}
		clitest.WantPhrases(t, clitest.Try(t, "", line).Stdout, c.words)
	}
}

func TestParseSPRT(t *testing.T) {
	for text, want := range map[string]results.SPRT{
		"0,0.2": {High: 0.002}, "-0.07, +.5": {Low: -0.0007, High: 0.005}, "[0%,1%]": {High: 0.01}, "−1,0": {Low: -0.01},
	} {
		if got, err := parseSPRT(text); err != nil || *got != want {
			t.Errorf("parseSPRT(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "1", "0,0,2", "1,1", "2,1", "0,100", "nan,1", "0,nan", "0,inf", "0,1e-15"} {
		if got, err := parseSPRT(text); err == nil {
			t.Errorf("parseSPRT(%q) = %v", text, got)
		}
	}
}

func TestCompareRefusesBadUsage(t *testing.T) {
	for args, message := range map[string]string{
		"greedy":                        "needs two",
		"greedy gredy":                  "greedy",
		"- -":                           "only one run file",
		"naive greedy naive --sprt 0,1": "one solver against one other",
		"naive greedy --sprt 1,0":       "low bound",
		"naive greedy --html - --json":  "standard output",
		strings.Repeat("naive ", 257):   "up to 256",
		"naive greedy --label a":        "one --label for each",
	} {
		clitest.WantRefusal(t, "compare "+args, cli.ExitUsage, message)
	}
}

func TestInterruptedCompareReportsItsGames(t *testing.T) {
	t.Chdir(t.TempDir())
	end := clitest.CutShort(t, "compare naive greedy --games 1e12 --json --html page.html"+clitest.Tight)
	r := clitest.Decode[comparereport.Report](t, end, cli.ExitInterrupted)
	if !r.Interrupted || r.Games == 0 || r.Runs[0].Games != r.Games || r.Runs[1].Games != r.Games {
		t.Errorf("got %+v", r)
	}
	page, _ := os.ReadFile("page.html")
	clitest.WantPhrases(t, string(page), "interrupted after")
}
