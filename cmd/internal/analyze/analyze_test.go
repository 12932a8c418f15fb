package analyze

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/engine"
)

func init() { clitest.Use(Command()) }

func analyzed(t *testing.T, position, args string) (report map[string]any, warnings string) {
	t.Helper()
	end := clitest.Try(t, position, "analyze - --json "+args)
	return clitest.Decode[map[string]any](t, end, 0), end.Stderr
}

func TestAnalyzeKeepsItsJSON(t *testing.T) {
	got, warnings := analyzed(t, "3x2x3\n2H2\nFHF", "--solver lookahead --trust-flags")
	got["warnings"], got["candidates"] = len(got["warnings"].([]any)) > 0, got["candidates"].([]any)[0]
	got["best"].(map[string]any)["reason"] = ""
	for _, key := range []string{"best", "candidates"} {
		delete(got[key].(map[string]any), "y") // either cell of the 50/50 will do
	}
	var want map[string]any
	json.Unmarshal([]byte(`{"board": "3x2x3", "first_click": "none", "solver": "lookahead", "exact": true, "layouts": "2",
		"mine_probability": [[null, 0.5, null], [1, 0.5, 1]], "safe": [], "mines": [],
		"best": {"x": 1, "kind": "guess", "safety": 0.5, "win_probability": 0.5, "optimal": true, "reason": ""},
		"candidates": {"x": 1, "safety": 0.5, "progress": 0.5, "score": null, "win_probability": 0.5, "dead": true},
		"dead": [[1, 0], [1, 1]], "fifty_fifties": [[[1, 0], [1, 1]]], "proofs": [], "warnings": true, "trust_flags": true,
		"rows": ["2H2", "FHF"], "total_known": true, "open_edges": [], "flags": {"wrong": [], "unproved": []}}`), &want)
	if !reflect.DeepEqual(got, want) || !strings.Contains(warnings, "proves every one") {
		t.Errorf("got %v and %q, want %v", got, warnings, want)
	}
}

// report is the part of the JSON that qualifies an answer.
type report struct {
	Rows       []string
	Exact      bool
	TotalKnown bool     `json:"total_known"`
	OpenEdges  []string `json:"open_edges"`
	Safe       []engine.Cell
	Flags      struct{ Wrong, Unproved []engine.Cell }
	Warnings   []struct{ Message string }
}

func TestAnalyzeSaysWhatItsAnswerRestsOn(t *testing.T) {
	const (
		unproved = "3x3x1\n1FH\nHHH\nHHH"
		wrong    = "3x3x3\nHHH\nHFH\n121"
		noTotal  = "HHH\nHHH\n121"
	)
	for _, c := range []struct{ position, args, want, warning string }{
		{unproved, "", "true true [] [2,0 2,1 0,2 1,2 2,2] {[] [1,0]}", "the flag at 1,0: that cell is 66.7% safe"},
		{unproved, "--ignore-flags", "true true [] [2,0 2,1 0,2 1,2 2,2] {[] []}", ""},
		{unproved, "--trust-flags", "true true [] [2,0 0,1 1,1 2,1 0,2 1,2 2,2] {[] [1,0]}", "rests on the flags"},
		{wrong, "", "true true [] [1,1] {[1,1] []}", "flag at 1,1 is wrong"},
		{noTotal, "", "false false [] [1,1] {[] []}", "total is not given"},
		{noTotal, "--mines 2", "true true [] [0,0 1,0 2,0 1,1] {[] []}", ""},
		{noTotal, "--open-edges top", "false false [top] [1,1] {[] []}", "go on at the top"},
		{noTotal, "--open-edges bottom --mines 2", "false false [bottom] [1,1] {[] []}", "go on at the bottom"},
		{noTotal, "--open-edges bottom --mines 2", "false false [bottom] [1,1] {[] []}", "total of 2 is not used"},
		{"3x3x4\n" + noTotal, "--mines 2", "true true [] [0,0 1,0 2,0 1,1] {[] []}", "though the file says 4"},
		{"3x3x3\n" + noTotal + "\n# no-guess", "", "false true [] [1,1] {[] []}", "assume an even deal"},
	} {
		got := clitest.Decode[report](t, clitest.Try(t, c.position, "analyze - --json "+c.args), 0)
		if summary := fmt.Sprint(got.Exact, got.TotalKnown, got.OpenEdges, got.Safe, got.Flags); summary != c.want || len(got.Rows) != 3 {
			t.Errorf("%q %s: got %s, want %s", c.position, c.args, summary, c.want)
		}
		if (len(got.Warnings) == 0) != (c.warning == "") || !strings.Contains(fmt.Sprint(got.Warnings), c.warning) {
			t.Errorf("%q %s: the warnings are %v, want %q", c.position, c.args, got.Warnings, c.warning)
		}
		if page := clitest.Try(t, c.position, "analyze - --html - "+c.args); !strings.Contains(page.Stdout, c.warning) {
			t.Errorf("%q %s: the page does not say %q", c.position, c.args, c.warning)
		}
	}
}

func TestAnalyzePointsAtAConflict(t *testing.T) {
	for position, want := range map[string]string{
		"3x3x3\nHHH\nHHH\n14H": "the 1 at 0,2 and the 4 at 1,2 cannot both be right",
		"3x3x1\nHHH\nHHH\n121": "not with a mine count of 1; a count of 2 would fit",
		"3x3x2\n1FH\nFHH\nHHH": "some flag is wrong",
	} {
		if end := clitest.Try(t, position, "analyze - --json --trust-flags"); end.Code != 1 || end.Stdout != "" || !strings.Contains(end.Stderr, want) {
			t.Errorf("got %+v, want %q", end, want)
		}
	}
}

func TestAnalyzeProtectsTheFirstClickOfAFileOnlyIfAsked(t *testing.T) {
	const untouched = "3x3x3\nHHH\nHHH\nHHH"
	bare, _ := analyzed(t, untouched, "")
	asked, _ := analyzed(t, untouched, "--first-click safe")
	if bare["best"].(map[string]any)["safety"] == 1.0 || !reflect.DeepEqual(asked, clitest.Object(t, "analyze --board 3x3x3")) {
		t.Errorf("got %v, and under the safe rule %v", bare, asked)
	}
}

func TestAnalyzeProtectsNoClickOnABoardWhoseMinesAreLaid(t *testing.T) {
	var undealt engine.Game
	undealt.Deal(engine.Beginner, engine.Opening, 1, 0)
	saved, _ := undealt.Save()
	for file, want := range map[string]string{"3x3x2 0,0 000001010 # first click opening": "none", string(saved): "opening"} {
		if got, _ := analyzed(t, file, "--solver greedy"); got["first_click"] != want {
			t.Errorf("%s is analysed under %v", file, got["first_click"])
		}
	}
}

func TestAnalyzeNeverSeesHiddenMines(t *testing.T) {
	var reports []map[string]any
	for _, far := range []engine.Cell{{X: 3, Y: 3}, {X: 2, Y: 0}} {
		layout, _ := engine.NewLayout(4, 4, []engine.Cell{{X: 1, Y: 1}, far})
		var game engine.Game
		game.Load(layout, engine.Safe)
		game.Reveal(engine.Cell{})
		saved, err := game.Save()
		if err != nil {
			t.Fatal(err)
		}
		report, _ := analyzed(t, string(saved), "")
		reports = append(reports, report)
	}
	if !reflect.DeepEqual(reports[0], reports[1]) || reports[0]["layouts"] != "36" {
		t.Errorf("got %v", reports)
	}
}

func TestAnalyzeWritesAPageOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = "analyze --board 3x3x3 --html page.html"
	clitest.Output(t, line)
	if page, _ := os.ReadFile("page.html"); !strings.Contains(string(page), "mine_probability") {
		t.Errorf("the page holds %.100q", page)
	}
	if end := clitest.Try(t, "", line); end.Code == 0 || !strings.Contains(end.Stderr, "--force") {
		t.Errorf("got %+v", end)
	}
}

func TestAnalyzeRefusesBadUsage(t *testing.T) {
	for args, message := range map[string]string{
		"a b":                             "takes one file",
		"a --board 9x9x10":                "--board has no use with a file",
		"--mines 5":                       "--mines needs a file",
		"--solver exec:bot":               "built-in solver",
		"--solver gredy":                  "greedy",
		"--why 30,0":                      "off the board",
		"--lines --mines 5":               "no use with --lines",
		"--open-edges all":                "needs a file",
		"a --open-edges up":               "not an edge",
		"a --trust-flags --ignore-flags":  "contradict",
		"--why here":                      "not a cell",
		"--effort 17":                     "--effort",
		"--html - --json":                 "both want standard output",
		"--board 3x3x9":                   "too many mines",
		"--board 600x600x9 --html a.html": "too large for a page",
	} {
		clitest.WantRefusal(t, "analyze "+args, cli.ExitUsage, message)
	}
}

func TestAnalyzePrintsWhatTheManualShows(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/analysis.md")
	if err != nil {
		t.Fatal(err)
	}
	_, session, _ := strings.Cut(strings.ReplaceAll(string(manual), "\r", ""), "$ cat position.mine\n")
	session, _, _ = strings.Cut(session, "```")
	position, want, _ := strings.Cut(session, "$ solve analyze position.mine --solver lookahead\n")
	if end := clitest.Try(t, position, "analyze - --solver lookahead"); end.Code != 0 || end.Stdout != want {
		t.Errorf("got\n%s%s", end.Stdout, end.Stderr)
	}
}
