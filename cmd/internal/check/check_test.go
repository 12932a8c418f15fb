package check

import (
	"os"
	"slices"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
)

func init() { clitest.Use(Command()) }

// boards holds a board that needs no guess, one that is walled off, one whose first click is on a mine, and a 50/50.
const boards = `4x2x2 0,0 00010001
5x2x3 0,0 0010000101
4x2x1 3,0 00010000
4x2x1 0,0 00010000
`

func TestCheckCountsAList(t *testing.T) {
	r := clitest.Decode[report](t, clitest.Try(t, boards, "check - --json"), 0)
	if r.Boards != 4 || r.NoGuess != 1 || r.NeedGuess != 3 || *r.Games[0].NeedsGuess || r.Games[1].SafeLeft != 3 || r.Games[2].SafeLeft != 7 {
		t.Errorf("got %+v", r)
	}
	clitest.WantPhrases(t, clitest.Try(t, boards, "check -").Stdout,
		"1 (25.00%)", "Game 2 needs a guess: the first click is on a mine", "Game 3 needs a guess: logic runs out with 1 safe cell left", "--game 1")
}

func TestCheckShowsWhereLogicRunsOut(t *testing.T) {
	const position = "5x2x3\n02FHH\n02FHH\n"
	t.Chdir(t.TempDir())
	clitest.WantPhrases(t, clitest.Try(t, boards, "check - --game 1 --out stuck.mine").Stdout, "needs a guess", position)
	if saved, err := os.ReadFile("stuck.mine"); err != nil || string(saved) != position {
		t.Errorf("the file holds %q, %v", saved, err)
	}
	r := clitest.Decode[report](t, clitest.Try(t, boards, "check - --game 1 --json"), 0)
	if !slices.Equal(r.Games[0].Rows, []string{"02FHH", "02FHH"}) {
		t.Errorf("got %+v", r)
	}
	end := clitest.Try(t, boards, "check - --game 0 --out stuck.mine --force")
	clitest.WantPhrases(t, end.Stdout, "needs no guess")
	clitest.WantPhrases(t, end.Stderr, "no position to write")
	if saved, _ := os.ReadFile("stuck.mine"); end.Code != 0 || string(saved) != position {
		t.Errorf("with nothing to write, got %+v and the file %q", end, saved)
	}
	clitest.WantPhrases(t, clitest.Try(t, boards, "check - --game 0 --start 3,0").Stdout, "at 3,0", "on a mine")
}

func TestCheckRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{"list": boards, "bare.mbf": "\x04\x04\x00\x01\x03\x03", "position": "3x1x1\n1HH\n"} {
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	clitest.WantRefusal(t, "check", cli.ExitUsage, "needs a file")
	clitest.WantRefusal(t, "check list --game 4", cli.ExitUsage, "no game 4")
	clitest.WantRefusal(t, "check list --start 4,0", cli.ExitUsage, "off board 4x2x2")
	clitest.WantRefusal(t, "check list --out x", cli.ExitUsage, "choose one with --game")
	clitest.WantRefusal(t, "check bare.mbf", cli.ExitUsage, "add --start")
	clitest.WantRefusal(t, "check position", cli.ExitFailure, "where the mines are")
}

func TestCheckRatesBoardsThatNeedNoGuess(t *testing.T) {
	// The second board's last cell is walled off, so only the total shows that it is safe.
	const rated = "4x2x2 0,0 00010001\n4x3x3 0,0 000000110010\n"
	r := clitest.Decode[report](t, clitest.Try(t, rated, "check - --json"), 0)
	if r.Games[0].Level != "one-number" || r.Games[1].Level != "mine-total" || r.Levels["mine-total"] != 1 {
		t.Errorf("got %+v", r)
	}
	clitest.WantPhrases(t, clitest.Try(t, rated, "check -").Stdout, "1 at the level one-number", "1 at the level mine-total")
	clitest.WantPhrases(t, clitest.Try(t, rated, "check - --game 1").Stdout, "Its level is mine-total")
}

func TestCheckAnswersForEveryBoardOfAFile(t *testing.T) {
	const two = "4x2x2\nHHHM\nHHHM\n\n4x2x1\nHHHM\nHHHH\n"
	r := clitest.Decode[report](t, clitest.Try(t, two, "check - --start 0,0 --json"), 0)
	if r.Boards != 2 || r.NeedGuess != 1 {
		t.Errorf("got %+v", r)
	}
}
