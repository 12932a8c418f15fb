package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine/notation"
)

type reviewed struct {
	Games   []watched
	Errors  []struct{ File, Error string }
	Summary struct{ Games, Wins, Blunders int }
}

func reviewedGames(t *testing.T, files string) (r reviewed, code int) {
	t.Helper()
	end := tryLine(t, "", "review --json --solver greedy "+files)
	if err := json.Unmarshal([]byte(end.stdout), &r); err != nil {
		t.Fatalf("%v: %+v", err, end)
	}
	return r, end.code
}

func TestReviewGradesEachClickAndPassesOverABadFile(t *testing.T) {
	t.Chdir(t.TempDir())
	saveClicks(t, "won.rawvf", notation.RAWVF, replaytest.TossWon)
	saveClicks(t, "lost.json", notation.Save, "0,0 3,0")
	saveClicks(t, "board.mbf", notation.MBF, "")
	const files = "won.rawvf missing.avf board.mbf lost.json"

	r, code := reviewedGames(t, files)
	if code != exitFailure || len(r.Games) != 2 || len(r.Errors) != 2 || r.Summary.Wins != 1 || r.Summary.Blunders != 1 {
		t.Fatalf("exit %d with %+v", code, r)
	}
	for i, want := range []string{
		"won.rawvf 5x2x1 true 4 0.50 first certain certain guess, 0.5 beside 0.5",
		"lost.json 5x2x1 false 4 -0.50 first blunder, 0.5 beside 1",
	} {
		g := r.Games[i]
		last := g.Moves[len(g.Moves)-1]
		if got := fmt.Sprintf("%s %s %v %d %.2f %s, %v beside %v", g.File, g.Board, g.Won, g.BBBV, g.Luck, g.kinds(), last.Safety, last.Best.Safety); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	end := tryLine(t, "", "review "+files)
	for _, want := range []string{"5x2x1, 3BV 4, won", "2-3", "hit a mine", "2 games: 1 won, 1 lost (1 to a blunder); 2 files could not be read"} {
		if !strings.Contains(end.stdout, want) {
			t.Errorf("the report lacks %q:\n%s", want, end.stdout)
		}
	}
	if strings.Contains(end.stdout, " \n") || !strings.Contains(end.stderr, "missing.avf") || !strings.Contains(end.stderr, "board.mbf: it has no clicks") {
		t.Errorf("got %+v", end)
	}
}

func TestReviewBadUsage(t *testing.T) {
	wantRefusal(t, "review", exitUsage, "needs a replay")
	wantRefusal(t, "review --solver exec:bot a.avf", exitUsage, "built-in solver")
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
