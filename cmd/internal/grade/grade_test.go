package grade

import (
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/analyze"
	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/positions"
)

func init() { clitest.Use(Command(), positions.Command(), analyze.Command()) }

func TestGradeLeadsToTheWorstPositions(t *testing.T) {
	t.Run("safe", func(t *testing.T) { gradeAndFollow(t, clitest.Tight) })
	t.Run("xp", func(t *testing.T) { gradeAndFollow(t, " --board 4x4x5 --first-click xp --start 3,3") })
}

func gradeAndFollow(t *testing.T, boards string) {
	t.Chdir(t.TempDir())
	clitest.Output(t, "positions --solved --layouts 200 --games 80 --out solved.jsonl"+boards)
	file, _ := os.ReadFile("solved.jsonl")
	r := clitest.Decode[report](t, clitest.Try(t, string(file), "grade - --solver greedy --json"), 0)
	if r.Positions != strings.Count(string(file), "\n") || len(r.Worst) != 3 || r.Optimal <= 0 || r.Optimal >= 1 {
		t.Fatalf("got %+v", r)
	}
	for _, move := range r.Worst {
		line := strings.ReplaceAll(strings.TrimPrefix(move.Command, "solve "), "'", "")
		best := clitest.Object(t, line)["best"].(map[string]any)
		if gap := best["win_probability"].(float64) - move.BestWinChance; gap*gap > 1e-24 {
			t.Errorf("%s shows %v, but the grade has %+v", move.Command, best, move.Move)
		}
	}
	object := clitest.Object(t, "grade solved.jsonl")
	for key := range strings.FieldsSeq("positions optimal mean_loss ci95 worst") {
		if object[key] == nil {
			t.Errorf("%s is missing from %v", key, object)
		}
	}
	clitest.WantPhrases(t, clitest.Output(t, "grade solved.jsonl --solver greedy --label v1"), "v1 (greedy)", "Mean loss", r.Worst[0].Command)
}

func TestRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Output(t, "positions --games 5 --out guesses.jsonl"+clitest.Tight)
	os.WriteFile("text", []byte("\n9x9x10\n"), 0o666)
	clitest.WantRefusal(t, "grade guesses.jsonl", cli.ExitFailure, "positions --solved")
	clitest.WantRefusal(t, "grade text", cli.ExitFailure, "text: line 2: it is not one whole JSON object")
	clitest.WantRefusal(t, "grade", cli.ExitUsage, "one file")
	clitest.WantRefusal(t, "positions --layouts 5", cli.ExitUsage, "without --solved")
}

func TestInterruptedPositionsKeepsWholeLines(t *testing.T) {
	end := clitest.CutShort(t, "positions --games 1e12"+clitest.Tight)
	if end.Code != cli.ExitInterrupted || !strings.HasSuffix(end.Stdout, "]]}\n") {
		t.Errorf("it ends with %d and %q", end.Code, end.Stderr)
	}
}
