package sweep

import (
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/run"
)

func init() { clitest.Use(run.Command(), Command()) }

func swept(t *testing.T, args string) []sweepPoint {
	t.Helper()
	return clitest.Decode[sweepReport](t, clitest.Try(t, "", "sweep --json "+args), 0).Points
}

func TestSweepByMinesIsARunAtEachCount(t *testing.T) {
	points := swept(t, "--board 8x6x1 --mines 4:12:4 --solver naive --solver greedy --games 50 --seed 3")
	if len(points) != 6 {
		t.Fatalf("got %+v", points)
	}
	for i, p := range points {
		mines := 4 + 4*(i/2)
		alone := clitest.SummaryOf(t, fmt.Sprintf("--board 8x6x%d --solver %s --games 50 --seed 3", mines, []string{"naive", "greedy"}[i%2]))
		if p.Mines != mines || p.Density != float64(mines)/48 || !reflect.DeepEqual(clitest.Untimed(p.Summary), clitest.Untimed(alone)) {
			t.Errorf("in the sweep: %+v\nalone: %+v", p, alone)
		}
	}
}

func TestSweepChoosesMineCounts(t *testing.T) {
	for boards, want := range map[string][]int{
		"--difficulty expert": {12, 24, 36, 48, 60, 72, 84, 96, 99, 108, 120, 132, 144},
		"--board 3x3x8":       {1, 2, 8},
		"--board 3x3x0 --first-click opening --start 1,1": {0},
	} {
		var got []int
		for _, p := range swept(t, "--solver naive --games 1 "+boards) {
			got = append(got, p.Mines)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s sweeps %v, want %v", boards, got, want)
		}
	}
}

func TestSweepByStartPlaysMirrorImagesOnce(t *testing.T) {
	for flags, want := range map[string]int{
		"--board 4x4x3": 3, "--board 5x3x3": 6, "--board 4x4x3 --every-cell": 16, "--board 4x4x3 --first-click xp": 16,
	} {
		points, played := swept(t, "--by start --solver greedy --games 20 "+flags), 0
		for _, p := range points {
			start := p.MirrorOf
			if start == nil {
				start, played = p.Start, played+1
			}
			alone := clitest.SummaryOf(t, "--solver greedy --games 20 --start "+start.String()+" "+strings.TrimSuffix(flags, "--every-cell"))
			if p.Signature != alone.Signature {
				t.Errorf("%s: %v is not the run from %v", flags, p.Start, start)
			}
		}
		if played != want || len(points) < 15 {
			t.Errorf("%s plays %d of %d cells, want %d", flags, played, len(points), want)
		}
	}
}

func TestSweepWritesTheSamePointsInEveryForm(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, args := range []string{"--board 6x5x5 --mines 3,6", "--board 6x5x5 --by first-click", "--board 6x5x5 --first-click xp"} {
		args += " --solver greedy --games 40"
		table := clitest.Output(t, "sweep --force --csv a.csv --svg a.svg "+args)
		text, _ := os.ReadFile("a.csv")
		svg, _ := os.ReadFile("a.svg")
		rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
		points := swept(t, args)
		if err != nil || len(rows) != 1+len(points) || xml.Unmarshal(svg, new(any)) != nil || string(svg) != clitest.Output(t, "sweep --svg - "+args) {
			t.Fatalf("%s: %v in\n%s\n%s", args, err, text, svg)
		}
		for i, p := range points {
			for column, want := range map[string]any{"mines": p.Mines, "wins": p.Wins, "ci95_low": p.CI95[0], "ci95_high": p.CI95[1]} {
				if got := rows[1+i][slices.Index(rows[0], column)]; got != fmt.Sprint(want) {
					t.Errorf("%s: row %d has %s %s, want %v", args, i, column, got, want)
				}
			}
			for _, form := range []string{table, string(svg)} {
				clitest.WantPhrases(t, form, phrase.RateWithin(p.WinRate, p.CI95, p.Games), "greedy on 6x5", "seed 1, 40 games")
			}
		}
	}
	clitest.WantRefusal(t, "sweep --games 1e12 --csv a.csv", cli.ExitFailure, "--force")
}

func TestSweepByBoardIsATableOfRuns(t *testing.T) {
	const args = "--by board --board 6x5x5 --difficulty beginner --board 4x4x3 --board 9x9x10 --first-click opening --first-click xp " +
		"--solver naive --solver greedy --label =a|*b* --label= --games 30 --seed 3 --start 1,1"
	points := swept(t, args)
	markdown := clitest.Output(t, "sweep --markdown - "+args)
	rows, err := csv.NewReader(strings.NewReader(clitest.Output(t, "sweep --csv - "+args))).ReadAll()
	if err != nil || len(points) != 12 || len(rows) != 7 {
		t.Fatalf("got %d points and %q, %v", len(points), rows, err)
	}
	for i, p := range points {
		board, rule := []string{"6x5x5", "9x9x10", "4x4x3"}[i/2%3], []string{"opening", "xp"}[i/6]
		alone := clitest.SummaryOf(t, fmt.Sprintf("--board %s --first-click %s --solver %s --games 30 --seed 3 --start 1,1", board, rule, p.Solver))
		alone.Label = []string{"=a|*b*", ""}[i%2]
		if !reflect.DeepEqual(clitest.Untimed(p.Summary), clitest.Untimed(alone)) {
			t.Errorf("in the sweep: %+v\nalone: %+v", p, alone)
		}
		column := slices.Index(rows[0], []string{"'=a|*b*", "greedy"}[i%2])
		if row := rows[1+i/2]; row[0] != board || row[column] != fmt.Sprint(p.WinRate) {
			t.Errorf("the CSV has %q for %+v", row, p)
		}
	}
	clitest.WantPhrases(t, markdown, `| Board | First click | =a\|\*b\* | greedy |`+"\n|---|---|---|---|\n", "seed 3, 30 games",
		"| beginner 9x9x10 | xp at 1,1 | "+points[8].rate()+" | "+points[9].rate()+" |\n")
	clitest.WantPhrases(t, clitest.Output(t, "sweep "+args), points[11].rate(), "=a|*b* is naive.")
	for by, warns := range map[string]bool{"board": false, "mines": true} {
		if end := clitest.Try(t, "", "sweep --solver naive --games 1 --board 4x4x2 --board 5x5x2 --by "+by); (end.Stderr != "") != warns {
			t.Errorf("by %s, a second board gives %q", by, end.Stderr)
		}
	}
	if standard := swept(t, "--by board --solver naive --games 1"); len(standard) != 3 || standard[2].Board != "30x16x99" {
		t.Errorf("by default it plays %+v", standard)
	}
}

func TestParseMineCounts(t *testing.T) {
	for text, want := range map[string][]int{
		"99": {99}, "1:3": {1, 2, 3}, "10:25:10": {10, 20}, "5, 1-2,2..3": {1, 2, 3, 5}, "0,1k": {0, 1000}, "010": {10},
	} {
		if got, err := parseMineCounts(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("parseMineCounts(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "-1", "3:1", "1:3:0", "1:2:3:4", "1,000", "1.5", "0:10000", "1e18"} {
		if got, err := parseMineCounts(text); err == nil {
			t.Errorf("parseMineCounts(%q) = %v", text, got)
		}
	}
}

func FuzzParseMineCounts(f *testing.F) {
	f.Add("1,5:20:3,7-9")
	f.Fuzz(func(t *testing.T, text string) {
		if counts, err := parseMineCounts(text); err == nil && (len(counts) == 0 || len(counts) > maxSweepPoints || !slices.IsSorted(counts)) {
			t.Errorf("%q gives %v", text, counts)
		}
	})
}

func TestSweepRefusesBadUsage(t *testing.T) {
	for args, message := range map[string]string{
		"--by mnies":                                "did you mean mines?",
		"--mines 400:500:50":                        "30x16x500",
		"--by start --mines 5":                      "--mines has no use",
		"--by start --start 0,0":                    "--start has no use",
		"--every-cell":                              "--every-cell has no use",
		"--by start --solver naive --solver greedy": "one solver at a time",
		"--by start --board 101x100x5":              "too large",
		"--boards list.txt":                         "deals its own",
		"--csv a --svg ./a":                         "name the same file",
		"--by board --mines 5":                      "--mines has no use",
		"--by board --start 12,0":                   "12,0",
		"--label a --label b":                       "one --label for each solver",
		"--markdown - --csv -":                      "cannot share standard output",
		"--csv - --json":                            "standard output",
	} {
		clitest.WantRefusal(t, "sweep "+args, cli.ExitUsage, message)
	}
}

func TestInterruptedSweepKeepsItsWholePoints(t *testing.T) {
	t.Chdir(t.TempDir())
	end := clitest.CutShort(t, "sweep --by start --board 100x100x4000 --solver naive --games 500 --json --force --svg a.svg --markdown a.md")
	for _, name := range []string{"a.svg", "a.md"} {
		written, _ := os.ReadFile(name)
		clitest.WantPhrases(t, string(written), "The sweep was interrupted")
	}
	r := clitest.Decode[sweepReport](t, end, cli.ExitInterrupted)
	if !r.Interrupted || len(r.Points) == 0 || slices.ContainsFunc(r.Points, func(p sweepPoint) bool { return p.Games != 500 }) {
		t.Errorf("got %+v", r)
	}
}

func TestEveryCurveHasAColourOfItsOwn(t *testing.T) {
	chart := clitest.Output(t, "sweep --board 4x4x2 --mines 2,3 --games 5 --svg -"+strings.Repeat(" --solver naive", maxSolvers))
	colours := regexp.MustCompile(`<polyline class="[^"]*"( color="[^"]*")?`).FindAllString(chart, -1)
	if slices.Sort(colours); len(slices.Compact(colours)) != maxSolvers {
		t.Errorf("the curves are %q", colours)
	}
}

func TestTheAxisFitsTheRatesAndStaysWithinAHundredPercent(t *testing.T) {
	for flags, want := range map[string][2]float64{
		"--board 9x9x0 --by start":                {90, 100},
		"--board 9x9x0 --by board":                {90, 100},
		"--board 9x9x1 --mines 0:2":               {90, 100},
		"--board 9x9x1 --mines 30:32":             {0, 10},
		"--board 9x9x60 --board 9x9x0 --by board": {0, 100},
		"--board 9x9x12 --mines 12:13":            {60, 99},
	} {
		chart := clitest.Output(t, "sweep --games 200 --svg - --solver greedy "+flags)
		ticks := regexp.MustCompile(`class="soft (?:mid|end)">(-?[\d.]+)%<`).FindAllStringSubmatch(chart, -1)
		for _, tick := range ticks {
			if rate, _ := strconv.ParseFloat(tick[1], 64); rate < want[0] || rate > want[1] {
				t.Errorf("%s has a tick at %v%%", flags, rate)
			}
		}
		if len(ticks) < 2 {
			t.Errorf("%s has the ticks %q", flags, ticks)
		}
	}
}
