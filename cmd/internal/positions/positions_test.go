package positions

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/sim/positions"
)

func init() { clitest.Use(Command()) }

func printed(t *testing.T, flags string) (lines []positions.Line) {
	t.Helper()
	for text := range strings.Lines(clitest.Output(t, "positions --solver greedy "+flags)) {
		var line positions.Line
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	return lines
}

// images turns the rows four times, and mirrors each turn.
func images(rows []string) (all []string) {
	for range 4 {
		turned := make([]string, len(rows[0]))
		for _, row := range slices.Backward(rows) {
			for x, letter := range row {
				turned[x] += string(letter)
			}
		}
		rows = turned
		mirrored := slices.Clone(rows)
		slices.Reverse(mirrored)
		all = append(all, strings.Join(rows, "/"), strings.Join(mirrored, "/"))
	}
	return all
}

// shapes names each position by the least of its images.
func shapes(lines []positions.Line) (names []string) {
	for _, line := range lines {
		names = append(names, slices.Min(images(line.Position.Rows())))
	}
	return names
}

func TestUniqueAndExcludeDropJustTheRepeats(t *testing.T) {
	t.Chdir(t.TempDir())
	// The test set's board is the training set's, turned on its side.
	const train, test = "--every-move --games 150 --board 5x4x3", "--every-move --games 150 --board 4x5x3 --seed 2"
	clitest.Output(t, "positions --solver greedy --out train.jsonl "+train)
	trained, all := shapes(printed(t, train)), shapes(printed(t, test))
	var unique, excluded, both []string
	for _, shape := range all {
		repeat, leak := slices.Contains(unique, shape), slices.Contains(trained, shape)
		if !repeat {
			unique = append(unique, shape)
		}
		if !leak {
			excluded = append(excluded, shape)
		}
		if !repeat && !leak {
			both = append(both, shape)
		}
	}
	for flags, want := range map[string][]string{
		" --unique": unique, " --exclude train.jsonl": excluded, " --unique --exclude train.jsonl --workers 3": both,
	} {
		if got := shapes(printed(t, test+flags)); !slices.Equal(got, want) || len(want) == 0 || len(want) == len(all) {
			t.Errorf("%s keeps %d of %d positions, want %d", flags, len(got), len(all), len(want))
		}
	}
	if got := printed(t, "--games 50 --board 5x4x4 --exclude train.jsonl"); len(got) != len(printed(t, "--games 50 --board 5x4x4")) {
		t.Error("positions with another mine total were dropped")
	}
	clitest.WantPhrases(t, clitest.Try(t, "", "positions --solver greedy --exclude train.jsonl "+train).Stderr, "every position")
}

func TestEveryMoveAddsTheMovesWithoutRisk(t *testing.T) {
	const flags = "--games 30 --board 6x6x7"
	var risky []positions.Line
	first, certain := 0, 0
	for _, line := range printed(t, flags+" --every-move") {
		switch {
		case !strings.ContainsAny(strings.Join(line.Position.Rows(), ""), "012345678"):
			first++
		case line.Risk[line.Position.Size.Index(*line.Played)] == 0:
			certain++
		default:
			risky = append(risky, line)
		}
	}
	if first != 30 || certain < 30 || !slices.Equal(shapes(risky), shapes(printed(t, flags))) {
		t.Errorf("got %d first clicks, %d certain moves and %d guesses", first, certain, len(risky))
	}
}

func TestABadExcludedFileIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	const good = "\ufeff" + `{"board": "3x1x1", "rows": ["1FH"]}` + "\r\n\r\n"
	for bad, want := range map[string]string{`{"board": "3x1x1"}`: `"rows"`, `{"board": "3x1", "rows": ["1HH"]}`: "no mine total"} {
		if err := os.WriteFile("bad.jsonl", []byte(good+bad), 0o644); err != nil {
			t.Fatal(err)
		}
		clitest.WantRefusal(t, "positions --exclude bad.jsonl", cli.ExitFailure, "bad.jsonl: line 3")
		clitest.WantRefusal(t, "positions --exclude bad.jsonl", cli.ExitFailure, want)
	}
	clitest.WantRefusal(t, "positions --exclude missing.jsonl", cli.ExitFailure, "missing.jsonl")
	clitest.WantPhrases(t, clitest.Try(t, "", "positions --games 1 --exclude -").Stderr, "excludes none")
}
