package review

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine/notation"
)

func init() { clitest.Use(Command()) }

type reviewed struct {
	Games   []clitest.Watched
	Errors  []struct{ File, Error string }
	Summary struct{ Games, Wins, Blunders int }
}

func reviewedGames(t *testing.T, files string) (r reviewed, code int) {
	t.Helper()
	end := clitest.Try(t, "", "review --json --solver greedy "+files)
	if err := json.Unmarshal([]byte(end.Stdout), &r); err != nil {
		t.Fatalf("%v: %+v", err, end)
	}
	return r, end.Code
}

func TestReviewCallsANeedlessGuessABlunder(t *testing.T) {
	t.Chdir(t.TempDir())
	game := replaytest.Click(t, replaytest.Pattern, "0,0 2,1")
	var saved bytes.Buffer
	if _, err := notation.Write(&saved, &notation.Document{Game: game}, notation.Save); err != nil {
		t.Fatal(err)
	}
	writeFile(t, "lost.json", saved.String())
	writeFile(t, "again.json", saved.String())
	if r, _ := reviewedGames(t, "lost.json again.json"); r.Summary.Blunders != 2 || r.Games[0].Kinds() != "first blunder" {
		t.Errorf("got %+v", r)
	}
	if end := clitest.Try(t, "", "review lost.json again.json"); !strings.Contains(end.Stdout, "2 lost (2 to ") {
		t.Errorf("got %s", end.Stdout)
	}
}

func TestReviewGivesTheTimeAsTheReplayStatesIt(t *testing.T) {
	const file = "Width: 3\nHeight: 3\nMines: 1\nBoard:\n*00\n000\n000\nEvents:\n" +
		"0 lc (24 24)\n0 lr (24 24)\n3.796 lc (8 8)\n3.796 lr (8 8)\n"
	game := clitest.Decode[struct {
		Games []struct{ Seconds json.Number }
	}](t, clitest.Try(t, file, "review - --json"), 0).Games[0]
	if game.Seconds != "3.796" {
		t.Errorf("the game took %s seconds, want 3.796", game.Seconds)
	}
}

func TestReviewGradesEachClickAndPassesOverABadFile(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.SaveClicks(t, "won.rawvf", notation.RAWVF, replaytest.TossWon)
	clitest.SaveClicks(t, "lost.json", notation.Save, "0,0 3,0")
	clitest.SaveClicks(t, "board.mbf", notation.MBF, "")
	const files = "won.rawvf missing.avf board.mbf lost.json"

	r, code := reviewedGames(t, files)
	if code != cli.ExitFailure || len(r.Games) != 2 || len(r.Errors) != 2 || r.Summary.Wins != 1 || r.Summary.Blunders != 0 {
		t.Fatalf("exit %d with %+v", code, r)
	}
	for i, want := range []string{
		"won.rawvf 5x2x1 true 4 0.50 first certain certain guess, 0.5 beside 0.5",
		"lost.json 5x2x1 false 4 -0.50 first guess, 0.5 beside 1", // a forced 50/50 taken early
	} {
		g := r.Games[i]
		last := g.Moves[len(g.Moves)-1]
		if got := fmt.Sprintf("%s %s %v %d %.2f %s, %v beside %v", g.File, g.Board, g.Won, g.BBBV, g.Luck, g.Kinds(), last.Safety, last.Best.Safety); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	end := clitest.Try(t, "", "review "+files)
	for _, want := range []string{"5x2x1, 3BV 4, won", "2-3", "hit a mine", "2 games: 1 won, 1 lost (0 to a blunder); 2 files could not be read"} {
		if !strings.Contains(end.Stdout, want) {
			t.Errorf("the report lacks %q:\n%s", want, end.Stdout)
		}
	}
	if strings.Contains(end.Stdout, " \n") || !strings.Contains(end.Stderr, "missing.avf") || !strings.Contains(end.Stderr, "board.mbf: it has no clicks") {
		t.Errorf("got %+v", end)
	}
}

func TestReviewBadUsage(t *testing.T) {
	clitest.WantRefusal(t, "review", cli.ExitUsage, "needs a replay")
	clitest.WantRefusal(t, "review --solver exec:bot a.avf", cli.ExitUsage, "built-in solver")
}

func TestReviewPublicReplays(t *testing.T) {
	const folder = "../../../../shared/data/"
	table, err := os.ReadFile(folder + "expected-replays.tsv")
	if err != nil {
		t.Skipf("the public test files are not beside the checkout: %v", err)
	}
	for line := range strings.Lines(string(table)) {
		row := strings.Split(line, "\t")
		if !strings.HasPrefix(line, "replays/") {
			continue
		}
		r, code := reviewedGames(t, folder+row[0])
		if code != 0 || len(r.Games) != 1 {
			t.Errorf("%s: exit %d: %+v", row[0], code, r.Errors)
			continue
		}
		g := r.Games[0]
		got := fmt.Sprintf("%s %d %s %d,%d", g.Board, g.BBBV, g.Result, g.Moves[0].X, g.Moves[0].Y)
		if want := strings.Join([]string{strings.Join(row[1:4], "x"), row[4], row[6], row[7]}, " "); got != want {
			t.Errorf("%s: got %s, want %s", row[0], got, want)
		}
		if last := g.Moves[len(g.Moves)-1]; !g.Won && last.Safety == 1 {
			t.Errorf("%s is lost on a move that was called safe", row[0])
		}
	}
}
