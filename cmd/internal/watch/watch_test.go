package watch

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/deal"
	"github.com/sapper/sapper/cmd/internal/export"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/cmd/internal/review"
	"github.com/sapper/sapper/cmd/internal/run"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

func init() {
	clitest.Use(run.Command(), deal.Command(), export.Command(), review.Command(), Command())
}

func watchedGame(t *testing.T, args string) (w clitest.Watched) {
	t.Helper()
	if err := json.Unmarshal([]byte(clitest.Output(t, "watch --json "+args)), &w); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestWatchShowsTheGamesOfARun(t *testing.T) {
	const games = 12
	for _, flags := range []string{"--solver naive", "--solver greedy --first-click none", "--first-click opening", "--first-click xp --start 3,3"} {
		flags += " --board 8x8x12 --seed 5"
		wins := 0.0
		for index := range games {
			w := watchedGame(t, fmt.Sprintf("%s --game %d", flags, index))
			checkWatchedGame(t, w)
			if w.Won {
				wins++
			}
			if want := clitest.Object(t, fmt.Sprintf("%s --games %d", flags, index+1))["wins"]; wins != want {
				t.Fatalf("%s: up to game %d, watch shows %v wins and run counts %v", flags, index, wins, want)
			}
		}
	}
}

// checkWatchedGame plays the moves on the mines.
func checkWatchedGame(t *testing.T, w clitest.Watched) {
	t.Helper()
	rows := slices.Repeat([]byte("........ "), 8)
	for _, mine := range w.Mines {
		rows[9*mine[1]+mine[0]] = '*'
	}
	game := replaytest.Load(t, string(rows))
	for i, m := range w.Moves {
		game.Reveal(engine.Cell{X: m.X, Y: m.Y})
		fits := map[string]bool{"first": i == 0, "certain": i > 0 && m.Safety == 1, "guess": i > 0 && m.Safety < 1}
		if !fits[m.Kind] || m.Reason == "" || len(game.Moves()) != i+1 || game.State() == engine.Lost && m.Safety == 1 {
			t.Errorf("game %d: move %d is %+v", w.Game, i, m)
		}
	}
	if game.State().String() != w.Result || w.Won != (w.Result == "won") || w.Board != "8x8x12" {
		t.Errorf("the moves end %v in %+v", game.State(), w)
	}
}

func TestWatchFindsTheFirstGameThatSuits(t *testing.T) {
	const flags = "--board 8x8x12 --solver greedy --against naive"
	for find, suits := range map[string]func(clitest.Watched) bool{
		"won":   func(w clitest.Watched) bool { return w.Won },
		"lost":  func(w clitest.Watched) bool { return !w.Won },
		"split": func(w clitest.Watched) bool { return w.Won != w.Against.Won },
	} {
		var want clitest.Watched
		for index := 3; want.Moves == nil || !suits(want); index++ {
			want = watchedGame(t, fmt.Sprintf("%s --game %d", flags, index))
		}
		got := watchedGame(t, flags+" --game 3 --find "+find)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("--find %s shows game %d, want %d", find, got.Game, want.Game)
		}
		if find == "split" && len(got.Parting) != 2 {
			t.Errorf("a split game parts at %v", got.Parting)
		}
	}
	clitest.WantRefusal(t, "watch --board 5x5x0 --find lost --games 20", cli.ExitFailure, "no game from 0 to 19 is lost")
	clitest.WantRefusal(t, "watch --board 8x8x12 --find blunder --games 20", cli.ExitFailure, "no game from 0 to 19 has a blunder")

	const naive = "watch --board 6x6x4 --solver naive --json"
	first := 0
	for !strings.Contains(clitest.Output(t, fmt.Sprint(naive, " --game ", first)), `"blunder":true`) {
		first++
	}
	if got := watchedGame(t, "--board 6x6x4 --solver naive --find blunder"); got.Game != first {
		t.Errorf("--find blunder shows game %d, want %d", got.Game, first)
	}
}

func TestWatchReadsEveryKindOfFile(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.SaveClicks(t, "blunder.rawvf", notation.RAWVF, "0,0 3,0")
	clitest.SaveClicks(t, "begun.json", notation.Save, "0,0 F4,1 4,0")
	clitest.SaveClicks(t, "board.mbf", notation.MBF, "")
	for args, want := range map[string]string{
		"blunder.rawvf":                         "human: first guess",
		"begun.json --solver greedy":            "human, then greedy from move 3: first certain certain guess",
		"board.mbf --solver greedy --start 0,1": "greedy: first certain certain guess",
	} {
		if w := watchedGame(t, args); w.Solver+": "+w.Kinds() != want {
			t.Errorf("%s: got %s: %s, want %s", args, w.Solver, w.Kinds(), want)
		}
	}
	if w := watchedGame(t, "blunder.rawvf --against greedy"); w.Against.Kinds() != "first certain certain guess" || !slices.Equal(w.Parting, []int{1, 1}) {
		t.Errorf("against a person: got %s, parting at %v", w.Against.Kinds(), w.Parting)
	}
	if err := os.WriteFile("list.txt", []byte(clitest.Output(t, "deal --board 8x8x12 --start 2,2 --games 3")), 0o666); err != nil {
		t.Fatal(err)
	}
	dealt := watchedGame(t, "--board 8x8x12 --start 2,2 --game 2")
	for _, args := range []string{"list.txt --game 2", "--boards list.txt --game 2"} {
		if w := watchedGame(t, args); !reflect.DeepEqual(w.Moves, dealt.Moves) {
			t.Errorf("%s is not the game that was dealt", args)
		}
	}
	clitest.WantRefusal(t, "watch list.txt --game 3", cli.ExitUsage, "list.txt has 3 games")
	clitest.WantRefusal(t, "watch blunder.rawvf --start 1,1", cli.ExitUsage, "its own first click")
	if end := clitest.Try(t, "3x3x1\n1HH\nHHH\nHHH\n", "watch -"); end.Code != cli.ExitFailure || !strings.Contains(end.Stderr, "solve analyze") {
		t.Errorf("a position: got %+v", end)
	}
}

func TestWatchInAPipeIsPlainText(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.SaveClicks(t, "a\x1b[2J.rawvf", notation.RAWVF, replaytest.TossLost)
	text := clitest.Output(t, "watch a\x1b[2J.rawvf")
	for _, want := range []string{"human: a�[2J.rawvf, 5x2x1", "   4  3,0   guess     50.0%  ", "\n0 . . 1 X 1\n1 . . 1 # 1\n", "The guess was forced"} {
		if !strings.Contains(text, want) {
			t.Errorf("the replay lacks %q:\n%s", want, text)
		}
	}
}

func TestWatchWritesFilesWholeOrNotAtAll(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = "watch --difficulty beginner --html r.html --svg r.svg"
	clitest.Output(t, line)
	clitest.WantRefusal(t, line+" --game 1", cli.ExitFailure, "already exists")
	clitest.WantRefusal(t, "watch --board 300x300x10 --html big.html", cli.ExitUsage, "up to 40,000 cells")
	clitest.WantRefusal(t, "watch --html other.html --svg missing/r.svg", cli.ExitFailure, "missing/r.svg")
	for _, kind := range []string{"html", "svg"} {
		file, err := os.ReadFile("r." + kind)
		if err != nil || string(file) != clitest.Output(t, "watch --difficulty beginner --"+kind+" -") {
			t.Errorf("r.%s is not what standard output gets (error: %v)", kind, err)
		}
	}
	if names, _ := filepath.Glob("*"); !slices.Equal(names, []string{"r.html", "r.svg"}) {
		t.Errorf("the folder holds %q", names)
	}
}

func TestWatchBadUsage(t *testing.T) {
	for args, message := range map[string]string{
		"a b":                "one file",
		"--plain --json":     "only one of",
		"--html x --svg ./x": "the same file",
		"--find split":       "--against",
		"--find lsot":        "did you mean lost?",
		"--games 5":          "write --game",
		"--against gredy":    "greedy",
		"file --seed 2":      "--seed has no use with a file",
		"file --find won":    "--boards FILE",
	} {
		clitest.WantRefusal(t, "watch "+args, cli.ExitUsage, message)
	}
}

func TestAFinishedSavedGameIsSetAgainstTheSolver(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.SaveClicks(t, "lost.json", notation.Save, "0,0 3,0")
	w := watchedGame(t, "lost.json --against greedy")
	if w.Kinds() != "first guess" || w.Against.Solver != "greedy" || w.Against.Kinds() != "first certain certain guess" {
		t.Errorf("got %+v against %+v", w, w.Against)
	}
}

func TestBoardsPlaysOnFromAPositionAsWatchDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	// The usual first click is on a mine, so a solver that started afresh would lose at once.
	if err := os.WriteFile("begun.mine", []byte("5x3x2\nmHH10\nHHm10\nHHH10\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	direct, listed := watchedGame(t, "begun.mine"), watchedGame(t, "--boards begun.mine --against greedy")
	if !reflect.DeepEqual(direct.Moves, listed.Moves) || !slices.Equal(direct.Open, listed.Open) || listed.Against.Moves[0].Kind != "certain" {
		t.Errorf("got %+v from the list, and %+v from the file", listed, direct)
	}
	run, guesses := clitest.Object(t, "--boards begun.mine"), strings.Count(direct.Kinds(), "guess")
	if run["wins"] != 1.0 || !direct.Won || run["guesses_per_game"] != float64(guesses) {
		t.Errorf("the run is %v, and the replay %+v", run, direct)
	}
	clitest.WantRefusal(t, "--boards begun.mine --start 1,1", cli.ExitUsage, "has begun")
}

func TestAFileOfSeveralGamesNeedsAChoice(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("two.list", []byte("3x3x1 0,0 000000001\n4x3x1 0,0 000000000001\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	clitest.WantRefusal(t, "watch two.list", cli.ExitUsage, "choose one with --game")
	if w := watchedGame(t, "two.list --game 1"); w.Board != "4x3x1" {
		t.Errorf("game 1 is on the board %s", w.Board)
	}
}
