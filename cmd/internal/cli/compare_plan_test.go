package cli

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

// saveRuns moves to an empty folder, and saves the run of each set of flags under its name.
func saveRuns(t *testing.T, runs map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, flags := range runs {
		outputOf(t, "run --out "+name+" "+flags)
	}
}

func TestCompareTakesFilesAsItTakesSolvers(t *testing.T) {
	const boards = " --games 200 --seed 5 --first-click opening --start 2,3" + tight
	saveRuns(t, map[string]string{"a.run": "--solver naive" + boards, "b": "--solver greedy" + boards})
	want := compared(t, "naive greedy"+boards)
	file, _ := os.ReadFile("a.run")
	for _, args := range []string{"a.run b", "a.run greedy", "naive b", "- b", "a.run b" + boards} {
		end := tryLine(t, string(file), "compare --json "+args)
		got := decodeEnding[compareReport](t, end, 0)
		if !reflect.DeepEqual(got.Pairs, want.Pairs) || end.stderr != "" {
			t.Errorf("%s gives %+v and %q, want %+v", args, got.Pairs, end.stderr, want.Pairs)
		}
		for i, run := range got.Runs {
			if !reflect.DeepEqual(untimed(run.Summary), untimed(want.Runs[i].Summary)) {
				t.Errorf("%s gives %+v, want %+v", args, run, want.Runs[i])
			}
		}
	}
	live := compared(t, "naive greedy --sprt 0,10"+boards)
	if saved := compared(t, "a.run b --sprt 0,10"); saved.Games != live.Games || *saved.SPRT != *live.SPRT {
		t.Errorf("the files stop after %d games, and the solvers after %d", saved.Games, live.Games)
	}
}

func TestCompareRefusesFilesOfOtherBoards(t *testing.T) {
	const base = "--solver naive --games 20" + tight
	saveRuns(t, map[string]string{
		"a.run": base, "seed.run": base + " --seed 2", "size.run": base + " --board 8x8x9",
		"rule.run": base + " --first-click xp", "start.run": base + " --start 1,1",
		"0.run": base + " --shard 0/2", "1.run": base + " --shard 1/2",
	})
	os.WriteFile("text.run", []byte("not a run\n"), 0o666)
	for args, message := range map[string]string{
		"a.run seed.run":                    "a.run and seed.run were not played on the same boards: the seeds differ: 1 and 2",
		"a.run size.run":                    "8x8x14 and 8x8x9",
		"a.run naive rule.run":              "safe and xp",
		"a.run start.run":                   "the starts differ",
		"a.run naive --seed 3":              "the seeds differ: 1 and 3",
		"a.run naive --difficulty beginner": "8x8x14 and 9x9x10",
		"0.run 1.run":                       "no game to compare on",
		"a.run missing.run":                 "missing.run",
		"a.run text.run":                    "text.run",
	} {
		wantRefusal(t, "compare "+args, exitFailure, message)
	}
}

func TestCompareUsesTheGamesThatFilesShare(t *testing.T) {
	saveRuns(t, map[string]string{
		"long.run": "--solver naive --games 90" + tight, "short.run": "--solver greedy --games 40" + tight,
		"shard.run": "--solver greedy --games 90 --shard 1/3" + tight,
	})
	for _, c := range []struct{ args, alone, warning string }{
		{"long.run short.run", "--games 40", "only the 40 games that all share"},
		{"long.run shard.run", "--games 90 --shard 1/3", "only the 30 games (30 to 59) that all share"},
		{"long.run greedy --games 500", "--games 90", "only the 90 games"},
		{"long.run short.run --games 10", "--games 10", ""},
	} {
		end := tryLine(t, "", "compare --json "+c.args)
		r := decodeEnding[compareReport](t, end, 0)
		for _, run := range r.Runs {
			if alone := summaryOf(t, c.alone+" --solver "+run.Solver+tight); run.Signature != alone.Signature {
				t.Errorf("%s counts other games than %s", c.args, c.alone)
			}
		}
		if !strings.Contains(end.stderr, c.warning) || (c.warning == "") != (r.Warnings == nil) {
			t.Errorf("%s warns %q and %q, want %q", c.args, end.stderr, r.Warnings, c.warning)
		}
	}
}

func TestCompareTakesAnUnfinishedFileOnlyIfAsked(t *testing.T) {
	t.Chdir(t.TempDir())
	var played runReport
	for played.Games == 0 {
		played = decodeEnding[runReport](t, cutShort(t, "--solver naive --games 1e12 --json --force --out a.run"+tight), exitInterrupted)
	}
	wantRefusal(t, "compare a.run naive", exitFailure, "--resume")
	if r := compared(t, "a.run naive --partial"); r.Games != played.Games || r.Pairs[0].DifferentGames != 0 || r.Warnings == nil {
		t.Errorf("a file of %d games gives %+v", played.Games, r)
	}
}

func TestCompareFollowsABoardListThatMoved(t *testing.T) {
	t.Chdir(t.TempDir())
	outputOf(t, "deal --games 40 --out list.txt"+tight)
	outputOf(t, "deal --games 40 --seed 2 --out other.txt"+tight)
	outputOf(t, "--solver naive --boards list.txt --out a.run")
	outputOf(t, "--solver greedy --boards list.txt --out b.run")
	want := compared(t, "a.run greedy").Pairs[0]
	if err := os.Rename("list.txt", "moved.txt"); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, "compare a.run greedy", exitFailure, "list.txt")
	wantRefusal(t, "compare a.run greedy --boards other.txt", exitFailure, "the board lists differ")
	if got := compared(t, "a.run greedy --boards moved.txt").Pairs[0]; got.Pair != want.Pair {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := compared(t, "a.run b.run").Pairs[0]; got.Pair != want.Pair || !strings.Contains(got.Examples[0].Unknown, "list.txt") {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
