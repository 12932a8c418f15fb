package compare

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/comparereport"
	"github.com/sapper/sapper/cmd/internal/runreport"
)

// saveRuns moves to an empty folder, and saves the run of each set of flags under its name.
func saveRuns(t *testing.T, runs map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, flags := range runs {
		clitest.Output(t, "run --out "+name+" "+flags)
	}
}

func TestCompareTakesFilesAsItTakesSolvers(t *testing.T) {
	const boards = " --games 200 --seed 5 --first-click opening --start 2,3" + clitest.Tight
	saveRuns(t, map[string]string{"a.run": "--solver naive" + boards, "b": "--solver greedy" + boards})
	want := compared(t, "naive greedy"+boards)
	file, _ := os.ReadFile("a.run")
	for _, args := range []string{"a.run b", "a.run greedy", "naive b", "- b", "a.run b" + boards} {
		end := clitest.Try(t, string(file), "compare --json "+args)
		got := clitest.Decode[comparereport.Report](t, end, 0)
		if !reflect.DeepEqual(got.Pairs, want.Pairs) || end.Stderr != "" {
			t.Errorf("%s gives %+v and %q, want %+v", args, got.Pairs, end.Stderr, want.Pairs)
		}
		for i, run := range got.Runs {
			if !reflect.DeepEqual(clitest.Untimed(run.Summary), clitest.Untimed(want.Runs[i].Summary)) {
				t.Errorf("%s gives %+v, want %+v", args, run, want.Runs[i])
			}
		}
	}
	live := compared(t, "naive greedy --sprt 0,10"+boards)
	if saved := compared(t, "a.run b --sprt 0,10"); saved.Games != live.Games || *saved.SPRT != *live.SPRT {
		t.Errorf("the files stop after %d games, and the solvers after %d", saved.Games, live.Games)
	}
}

func TestCompareRanksAHundredLabelledFiles(t *testing.T) {
	runs, args := map[string]string{}, ""
	for i := range 100 {
		name := fmt.Sprint(i, ".run")
		runs[name] = fmt.Sprintf("--board 5x5x4 --games 20 --workers 1 --solver %s --label v%d", []string{"naive", "greedy"}[i%2], i)
		args += " " + name
	}
	saveRuns(t, runs)
	r := compared(t, "greedy --label today"+args)
	if len(r.Ranking) != 101 || len(r.AllPairs) != 5050 || r.Ranking[0].Label != "today" || r.Ranking[1].Label != "v1" || r.Ranking[1].File != "1.run" {
		t.Errorf("got %d pairs and %+v", len(r.AllPairs), r.Ranking[:2])
	}
	output := clitest.Output(t, "compare"+args)
	if !strings.Contains(output, "CV v99 (greedy)") || strings.Count(output, "\n") > 120 {
		t.Errorf("got:\n%s", output)
	}
	clitest.WantPhrases(t, clitest.Output(t, "compare 0.run 1.run --label old --label="), "v1 (B) against old (A)")
}

func TestCompareRefusesFilesOfOtherBoards(t *testing.T) {
	const base = "--solver naive --games 20" + clitest.Tight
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
		clitest.WantRefusal(t, "compare "+args, cli.ExitFailure, message)
	}
}

func TestCompareUsesTheGamesThatFilesShare(t *testing.T) {
	saveRuns(t, map[string]string{
		"long.run": "--solver naive --games 90" + clitest.Tight, "short.run": "--solver greedy --games 40" + clitest.Tight,
		"shard.run": "--solver greedy --games 90 --shard 1/3" + clitest.Tight,
	})
	for _, c := range []struct{ args, alone, warning string }{
		{"long.run short.run", "--games 40", "only the 40 games that all share"},
		{"long.run shard.run", "--games 90 --shard 1/3", "only the 30 games (30 to 59) that all share"},
		{"long.run greedy --games 500", "--games 90", "only the 90 games"},
		{"long.run short.run --games 10", "--games 10", ""},
	} {
		end := clitest.Try(t, "", "compare --json "+c.args)
		r := clitest.Decode[comparereport.Report](t, end, 0)
		for _, run := range r.Runs {
			if alone := clitest.SummaryOf(t, c.alone+" --solver "+run.Solver+clitest.Tight); run.Signature != alone.Signature {
				t.Errorf("%s counts other games than %s", c.args, c.alone)
			}
		}
		if !strings.Contains(end.Stderr, c.warning) || (c.warning == "") != (len(r.Warnings) == 0) {
			t.Errorf("%s warns %q and %q, want %q", c.args, end.Stderr, r.Warnings, c.warning)
		}
	}
}

func TestCompareTakesAnUnfinishedFileOnlyIfAsked(t *testing.T) {
	t.Chdir(t.TempDir())
	var played runreport.Report
	for played.Games == 0 {
		played = clitest.Decode[runreport.Report](t, clitest.CutShort(t, "--solver naive --games 1e12 --json --force --out a.run"+clitest.Tight), cli.ExitInterrupted)
	}
	clitest.WantRefusal(t, "compare a.run naive", cli.ExitFailure, "--resume")
	if r := compared(t, "a.run naive --partial"); r.Games != played.Games || r.Pairs[0].DifferentGames != 0 || r.Warnings == nil {
		t.Errorf("a file of %d games gives %+v", played.Games, r)
	}
}

func TestCompareFollowsABoardListThatMoved(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Output(t, "deal --games 40 --out list.txt"+clitest.Tight)
	clitest.Output(t, "deal --games 40 --seed 2 --out other.txt"+clitest.Tight)
	clitest.Output(t, "--solver naive --boards list.txt --out a.run")
	clitest.Output(t, "--solver greedy --boards list.txt --out b.run")
	want := compared(t, "a.run greedy").Pairs[0]
	if err := os.Rename("list.txt", "moved.txt"); err != nil {
		t.Fatal(err)
	}
	clitest.WantRefusal(t, "compare a.run greedy", cli.ExitFailure, "list.txt")
	clitest.WantRefusal(t, "compare a.run greedy --boards other.txt", cli.ExitFailure, "the board lists differ")
	if got := compared(t, "a.run greedy --boards moved.txt").Pairs[0]; got.Pair != want.Pair {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := compared(t, "a.run b.run").Pairs[0]; got.Pair != want.Pair || !strings.Contains(got.Examples[0].Unknown, "list.txt") {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
