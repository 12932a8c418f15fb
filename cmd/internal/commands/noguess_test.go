package commands

import (
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/internal/wire"
)

func TestNoGuessBoardsAreTheSameInEveryCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, kind := range map[string]string{
		" --no-guess --board 8x8x14":                                "uniform",
		" --no-guess --board 8x8x28 --start 0,7 --first-click safe": "repaired",
		" --no-guess-kind repaired --board 8x8x14 --seed 9":         "repaired",
	} {
		list := clitest.Output(t, "deal --games 40 --workers 1"+flags)
		if strings.Count(list, " # no-guess "+kind+"\n") != 40 || clitest.Output(t, "deal --games 40 --workers 5"+flags) != list {
			t.Errorf("%s: the list is mislabelled, or depends on the workers:\n%s", flags, list)
		}
		if err := os.WriteFile("list.txt", []byte(list), 0o666); err != nil {
			t.Fatal(err)
		}
		if checked := clitest.Object(t, "check list.txt"); checked["no_guess"] != 40.0 {
			t.Errorf("%s: check says %v", flags, checked)
		}
		dealt := clitest.Object(t, "run --solver greedy --games 40"+flags)
		listed := clitest.Object(t, "run --solver greedy --boards list.txt")
		if dealt["signature"] != listed["signature"] || dealt["wins"] != 40.0 || dealt["no_guess"] != kind || dealt["adjusted"] != nil {
			t.Errorf("%s: dealt %v, listed %v", flags, dealt, listed)
		}
		for _, command := range []string{"deal --games 1", "watch"} {
			if got := clitest.Object(t, command+flags)["no_guess"]; got != kind {
				t.Errorf("%s%s: the kind is %v", command, flags, got)
			}
		}
		clitest.WantPhrases(t, clitest.Output(t, "compare greedy naive --games 40"+flags), "no-guess ("+kind+")")

		// The report's own command must lead back to a game that was lost, as must the list.
		_, line, _ := strings.Cut(clitest.Output(t, "run --solver naive --games 40"+flags), "  solve ")
		_, game, _ := strings.Cut(line, "--game ")
		replay := clitest.Output(t, line)
		clitest.WantPhrases(t, replay, "no-guess ("+kind+")", "Lost on move")
		_, ending, _ := strings.Cut(replay, "Lost on move")
		clitest.WantPhrases(t, clitest.Output(t, "watch list.txt --solver naive --game "+game), ending)
	}
}

func TestGuessesOnNoGuessBoardsGetANote(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Output(t, "deal --no-guess --games 1 --out list.txt")
	for source, want := range map[string]bool{"--no-guess": true, "list.txt": true, "--boards list.txt": true, "--seed 1": false} {
		replay := clitest.Output(t, "watch --solver naive "+source)
		if strings.Contains(replay, wire.NoGuessNote) != want {
			t.Errorf("watch %s: want a note: %v", source, want)
		}
	}
}

func TestNoGuessRunsMixWithNoOthers(t *testing.T) {
	t.Chdir(t.TempDir())
	const run = "run --solver naive --board 8x8x14 --first-click opening --start 3,3 --games 20 "
	clitest.Output(t, run+"--shard 0/2 --out a.run --no-guess")
	clitest.Output(t, run+"--shard 1/2 --out b.run --no-guess")
	clitest.Output(t, run+"--shard 1/2 --out plain.run")
	clitest.Output(t, run+"--shard 1/2 --out repaired.run --no-guess-kind repaired")
	if merged, whole := clitest.Object(t, "merge a.run b.run"), clitest.Object(t, run+"--no-guess"); merged["signature"] != whole["signature"] {
		t.Errorf("merged %v, whole %v", merged, whole)
	}
	clitest.WantPhrases(t, clitest.Output(t, "run --out a.run --resume"), "no-guess (uniform)")
	clitest.WantPhrases(t, clitest.Output(t, "compare a.run greedy --no-guess"), "no-guess (uniform)", "100%")
	for _, line := range []string{
		"merge a.run plain.run", "merge a.run repaired.run", "compare b.run plain.run", "compare plain.run greedy --no-guess",
		"compare b.run greedy --no-guess-kind repaired", run + "--shard 0/2 --out a.run --resume",
		run + "--shard 1/2 --out plain.run --resume --no-guess",
	} {
		clitest.WantRefusal(t, line, cli.ExitFailure, "no-guess settings differ")
	}
}

func TestNoGuessRefusals(t *testing.T) {
	clitest.WantRefusal(t, "run --no-guess --first-click xp", cli.ExitUsage, "opening or safe")
	clitest.WantRefusal(t, "deal --no-guess --board 9x9x78", cli.ExitUsage, "too many mines")
	clitest.WantRefusal(t, "deal --no-guess --boards list.txt", cli.ExitUsage, "no use with --boards")
	clitest.WantRefusal(t, "watch list.txt --no-guess", cli.ExitUsage, "no use with a file")
	clitest.WantRefusal(t, "deal --no-guess --board 3x3x1 --first-click safe --start 1,1 --workers 1", cli.ExitFailure, "found no board")
}

func TestSweepNamesEachKind(t *testing.T) {
	table := clitest.Output(t, "sweep --no-guess --difficulty beginner --mines 10,40 --games 5 --solver greedy")
	clitest.WantPhrases(t, strings.Join(strings.Fields(table), " "), "10 12.3% uniform 100%", "40 49.4% repaired 100%")
}

func TestALevelHoldsThroughListsAndRunFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	const flags = " --difficulty beginner --games 20 --no-guess-level two-numbers"
	clitest.Output(t, "deal --out list"+flags)
	clitest.WantPhrases(t, clitest.Output(t, "check list"), "20 at the level two-numbers")

	want := clitest.Object(t, "run --solver naive"+flags)
	clitest.Output(t, "run --solver naive --shard 0/2 --out 0.run"+flags)
	clitest.Output(t, "run --solver naive --shard 1/2 --out 1.run"+flags)
	if err := os.Truncate("1.run", 300); err != nil {
		t.Fatal(err)
	}
	clitest.Output(t, "run --resume --out 1.run")
	if got := clitest.Object(t, "merge 0.run 1.run"); got["signature"] != want["signature"] || got["no_guess_level"] != "two-numbers" {
		t.Errorf("the shards give %v, and one run %v", got, want)
	}
	clitest.WantPhrases(t, clitest.Output(t, "merge 0.run 1.run"), "(uniform, two-numbers)", "--no-guess-level two-numbers")
	clitest.WantRefusal(t, "compare 0.run greedy --no-guess-level one-number", cli.ExitFailure, "levels differ")
	clitest.WantRefusal(t, "run --solver naive --shard 0/2 --difficulty beginner --games 20 --no-guess --resume --out 0.run", cli.ExitFailure, "levels differ")
}
