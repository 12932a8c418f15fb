package commands

import (
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli/clitest"
)

// Judged blind, the shortest sequence would be full of blunders.
func TestTheFewestClicksAreNotJudged(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Try(t, clitest.Output(t, "deal --difficulty intermediate --games 1"), "clicks - --out fewest.json")
	clitest.Output(t, "convert fewest.json copy.json")
	for _, command := range []string{"watch fewest.json --plain", "watch copy.json --svg -", "review fewest.json"} {
		shown := clitest.Output(t, command)
		if !strings.Contains(shown, "with the mines in view") || strings.Contains(strings.ReplaceAll(shown, "0 blunders", ""), "lunder") {
			t.Errorf("%s shows\n%s", command, shown)
		}
	}
	w := clitest.Decode[clitest.Watched](t, clitest.Try(t, "", "watch fewest.json --json"), 0)
	if !w.Won || len(w.Moves) == 0 || strings.Count(w.Kinds(), "known") != len(w.Moves) {
		t.Errorf("the game is %s, by the moves %s", w.Result, w.Kinds())
	}
}
