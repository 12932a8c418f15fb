//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
)

// shell runs a script, and returns what it printed and its exit code.
func shell(t *testing.T, script string) (output string, code int) {
	process := exec.CommandContext(t.Context(), "sh", "-c", script)
	printed, _ := process.CombinedOutput()
	return string(printed), process.ProcessState.ExitCode()
}

func filesHere() []string {
	names, _ := filepath.Glob("*") // hidden ones too
	return names
}

func TestEverySignalLeavesTheOldFileAndNoTemporaryOne(t *testing.T) {
	install(t)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		for _, c := range []struct {
			command, growing string
			left             []string
		}{
			{"positions", ".solve-*", []string{"old.partial.txt", "old.txt"}},
			{"run", "old.partial.txt", []string{"old.partial.txt", "old.txt"}},
			{"deal", ".solve-*", []string{"old.txt"}},
		} {
			shell(t, "rm -f old.*; printf kept > old.txt")
			process := start(t, exec.Command("solve", strings.Fields(c.command+" "+quickRun+"--games 1e9 --out old.txt --force")...))
			waitForSize(t, c.growing, 1000)
			process.Process.Signal(signal)
			process.Wait()
			if old, _ := os.ReadFile("old.txt"); string(old) != "kept" || process.ProcessState.ExitCode() != 130 || !slices.Equal(filesHere(), c.left) {
				t.Errorf("%v ends %s with %v, and leaves %.20q among %q", signal, c.command, process.ProcessState, old, filesHere())
			}
		}
	}
}

func TestARunUnderNohupOutlivesAHangUp(t *testing.T) {
	install(t)
	process := start(t, exec.CommandContext(t.Context(), "sh", "-c", "trap '' HUP; exec solve "+quickRun+"--games 1e9 --out a.run"))
	waitForSize(t, "a.run", 1000)
	process.Process.Signal(syscall.SIGHUP)
	waitForSize(t, "a.run", sizeOf("a.run")+200_000) // more than the last flush of a run that was stopping
	process.Process.Kill()
	if process.Wait(); process.ProcessState.Exited() {
		t.Errorf("the run ended with %v", process.ProcessState)
	}
}

func TestTheShellsFilesAreWrittenToAndNeverReplaced(t *testing.T) {
	install(t)
	const deal = "solve deal --board 4x4x3 --games 2 "
	boards, _ := shell(t, deal+"; ln -s /dev/stdout link")
	for _, flags := range []string{
		"--out /dev/stdout >>log", "--out /dev/stdout --force >>log", "--out link --force >>log",
		"--out /dev/stderr --force 2>>log", "--out /dev/fd/3 --force 3>>log",
	} {
		if got, _ := shell(t, "echo kept >log; "+deal+flags+"; cat log"); got != "kept\n"+boards {
			t.Errorf("%s gives %q", flags, got)
		}
	}
	for _, flags := range []string{"--out /dev/stdout >>log", "--out /dev/fd/3 3>>log", "--out log >>log"} {
		_, code := shell(t, "echo kept >log; solve --games 1 --force "+flags)
		if log, _ := os.ReadFile("log"); code != 2 || string(log) != "kept\n" {
			t.Errorf("a run with %s ends with %d, and leaves %q", flags, code, log)
		}
	}
	if got, _ := shell(t, "solve sweep --board 4x4x3 --games 2 --csv /dev/stdout"); strings.Contains(got, "Win rate") {
		t.Errorf("the table is among the CSV:\n%s", got)
	}
}

func TestAChangedBotIsNeitherResumedNorMerged(t *testing.T) {
	install(t)
	const run = `solve --difficulty beginner --games 20 --workers 1 --solver "exec:sh -c 'sh bot.sh'" `
	if output, code := shell(t, "set -e; echo solve bot --solver greedy >bot.sh; "+run+"--shard 0/2 --out 0.run"); code != 0 {
		t.Fatal(output)
	}
	if err := os.Truncate("0.run", sizeOf("0.run")-1); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		script, want string
		code         int
	}{
		{run + "--out bot.sh --force", "an input of this command", 2},
		{"echo solve bot --solver naive >bot.sh; " + run + "--shard 1/2 --out 1.run", "Win rate", 0},
		{run + "--shard 0/2 --out 0.run --resume", "bot.sh has changed", 1},
		{run + "--shard 0/2 --out 0.run --resume --ignore-changes", "Win rate", 0},
		{"solve merge 0.run 1.run", "bot.sh has changed", 1},
		{"solve merge 0.run 1.run --ignore-changes", "of 20 games", 0},
	} {
		if output, code := shell(t, step.script); code != step.code || !strings.Contains(output, step.want) {
			t.Fatalf("%s: exit %d: %s", step.script, code, output)
		}
	}
}

// hog is a program whose one command takes ever more memory while it writes a file.
var hog = cli.Program{{Name: "hog", Summary: "take all the memory", Setup: func(*pflag.FlagSet) cli.Action {
	return func(e *cli.Env, _ []string) error {
		return e.WriteFile("a.txt", false, func(io.Writer) error {
			for blocks := [][]byte{}; ; time.Sleep(2 * time.Millisecond) {
				blocks = append(blocks, make([]byte, 1<<20))
			}
		})
	}
}}}

func TestRunningOutOfMemoryTakesOneSentence(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells a process its limits")
	}
	install(t)
	output, code := shell(t, "ulimit -d 800000; SAPPER_TEST_HOG=1 solve")
	if code != 1 || strings.Count(output, "\n") != 1 || !strings.Contains(output, "out of memory") || len(filesHere()) > 0 {
		t.Errorf("exit %d with %q left: %.500s", code, filesHere(), output)
	}
}
