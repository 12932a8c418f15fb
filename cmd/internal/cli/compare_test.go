package cli

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/results"
)

// tight is a board on which games are quick, and solvers often differ.
const tight = " --board 8x8x14"

// decodeEnding returns the JSON that a command line printed, once it has checked the exit code.
func decodeEnding[T any](t *testing.T, end ending, code int) (report T) {
	t.Helper()
	if err := json.Unmarshal([]byte(end.stdout), &report); err != nil || end.code != code {
		t.Fatalf("got %+v (%v), want JSON and exit %d", end, err, code)
	}
	return report
}

func compared(t *testing.T, args string) compareReport {
	t.Helper()
	return decodeEnding[compareReport](t, tryLine(t, "", "compare --json "+args), 0)
}

func summaryOf(t *testing.T, args string) results.Summary {
	t.Helper()
	return decodeEnding[results.Summary](t, tryLine(t, "", "run --json "+args), 0)
}

// untimed clears what differs between two runs of the same games.
func untimed(s results.Summary) results.Summary {
	s.Seconds, s.CPUSeconds, s.GamesPerSecond, s.SecondsPerGame, s.Slowest = 0, 0, 0, 0, results.SlowGame{}
	return s
}

func wantPhrases(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

// cutShort runs a long command line, and presses Ctrl-C ever later until it has something to report.
func cutShort(t *testing.T, line string) (end ending) {
	for wait := 50 * time.Millisecond; end.stdout == "" && wait < time.Minute; wait *= 2 {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(wait, cancel)
		var stdout, stderr strings.Builder
		code := Run(ctx, strings.Fields(line), nil, &stdout, &stderr)
		end = ending{code, stdout.String(), stderr.String()}
	}
	return end
}

func TestCompareNamesTheWinner(t *testing.T) {
	r := compared(t, "naive greedy --games 500"+tight)
	for i, name := range []string{"naive", "greedy"} {
		if alone := summaryOf(t, "--games 500 --solver "+name+tight); !reflect.DeepEqual(untimed(r.Runs[i].Summary), untimed(alone)) {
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
	swapped := compared(t, "greedy naive --games 500"+tight).Pairs[0]
	if swapped.Verdict != results.BetterA || swapped.Difference != -p.Difference || swapped.PValue != p.PValue {
		t.Errorf("one way: %+v\nthe other: %+v", p, swapped)
	}
	wantPhrases(t, outputOf(t, "compare naive greedy --games 500"+tight),
		"8x8x14, first click safe, seed 1, 500 games", "Time a game", "McNemar p", "Luck-adjusted", "greedy (B) wins more")
}

func TestCompareKeepsItsJSONKeys(t *testing.T) {
	report := objectOf(t, "compare naive greedy --games 100"+tight)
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
	p := compared(t, "greedy GREEDY --games 200"+tight).Pairs[0]
	if p.Verdict != results.Undecided || p.Adjusted.Verdict != results.Undecided || p.PValue != 1 || p.DifferentGames != 0 {
		t.Errorf("got %+v", p)
	}
	wantPhrases(t, outputOf(t, "compare greedy greedy --games 200"+tight), "undecided: they made the same moves")
	// No split of five games is significant.
	wantPhrases(t, outputOf(t, "compare naive greedy --games 5"+tight), "undecided: about", "would settle")
}

func TestCompareAdjustsOnlyUniformDeals(t *testing.T) {
	t.Chdir(t.TempDir())
	outputOf(t, "deal --games 30 --out list.txt"+tight)
	for _, boards := range []string{"--first-click xp --games 30" + tight, "--boards list.txt"} {
		if r := compared(t, "naive greedy "+boards); r.Games != 30 || r.Pairs[0].Adjusted != nil {
			t.Errorf("%s gives %+v", boards, r)
		}
		outputOf(t, "compare naive greedy --html - "+boards)
	}
}

func TestCompareAllowsForManyTests(t *testing.T) {
	r := compared(t, "greedy naive greedy --games 100"+tight)
	if len(r.Pairs) != 2 || r.Pairs[1].A != "greedy" || r.Pairs[0].Holm != 2*r.Pairs[0].PValue || r.Pairs[1].Holm != 1 {
		t.Errorf("got %+v", r.Pairs)
	}
	wantPhrases(t, outputOf(t, "compare greedy naive greedy --games 100"+tight), "greedy (C) against greedy (A)", "Holm")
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
		{"naive greedy --sprt 0,5 --first-click xp", 0, results.Passed, results.BetterB, "on plain results"},
		{"greedy greedy --sprt 0,0.1 --games 50", 4, results.Inconclusive, results.Undecided, "undecided after 50 games"},
	} {
		line := "compare " + c.args + tight
		one := decodeEnding[compareReport](t, tryLine(t, "", line+" --json --workers 1"), c.code)
		if one.SPRT.Decision != c.decision || one.Pairs[0].Verdict != c.verdict || one.Games > 2000 {
			t.Errorf("%s: %+v and %q after %d games", c.args, one.SPRT, one.Pairs[0].Verdict, one.Games)
		}
		many := decodeEnding[compareReport](t, tryLine(t, "", line+" --json --workers 7"), c.code)
		if many.Games != one.Games || *many.SPRT != *one.SPRT || !reflect.DeepEqual(many.Pairs, one.Pairs) {
			t.Errorf("%s: one worker gives %+v, and seven %+v", c.args, one, many)
		}
		wantPhrases(t, tryLine(t, "", line).stdout, c.words)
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
		strings.Repeat("naive ", 27):    "up to 26",
	} {
		wantRefusal(t, "compare "+args, exitUsage, message)
	}
}

func TestInterruptedCompareReportsItsGames(t *testing.T) {
	t.Chdir(t.TempDir())
	end := cutShort(t, "compare naive greedy --games 1e12 --json --html page.html"+tight)
	r := decodeEnding[compareReport](t, end, exitInterrupted)
	if !r.Interrupted || r.Games == 0 || r.Runs[0].Games != r.Games || r.Runs[1].Games != r.Games {
		t.Errorf("got %+v", r)
	}
	page, _ := os.ReadFile("page.html")
	wantPhrases(t, string(page), "interrupted after")
}
