package watch

import (
	"bytes"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine/notation"
)

type costedGame struct {
	Moves []struct {
		WinEstimate *struct {
			WinRate float64 `json:"win_rate"`
			CI95    [2]float64
		} `json:"win_estimate"`
		Cost     *float64
		CostCI95 [2]float64 `json:"cost_ci95"`
	}
}

// On this board best play wins every time after the first click but for a 50/50, so the values are known.
func TestWatchAndReviewGiveEachGuessItsCost(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.SaveClicks(t, "game.rawvf", notation.RAWVF, replaytest.TossLost)
	for _, judge := range []string{"lookahead", "greedy"} { // exactly, and by rollouts
		args := " game.rawvf --rollouts 100 --solver " + judge
		watched := clitest.Decode[costedGame](t, clitest.Try(t, "", "watch --json"+args), 0)
		reviewed := clitest.Decode[struct{ Games []costedGame }](t, clitest.Try(t, "", "review --json"+args), 0)
		if !reflect.DeepEqual(watched, reviewed.Games[0]) {
			t.Errorf("watch gives %+v, and review %+v", watched, reviewed.Games[0])
		}
		certain, toss := watched.Moves[1], watched.Moves[3]
		if certain.Cost != nil || certain.WinEstimate != nil || math.Abs(toss.WinEstimate.WinRate-0.5) > 1e-9 || *toss.Cost != 0 {
			t.Errorf("%s: the 50/50 wins %+v and costs %v", judge, toss.WinEstimate, *toss.Cost)
		}
		for _, command := range []string{"watch", "review"} {
			clitest.WantPhrases(t, clitest.Output(t, command+args), "Wins", "Cost", "none", "an estimate from 100 rollouts")
		}
	}
	clitest.SaveClicks(t, "mine.rawvf", notation.RAWVF, "0,0 3,1 3,0") // the last click is on a proved mine, in a game that was as good as won
	clitest.WantPhrases(t, strings.Join(strings.Fields(clitest.Output(t, "review mine.rawvf --rollouts 10")), " "), "blunder 0% 0% 100 to 4,0")
}

func TestPagesAndPicturesCarryTheirWarnings(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.SaveClicks(t, "even.rawvf", notation.RAWVF, replaytest.TossWon)
	even, err := os.ReadFile("even.rawvf")
	if err == nil {
		err = os.WriteFile("known.rawvf", bytes.Replace(even, []byte("Mode: classic"), []byte("Mode: upk"), 1), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]string{"known.rawvf": "The odds assume an even", "--no-guess --difficulty beginner": "This board needs no guess."} {
		for _, format := range []string{" --html -", " --svg -"} {
			if !strings.Contains(clitest.Try(t, "", "watch "+source+format).Stdout, want) || strings.Contains(clitest.Output(t, "watch even.rawvf"+format), want) {
				t.Errorf("watch %s%s should say %q, and the replay of an even deal should not", source, format, want)
			}
		}
	}
}
