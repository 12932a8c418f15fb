package run

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/deal"
	"github.com/sapper/sapper/cmd/internal/export"
	"github.com/sapper/sapper/cmd/internal/merge"
	"github.com/sapper/sapper/results"
)

func init() { clitest.Use(Command(), merge.Command(), export.Command(), deal.Command()) }

const smallRun = "--solver greedy --difficulty beginner --games 100 "

// repeatable leaves the times out of a run's report.
func repeatable(report map[string]any) map[string]any {
	for _, key := range []string{"seconds", "cpu_seconds", "games_per_second", "seconds_per_game", "slowest"} {
		delete(report, key)
	}
	return report
}

func wantSameRun(t *testing.T, line, reference string) {
	t.Helper()
	if got, want := repeatable(clitest.Object(t, line)), repeatable(clitest.Object(t, reference)); !reflect.DeepEqual(got, want) {
		t.Errorf("solve %s:\n got %v\nwant %v", line, got, want)
	}
}

// editFile replaces a file's contents, and returns the new ones.
func editFile(t *testing.T, path string, edit func([]byte) []byte) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		data = edit(data)
		err = os.WriteFile(path, data, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRunJSONKeepsItsKeys(t *testing.T) {
	report := clitest.Object(t, smallRun+"--audit")
	for _, key := range strings.Fields(`board first_click solver seed games wins win_rate ci95 adjusted guesses_per_game
		inexact_games losses signature seconds cpu_seconds games_per_second seconds_per_game slowest partial
		games_planned first_lost_game build audit`) {
		if report[key] == nil {
			t.Errorf("%q is missing from %v", key, report)
		}
	}
	if adjusted := clitest.Object(t, smallRun+"--first-click XP")["adjusted"]; adjusted == nil {
		t.Errorf("under xp, adjusted is %v", adjusted)
	}
}

func TestRunReportNamesItsSettings(t *testing.T) {
	const run = smallRun + "--seed 4 --start 1,1 --audit"
	report, text := clitest.Object(t, run), clitest.Output(t, run)
	for _, want := range []string{
		"greedy on beginner 9x9x10, first click safe at 1,1, seed 4\n", fmt.Sprint(report["wins"], " of 100 games"),
		"95% interval", fmt.Sprint(report["signature"]), "all exact",
		fmt.Sprint("solve watch --difficulty beginner --start 1,1 --seed 4 --solver greedy --game ", report["first_lost_game"], "\n"),
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func TestOddBoardsPlay(t *testing.T) {
	for board, sureWin := range map[string]bool{"3x3x8": true, "3x3x0": true, "3x200x100": false, "9x9x70": false} {
		if report := clitest.Object(t, "--games 5 --board "+board); report["games"] != 5.0 || sureWin && report["wins"] != 5.0 {
			t.Errorf("%s: %v", board, report)
		}
	}
}

func TestDealtListHoldsTheRunsGames(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, rule := range []string{"safe", "opening", "xp", "none"} {
		run := smallRun + "--first-click " + rule
		clitest.Output(t, "deal --force --out list.txt "+run)
		dealt, listed := clitest.Object(t, run), clitest.Object(t, "--solver greedy --boards list.txt")
		for _, key := range []string{"games", "wins", "signature", "guesses_per_game", "board", "first_click"} {
			if dealt[key] != listed[key] || listed["adjusted"] != nil {
				t.Errorf("%s: dealt %v, listed %v", rule, dealt, listed)
			}
		}
	}
	clitest.WantRefusal(t, "--boards list.txt --games 101", cli.ExitUsage, "only 100")
	clitest.WantRefusal(t, "--boards absent.txt", cli.ExitFailure, "absent.txt")
	if games := clitest.Object(t, "deal "+smallRun)["games"].([]any); len(games) != 100 {
		t.Errorf("the JSON has %d games", len(games))
	}
}

func TestShardsMergeToTheSingleRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, flags := range map[string]string{
		"0": "--shard 0/3", "1": "--shard 1/3", "2": "--shard 2/3", "other": "--shard 2/3 --seed 2", "single": "",
	} {
		clitest.Output(t, smallRun+flags+" --out "+name)
	}
	wantSameRun(t, "merge 2 0 1 --out whole", smallRun)
	if clitest.Output(t, "merge whole") != clitest.Output(t, "merge 0 1 2") || clitest.Output(t, "export whole") != clitest.Output(t, "export single") {
		t.Error("the merged file differs from its parts, or from the single run")
	}
	clitest.WantRefusal(t, "merge 0 2", cli.ExitFailure, "games 33 to 65 (shard 1/3) are missing")
	clitest.WantRefusal(t, "merge 0", cli.ExitFailure, "(shards 1/3 to 2/3) are missing")
	clitest.WantRefusal(t, "merge 0 1 1 2", cli.ExitFailure, "both hold game 33")
	clitest.WantRefusal(t, "merge 0 1 other", cli.ExitFailure, "the seeds differ: 1 and 2")
	clitest.WantRefusal(t, "merge 0 1 2 --out whole", cli.ExitFailure, "already exists")
	if report := clitest.Object(t, "merge 0 2 --partial"); report["partial"] != true || report["games"] != 67.0 {
		t.Errorf("got %v", report)
	}
}

func TestMoreShardsThanGames(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range 3 {
		clitest.Output(t, fmt.Sprintf("%s --games 2 --shard %d/3 --out %[2]d", smallRun, i))
	}
	wantSameRun(t, "merge 2 1 0", smallRun+"--games 2")
}

func TestResume(t *testing.T) {
	t.Chdir(t.TempDir())
	first := clitest.Output(t, smallRun+"--out a.run")
	if clitest.Output(t, "merge a.run") != first || clitest.Output(t, "--resume --out a.run") != first {
		t.Error("a finished run reports otherwise from its file")
	}
	clitest.WantRefusal(t, smallRun+"--out a.run", cli.ExitFailure, "already exists")
	clitest.WantRefusal(t, smallRun+"--out a.run --resume --seed 2", cli.ExitFailure, "the seeds differ")
	clitest.WantRefusal(t, smallRun+"--out a.run --resume --shard 0/2", cli.ExitFailure, "the shards differ")
	clitest.WantRefusal(t, "--resume --out mistyped.run", cli.ExitFailure, "no run to resume")
	clitest.WantRefusal(t, smallRun+"--out absent/a.run", cli.ExitFailure, "absent/a.run")

	for _, length := range []int{0, 5, 40, 400} {
		editFile(t, "a.run", func(data []byte) []byte { return data[:length] })
		clitest.WantRefusal(t, "merge a.run", cli.ExitFailure, "unfinished")
		wantSameRun(t, smallRun+"--resume --out a.run", smallRun)
	}
	editFile(t, "a.run", func(data []byte) []byte { return data[:len(data)-1] })
	wantSameRun(t, "--resume --out a.run", smallRun)

	editFile(t, "a.run", func(data []byte) []byte { data[len(data)-9]++; return data })
	for _, line := range []string{"merge a.run", "merge --partial a.run", "export a.run", "--resume --out a.run"} {
		clitest.WantRefusal(t, line, cli.ExitFailure, "damaged")
	}
	wantSameRun(t, "--resume --force --out a.run", smallRun)

	editFile(t, "a.run", func([]byte) []byte { return []byte("my notes") })
	clitest.WantRefusal(t, smallRun+"--resume --force --out a.run", cli.ExitFailure, "not a run file")
}

func TestResumeKeepsARandomSeed(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = smallRun + "--seed random --resume --out a.run"
	wantSameRun(t, line, line)
}

func TestRunThatNeverBeganLeavesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	end := clitest.Try(t, "", "--solver exec:./absent --out a.run")
	if files, _ := os.ReadDir("."); end.Code != cli.ExitFailure || len(files) > 0 {
		t.Errorf("got %+v and %v", end, files)
	}
}

func TestExport(t *testing.T) {
	t.Chdir(t.TempDir())
	report := clitest.Object(t, smallRun+"--out a.run")
	table, err := csv.NewReader(strings.NewReader(clitest.Output(t, "export a.run"))).ReadAll()
	if err != nil || len(table) != 101 {
		t.Fatalf("%d rows, %v", len(table), err)
	}
	file := editFile(t, "a.run", slices.Clone)
	lines := json.NewDecoder(strings.NewReader(clitest.Try(t, string(file), "export - --format JSONL").Stdout))
	var wins, adjusted float64
	for _, fields := range table[1:] {
		var row map[string]any
		if err := lines.Decode(&row); err != nil || len(row) != len(fields) {
			t.Fatalf("%v, %v", row, err)
		}
		for i, column := range table[0] {
			value, _ := json.Marshal(row[column])
			if want := strings.NewReplacer(`"`, "", "true", "1", "false", "0", "null", "").Replace(string(value)); fields[i] != want {
				t.Fatalf("%s is %s in CSV and %s in JSON", column, fields[i], value)
			}
		}
		adjusted += row["adjusted"].(float64)
		if row["won"] == true {
			wins++
		}
	}
	if wins != report["wins"] || adjusted/100 != report["adjusted"].(map[string]any)["win_rate"] {
		t.Errorf("the rows add up to %v and %v, but the report is %v", wins, adjusted, report)
	}
}

// unfinishedRun saves the first 60 games of a whole run as if another build had played them, after an edit.
func unfinishedRun(t *testing.T, from, to string, edit func(*results.Header, []results.Game)) {
	t.Helper()
	reader, err := results.NewReader(bytes.NewReader(editFile(t, from, slices.Clone)))
	games := make([]results.Game, 60)
	for i := 0; err == nil && i < len(games); i++ {
		games[i], err = reader.Next()
	}
	if err != nil {
		t.Fatal(err)
	}
	header := reader.Header()
	header.Build = "v0.0.1"
	edit(&header, games)
	var file bytes.Buffer
	writer, err := results.NewWriter(&file, header)
	for i := 0; err == nil && i < len(games); i++ {
		err = writer.Add(games[i])
	}
	if err := cmp.Or(err, writer.Flush(), os.WriteFile(to, file.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestAnotherBuildResumesOnlyARunThatItRepeats(t *testing.T) {
	t.Chdir(t.TempDir())
	want := clitest.Object(t, smallRun+"--out whole.run")
	unfinishedRun(t, "whole.run", "same.run", func(h *results.Header, _ []results.Game) { h.Solver = "greedy:sequels=0" })
	got := clitest.Object(t, "--resume --out same.run")
	if got["signature"] != want["signature"] || !strings.Contains(fmt.Sprint(got["warnings"]), "v0.0.1 began this run") {
		t.Errorf("got %v, want %v", got, want)
	}
	unfinishedRun(t, "whole.run", "other.run", func(_ *results.Header, games []results.Game) { games[41].Hash++ })
	clitest.WantRefusal(t, "--resume --out other.run", cli.ExitFailure, "plays game 41 otherwise")

	clitest.Output(t, smallRun+"--games 200 --shard 0/2 --out shard.run")
	unfinishedRun(t, "shard.run", "shard.run", func(*results.Header, []results.Game) {})
	clitest.WantRefusal(t, "--resume --out shard.run", cli.ExitFailure, "the builds differ")
}
