package clicks

import (
	"bytes"
	"os"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

func init() { clitest.Use(Command()) }

// boards holds a mine ringed by eight numbers, and a board that one opening clears.
const boards = "3x3x1 0,0 000010000\n4x3x1 0,0 000000000001\n"

func TestClicksGivesEveryBoardItsFigures(t *testing.T) {
	r := clitest.Decode[report](t, clitest.Try(t, boards, "clicks - --json"), 0)
	if len(r.Games) != 2 {
		t.Fatalf("got %+v", r)
	}
	ring, open := r.Games[0], r.Games[1]
	if ring.BBBV != 8 || ring.ZiNi != 5 || ring.Fewest != 5 || !ring.Exact || ring.LowerBound != 5 || len(ring.Actions) != 5 || open.Fewest != 1 {
		t.Errorf("got %+v", r)
	}
	clitest.WantPhrases(t, clitest.Try(t, boards, "clicks -").Stdout, "Fewest", "160%", "100%")
	clitest.WantPhrases(t, clitest.Try(t, boards, "clicks - --game 0").Stdout, "5 clicks", "1 flag and", "flag 1,1")
}

func TestClicksSavesAGameThatIsWon(t *testing.T) {
	t.Chdir(t.TempDir())
	if end := clitest.Try(t, boards, "clicks - --out two.json"); end.Code != cli.ExitUsage {
		t.Errorf("one file took two games: %+v", end)
	}
	clitest.Try(t, boards, "clicks - --game 0 --out fewest.json")
	data, err := os.ReadFile("fewest.json")
	if err != nil {
		t.Fatal(err)
	}
	var game engine.Game
	if err := game.Restore(data); err != nil || game.State() != engine.Won || game.Clicks() != 5 {
		t.Errorf("the game is %v after %d clicks: %v", game.State(), game.Clicks(), err)
	}
}

func TestClicksWritesTheFormatThatTheNameAsksFor(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, want := range map[string]notation.Format{"a.rawvf": notation.RAWVF, "b.RAWVF.txt": notation.RAWVF, "plain": notation.Save} {
		clitest.Try(t, boards, "clicks - --game 0 --out "+name)
		data, _ := os.ReadFile(name)
		d, err := notation.Read(bytes.NewReader(data))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if d.Format != want || d.Game.State() != engine.Won || d.Game.Clicks() != 5 {
			t.Errorf("%s is %s, and is %v after %d clicks", name, d.Format, d.Game.State(), d.Game.Clicks())
		}
	}
	for _, name := range []string{"a.mbf", "a.mine", "a.avf"} {
		end := clitest.Try(t, boards, "clicks - --game 0 --out "+name)
		if _, err := os.Stat(name); err == nil || end.Code != cli.ExitUsage {
			t.Errorf("%s is not refused: %+v", name, end)
		}
		clitest.WantPhrases(t, end.Stderr, ".rawvf")
	}
}
