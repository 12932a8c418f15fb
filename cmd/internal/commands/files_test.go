//go:build unix

package commands

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
)

const tiny = " --board 4x4x3 --games 5 "

// writers has a command line for each way to write a file, whose name is to follow.
var writers = []string{
	"run" + tiny + "--out",
	"compare naive greedy" + tiny + "--html",
	"sweep" + tiny + "--csv",
	"sweep" + tiny + "--svg",
	"sweep" + tiny + "--markdown",
	"watch --board 4x4x3 --html",
	"watch --board 4x4x3 --svg",
	"analyze --board 3x3x1 --html",
	"merge a.run --out",
	"export a.run --out",
	"positions" + tiny + "--out",
	"deal" + tiny + "--out",
	"check list.txt --game 0 --start 1,1 --out",
	"convert list.txt --to hex",
}

// withInputs moves to a folder that holds a run file and a board list.
func withInputs(t *testing.T) {
	t.Chdir(t.TempDir())
	clitest.Output(t, tiny+"--out a.run")
	clitest.Output(t, "deal"+tiny+"--out list.txt")
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startLongRun returns once the run has saved some games. The function that it returns waits for the run to end.
func startLongRun(ctx context.Context, t *testing.T, path string) (wait func() (code int, stderr string)) {
	var stderr strings.Builder
	done := make(chan int, 1)
	go func() {
		done <- All.Run(ctx, strings.Fields("--solver naive --workers 1 --games 1e12 --out "+path), nil, io.Discard, &stderr)
	}()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if info, err := os.Stat(path); err == nil && info.Size() > 500 {
			return func() (int, string) {
				code := <-done
				return code, stderr.String()
			}
		}
	}
	t.Fatal("the run saved nothing")
	return nil
}

func TestNoCommandReplacesARunThatIsBeingWritten(t *testing.T) {
	withInputs(t)
	ctx, interrupt := context.WithCancel(t.Context())
	wait := startLongRun(ctx, t, "live.run")
	must(t, os.Symlink("live.run", "link"))
	for _, line := range writers {
		clitest.WantRefusal(t, line+" live.run --force", cli.ExitFailure, "another run is writing")
		clitest.WantRefusal(t, line+" link --force", cli.ExitFailure, "another run is writing")
	}
	interrupt()
	if code, stderr := wait(); code != cli.ExitInterrupted || clitest.Object(t, "merge --partial live.run")["games_planned"] != 1e12 {
		t.Errorf("the run ended with %d and %q", code, stderr)
	}
}

func TestNoCommandReplacesItsOwnInput(t *testing.T) {
	model := contents(t, "../../../solver/shipped.model")
	withInputs(t)
	must(t, os.WriteFile("my.model", []byte(model), 0o666))
	must(t, os.WriteFile("bot.sh", []byte("exit 1"), 0o777))
	must(t, os.WriteFile("one.mine", []byte("3x3x1\nHHH\nHHH\nHHH\n"), 0o666))
	must(t, os.Symlink("list.txt", "soft"))
	must(t, os.Link("list.txt", "hard"))
	for _, line := range []string{
		"--boards list.txt --out list.txt",
		"--boards list.txt --out soft",
		"--boards hard --out ./list.txt",
		"deal --boards list.txt --out list.txt",
		"compare naive greedy --boards list.txt --html list.txt",
		"compare a.run greedy --html a.run",
		"watch list.txt --html list.txt",
		"watch --boards soft --svg list.txt",
		"analyze one.mine --html one.mine",
		"convert list.txt --to hex list.txt",
		"merge a.run --out a.run",
		"export a.run --out a.run",
		tiny + "--solver learned:model=my.model --out my.model",
		tiny + "--solver exec:./bot.sh --out bot.sh",
		"compare naive exec:./bot.sh --html bot.sh",
	} {
		output := line[strings.LastIndex(line, " ")+1:]
		before := contents(t, output)
		clitest.WantRefusal(t, line+" --force", cli.ExitUsage, "an input of this command")
		if contents(t, output) != before {
			t.Errorf("solve %s changed its input", line)
		}
	}

	stdin, err := os.Open("list.txt")
	must(t, err)
	defer stdin.Close()
	if code := All.Run(t.Context(), strings.Fields("--boards - --out list.txt --force"), stdin, io.Discard, io.Discard); code != cli.ExitUsage {
		t.Errorf("a run over its own standard input ends with %d", code)
	}
}

func TestForceKeepsTheMode(t *testing.T) {
	withInputs(t)
	for _, line := range writers {
		must(t, os.WriteFile("old", []byte("old"), 0o666))
		must(t, os.Chmod("old", 0o660))
		clitest.WantRefusal(t, line+" old", cli.ExitFailure, "already exists")
		clitest.Output(t, line+" old --force")
		if info, _ := os.Stat("old"); info.Mode() != 0o660 || contents(t, "old") == "old" {
			t.Errorf("solve %s leaves mode %v and %d bytes", line, info.Mode(), info.Size())
		}
	}
}

func TestForceReplacesNothingUntilTheWorkCanStart(t *testing.T) {
	withInputs(t)
	before := contents(t, "a.run")
	for _, line := range []string{
		"--solver exec:./absent --out", "--solver exec:false --out", "--boards absent --out",
		"compare naive exec:./absent --html", "sweep --solver exec:./absent --csv", "watch --solver exec:./absent --html",
	} {
		end := clitest.Try(t, "", line+" a.run --force")
		if left, _ := filepath.Glob("*"); end.Code != cli.ExitFailure || contents(t, "a.run") != before || len(left) != 2 {
			t.Errorf("solve %s ends with %+v, and leaves %q", line, end, left)
		}
	}
}

func TestARunWhoseFileVanishedSaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("folder", 0o777))
	for path, vanish := range map[string]func() error{
		"removed.run":  func() error { return os.Remove("removed.run") },
		"replaced.run": func() error { os.WriteFile("new", nil, 0o666); return os.Rename("new", "replaced.run") },
		"folder/a.run": func() error { return os.Rename("folder", "elsewhere") },
	} {
		wait := startLongRun(t.Context(), t, path)
		must(t, vanish())
		code, stderr := wait()
		rescued := path != "folder/a.run"
		if code != cli.ExitFailure || !strings.Contains(stderr, "vanished") || strings.Contains(stderr, "--resume --out "+path+".rescued") != rescued {
			t.Errorf("%s: exit %d and %q", path, code, stderr)
		}
		if rescued && clitest.Object(t, "merge --partial "+path+".rescued")["games"] == 0.0 {
			t.Errorf("no games of %s were rescued", path)
		}
	}
}

func TestAnInterruptedReportGoesBesideTheOldOne(t *testing.T) {
	t.Chdir(t.TempDir())
	const sweep = "sweep --board 30x30x1 --mines 1:800 --solver naive --games 100 --workers 1 "
	for _, line := range []string{sweep + "--csv", sweep + "--svg", "compare naive greedy --games 1e9 --workers 1 --html"} {
		must(t, os.WriteFile("old.txt", []byte("kept"), 0o666))
		end := clitest.CutShort(t, line+" old.txt --force")
		if contents(t, "old.txt") != "kept" || contents(t, "old.partial.txt") == "" || !strings.Contains(end.Stderr, "old.partial.txt") {
			t.Errorf("solve %s ends with %+v", line, end)
		}
		must(t, os.Remove("old.partial.txt"))
	}
}
