package analyze

import (
	"reflect"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
)

const (
	smallRows = `"001HHH","222HHH","HH32HH","HHHHHH","HHHHHH"`
	smallLine = `{"board":"6x5x7","rows":[` + smallRows + "]}\n"
)

type weighedJSON struct {
	X, Y           int
	WinProbability *float64 `json:"win_probability"`
	WinEstimate    *struct {
		WinRate  float64 `json:"win_rate"`
		CI95     [2]float64
		Rollouts int
	} `json:"win_estimate"`
}

type rolledOut struct {
	Best              weighedJSON
	Candidates, Asked []weighedJSON
}

func rollOut(t *testing.T, args string) rolledOut {
	t.Helper()
	return clitest.Decode[rolledOut](t, clitest.Try(t, smallLine, "analyze - "+args), 0)
}

func TestRolloutsEstimateWhatIsNotKnownExactly(t *testing.T) {
	const args = "--json --rollouts 200 --why 5,4 --why 0,0 --solver "
	estimated, exact := rollOut(t, args+"greedy"), rollOut(t, args+"lookahead")
	if len(estimated.Asked) != 1 || estimated.Asked[0].X != 5 || len(estimated.Candidates) != 6 {
		t.Fatalf("got %+v", estimated)
	}
	for _, move := range append(estimated.Candidates, estimated.Best, estimated.Asked[0]) {
		if e := move.WinEstimate; move.WinProbability != nil || e.Rollouts != 200 || !(e.CI95[0] < e.WinRate && e.WinRate < e.CI95[1]) {
			t.Errorf("%d,%d has the exact chance %v, and the estimate %+v", move.X, move.Y, move.WinProbability, e)
		}
	}
	for _, move := range append(exact.Candidates, exact.Best, exact.Asked[0]) {
		if e, want := move.WinEstimate, *move.WinProbability; e.Rollouts != 0 || e.WinRate != want || e.CI95 != [2]float64{want, want} {
			t.Errorf("%d,%d wins %v, but has the estimate %+v", move.X, move.Y, want, e)
		}
	}
	if plain := rollOut(t, "--json --solver greedy"); plain.Best.WinEstimate != nil {
		t.Errorf("without rollouts, there is the estimate %+v", plain.Best.WinEstimate)
	}
	text := strings.Join(strings.Fields(clitest.Try(t, smallLine, "analyze - --rollouts 200 --why 5,4 --solver greedy").Stdout), " ")
	clitest.WantPhrases(t, text, "Chance of winning: about ", "Wins with ± are estimates from 200 rollouts", "of the layouts. Opening it wins about ")
}

func TestRolloutsAreTheSameHoweverTheyAreAskedFor(t *testing.T) {
	const args = "--solver greedy --rollouts 200 "
	want := rollOut(t, args+"--json --workers 1")
	for _, other := range []string{"--json --workers 3", "--lines"} {
		if got := rollOut(t, args+other); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, want %+v", other, got.Best.WinEstimate, want.Best.WinEstimate)
		}
	}
}

func TestRolloutsSayWhenTheyCannotBePlayed(t *testing.T) {
	clitest.WantRefusal(t, "analyze --rollouts 2M", cli.ExitUsage, "1,000,000")
	clitest.WantRefusal(t, "analyze --rollouts 10 --odds-only", cli.ExitUsage, "no use with --odds-only")
	end := clitest.Try(t, "", "analyze --board 101x100x2000 --solver greedy --rollouts 10")
	clitest.WantPhrases(t, end.Stderr, "warning: No rollouts were played")
}

func TestAFileOfOnePositionLineKeepsItsRule(t *testing.T) {
	const line = `{"board":"4x3x4","rows":["2HHH","HHHH","HHH1"],"first_click":"xp","start":[0,0]}` + "\n"
	alone, _ := analyzed(t, line, "")
	if inBulk := clitest.Decode[map[string]any](t, clitest.Try(t, line, "analyze --lines"), 0); alone["first_click"] != "xp" || !reflect.DeepEqual(alone, inBulk) {
		t.Errorf("alone the line gives %v, and with --lines %v", alone, inBulk)
	}
	clitest.WantPhrases(t, clitest.Try(t, strings.Replace(line, "xp", "vista", 1), "analyze -").Stderr, `"vista" is not a first-click rule`)
}

func TestAPositionLineMayBeNarrow(t *testing.T) {
	for board, rows := range map[string]string{"1x3x1": `["H","1","0"]`, "2x5": `["11","10","10","10","00"], "open_edges": ["left", "top"]`} {
		if got, _ := analyzed(t, `{"board":"`+board+`","rows":`+rows+"}", ""); got["board"] != board {
			t.Errorf("got %v", got)
		}
	}
}

func TestReadAsIsHonouredOrRefused(t *testing.T) {
	clitest.WantRefusal(t, "analyze --lines --read-as dot=hidden", cli.ExitUsage, "--read-as has no use with --lines")
	clitest.WantRefusal(t, "analyze --board 4x4x2 --read-as dot=hidden", cli.ExitUsage, "--read-as needs a file")
	got, _ := analyzed(t, "B1PE\nB12E\nBB1E\n", "--mines 2 --read-as E=hidden,B=0,P=flag")
	if got["board"] != "4x3x2" {
		t.Errorf("the board is %v", got["board"])
	}
}
