package review

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

const hostileName = `=HYPERLINK("x"),<script>alert(1)</script>`

// Ways to play the board of writeReplay. After the first click its mine is one of 3,0 and 3,1, and 4,0 and 4,1 are safe.
const (
	wins     = "0,0 4,0 4,1 3,1"
	unlucky  = "0,0 4,0 4,1 3,0"
	blunders = "0,0 3,1 3,0"
)

// writeReplay writes a game on a 5x2 board, played on some day of 2024 with a pause after each click.
func writeReplay(t *testing.T, path, clicks string, day int, pause float64) {
	t.Helper()
	date := time.Date(2024, 1, day, 12, 0, 0, 0, time.UTC).Format(time.RFC3339)
	text := fmt.Sprintf("Player: %s\nTimestamp: %s\nWidth: 5\nHeight: 2\nBoard:\n000*0\n00000\nEvents:\n", hostileName, date)
	for i, word := range strings.Fields(clicks) {
		c, _ := engine.ParseCell(word)
		text += fmt.Sprintf("%.2f lc (%d %d)\n%.2[1]f lr (%d %d)\n", float64(i)*pause, 16*c.X, 16*c.Y)
	}
	writeFile(t, path, text)
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func writeFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	writeReplay(t, "games/a.rawvf", wins, 3, 1)
	writeReplay(t, "games/b.rawvf", "0,0 0,0 4,0 4,1 3,1", 1, 0.5)
	writeFile(t, "games/c.avf", "\x34 cut short")
	writeReplay(t, "games/more/d.txt", unlucky, 2, 1)
	writeReplay(t, "games/more/e.rawvf", blunders, 4, 1)
	for _, other := range []string{"games/.DS_Store", "games/.git/HEAD", "games/old.csv"} {
		writeFile(t, other, "no game")
	}
}

func TestAFolderIsSummedUpByBoard(t *testing.T) {
	writeFolder(t)
	end := clitest.Try(t, "", "review games --json")
	r := clitest.Decode[struct {
		Games []struct {
			File, Player string
			Clicks       int
			Fewest       int `json:"fewest_clicks"`
		}
		Errors []failureJSON
		Boards []boardJSON
	}](t, end, cli.ExitFailure)
	if len(r.Games) != 4 || r.Games[1].Clicks != 5 || r.Games[1].Fewest != 4 || r.Games[2].Player != hostileName {
		t.Errorf("the games are %+v", r.Games)
	}
	if len(r.Errors) != 1 || r.Errors[0].File != filepath.Join("games", "c.avf") || !strings.Contains(end.Stderr, "c.avf") {
		t.Errorf("the errors are %+v, and %q", r.Errors, end.Stderr)
	}
	b := r.Boards[0]
	got := fmt.Sprint(b.Board, b.WinRate, b.LostToLuck, b.LostToBlunders, b.Best["seconds"], b.Mean["seconds"], b.Best["ioe"], b.Mean["ioe"])
	if want := "5x2x1 0.5 1 1 2 2.5 1 0.9"; got != want || len(r.Boards) != 1 {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, workers := range []string{"1", "7"} {
		if again := clitest.Try(t, "", "review games --json --workers "+workers); again.Stdout != end.Stdout {
			t.Errorf("%s workers give %s", workers, again.Stdout)
		}
	}

	text := clitest.Try(t, "", "review games").Stdout
	for _, want := range []string{"2024-01-01 to 2024-01-04", "2: 1 to luck (50.0%), 1 to a blunder", "best 2.000 s, mean 2.500 s", "1 file could not"} {
		if !strings.Contains(text, want) || strings.Contains(text, "Best move") {
			t.Errorf("the brief report should have %q:\n%s", want, text)
		}
	}
}

func TestTheTableKeepsANameAsText(t *testing.T) {
	writeFolder(t)
	rows, err := csv.NewReader(strings.NewReader(clitest.Try(t, "", "review games --csv -").Stdout)).ReadAll()
	if err != nil || len(rows) != 5 {
		t.Fatalf("%v: %q", err, rows)
	}
	for column, want := range map[string]string{
		"player": "'" + hostileName, "date": "2024-01-01 12:00:00", "result": "won", "seconds": "2", "bbbv_per_second": "2",
		"clicks": "5", "wasted_clicks": "1", "ioe": "0.8", "path": "", "fewest_clicks": "4", "guesses": "1", "luck": "0.5",
	} {
		if got := rows[2][slices.Index(rows[0], column)]; got != want {
			t.Errorf("%s is %q, want %q", column, got, want)
		}
	}
}

func TestAReviewOverwritesNothing(t *testing.T) {
	writeFolder(t)
	clitest.WantRefusal(t, "review games --force --csv games/b.rawvf", cli.ExitUsage, "would be overwritten")
	clitest.WantRefusal(t, "review games --csv games/old.csv", cli.ExitFailure, "already exists")
	clitest.WantRefusal(t, "review games --json --html -", cli.ExitUsage, "only one of")
	if err := os.Mkdir("empty", 0o700); err != nil {
		t.Fatal(err)
	}
	clitest.WantRefusal(t, "review empty --force --csv games/old.csv", cli.ExitFailure, "holds no replays")
	if old, _ := os.ReadFile("games/old.csv"); string(old) != "no game" {
		t.Errorf("a review of no games left %q", old)
	}
}

func TestTheSeasonPage(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range 60 { // a player who gets quicker, in files that are not in order of time
		clicks := []string{wins, unlucky, wins, blunders, "0,0 0,0 4,0 4,1 3,1"}[i*i/7%5]
		writeReplay(t, fmt.Sprintf("games/%d.rawvf", i), clicks, 1+3*i, 3-float64(i)/30+float64(i%3)/10)
	}
	writeFile(t, "games/<i>.avf", "\x34 cut short")
	tab := pagetest.OpenHTML(t, []byte(clitest.Try(t, "", "review games --html -").Stdout))
	if got := tab.Text("header"); !strings.Contains(got, "60 games by "+hostileName) {
		t.Errorf("the heading is %q", got)
	}
	tab.Click("summary")
	if got := tab.Text("details"); !strings.Contains(got, "<i>.avf") {
		t.Errorf("the bad file is shown as %q", got)
	}
	if charts := tab.Count(".plots.wide svg"); charts != 8 || !strings.Contains(tab.Text(".plots.wide svg"), "2024-0") {
		t.Errorf("there are %d charts, and the first reads %q", charts, tab.Text(".plots.wide svg"))
	}
	// Time falls, so on the screen its line goes down from left to right.
	const line = `[...document.querySelectorAll(".plots.wide svg")[1].querySelector("polyline").points]`
	if !pagetest.Eval[bool](tab, line+`.every((p, i, all) => i == 0 || p.x > all[i-1].x) && `+line+`.at(0).y < `+line+`.at(-1).y`) {
		t.Error("the times are not plotted in order of date")
	}
	tab.Screenshots("season")
}

// BenchmarkSeason reviews a folder of expert games that were played with flags and chords.
func BenchmarkSeason(b *testing.B) {
	b.Chdir(b.TempDir())
	spec, _ := solver.Parse("efficient")
	const games = 100
	for player, index := spec.New(), uint64(0); index < games; index++ {
		var game engine.Game
		var file bytes.Buffer
		if err := errors.Join(game.Deal(engine.Expert, engine.Opening, 1, index), player.Play(game.View())); err != nil {
			b.Fatal(err)
		}
		if _, err := notation.Write(&file, &notation.Document{Game: &game}, notation.Save); err != nil {
			b.Fatal(err)
		}
		writeFile(b, fmt.Sprintf("games/%d.json", index), file.String())
	}
	program := cli.Program{Command()}
	for b.Loop() {
		if code := program.Run(b.Context(), []string{"review", "games"}, nil, io.Discard, os.Stderr); code != 0 {
			b.Fatal("the review failed")
		}
	}
	b.ReportMetric(float64(games*b.N)/b.Elapsed().Seconds(), "games/s")
}

func TestAFileThatIsNamedTwiceCountsOnce(t *testing.T) {
	writeFolder(t)
	absolute, _ := filepath.Abs("games/more/d.txt")
	if err := os.Symlink(absolute, "link"); err != nil {
		t.Skip("links cannot be made here:", err)
	}
	want := clitest.Output(t, "review games/more --json")
	if got := clitest.Output(t, "review games/more games/more/e.rawvf ./games/more/e.rawvf link games/more/ --json"); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
