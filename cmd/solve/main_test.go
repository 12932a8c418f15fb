//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// These tests need real processes. The test binary is the program when it is called by the name "solve".
func TestMain(m *testing.M) {
	if os.Getenv("SAPPER_TEST_HOG") != "" {
		os.Exit(hog.Main())
	}
	if filepath.Base(os.Args[0]) == "solve" {
		main()
	}
	m.Run()
}

// install puts solve on the PATH, and moves to an empty folder.
func install(t *testing.T) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	if err := os.Symlink(self, filepath.Join(bin, "solve")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Chdir(t.TempDir())
}

func solve(t *testing.T, args string) *exec.Cmd {
	return exec.CommandContext(t.Context(), "solve", strings.Fields(args+" --json")...)
}

type report struct {
	Games, Wins int
	Partial     bool
	Signature   string
	Adjusted    struct{ CI95 [2]float64 }
}

func parse(t *testing.T, output []byte) (r report) {
	t.Helper()
	if err := json.Unmarshal(output, &r); err != nil {
		t.Fatalf("%v in %q", err, output)
	}
	return r
}

func reportOf(t *testing.T, args string) report {
	t.Helper()
	output, err := solve(t, args).CombinedOutput()
	if err != nil {
		t.Fatalf("solve %s: %v: %s", args, err, output)
	}
	return parse(t, output)
}

const quickRun = "--solver greedy --difficulty beginner --workers 1 "

// waitForSize returns once a file that matches a pattern is larger than some bytes.
func waitForSize(t *testing.T, pattern string, bytes int64) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if paths, _ := filepath.Glob(pattern); len(paths) > 0 && sizeOf(paths[0]) > bytes {
			return
		}
	}
	t.Fatalf("%s did not grow past %d bytes", pattern, bytes)
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func start(t *testing.T, process *exec.Cmd) *exec.Cmd {
	t.Helper()
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	return process
}

// Each process is killed just after it has saved some games, and must not have finished by then.
func TestKilledRunResumesToTheSameResult(t *testing.T) {
	install(t)
	const games, run = 200_000, quickRun + "--games 200k"
	saved := 0
	for kill := range 5 {
		const headerAndCutBlock = 1000
		before := sizeOf("a.run")
		process := start(t, solve(t, run+" --resume --out a.run"))
		waitForSize(t, "a.run", before+headerAndCutBlock)
		process.Process.Kill()
		process.Wait()
		now := reportOf(t, "merge --partial a.run").Games
		if process.ProcessState.Exited() || now <= saved || now == games {
			t.Fatalf("kill %d left %d games after %d, and the process ended with %v", kill, now, saved, process.ProcessState)
		}
		saved = now
	}
	if got, want := reportOf(t, run+" --resume --out a.run"), reportOf(t, run); got != want {
		t.Errorf("after the kills: %+v, want %+v", got, want)
	}
}

func TestFullDiskResumesToTheSameResult(t *testing.T) {
	install(t)
	const run = quickRun + "--games 3000"
	full := exec.Command("sh", "-c", "ulimit -f 10; exec solve "+run+" --out a.run")
	output, _ := full.CombinedOutput()
	if full.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), "solve --resume --out a.run") {
		t.Fatalf("%v: %s", full.ProcessState, output)
	}
	if got, want := reportOf(t, "--resume --out a.run"), reportOf(t, run); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCtrlCReportsAndSavesTheGamesFinished(t *testing.T) {
	install(t)
	const run = quickRun + "--games 1e9 --resume --out a.run"
	var output bytes.Buffer
	process := solve(t, run)
	process.Stdout = &output
	start(t, process)
	waitForSize(t, "a.run", 1000)
	if second, _ := solve(t, run).CombinedOutput(); !strings.Contains(string(second), "another run is writing") {
		t.Errorf("a second run on the same file said %q", second)
	}
	process.Process.Signal(syscall.SIGINT)
	if process.Wait(); process.ProcessState.ExitCode() != 130 {
		t.Fatal(process.ProcessState)
	}
	if got, saved := parse(t, output.Bytes()), reportOf(t, "merge --partial a.run"); !got.Partial || got.Games == 0 || got != saved {
		t.Errorf("reported %+v and saved %+v", got, saved)
	}
}

func TestParallelRecipe(t *testing.T) {
	if version, _ := exec.Command("parallel", "--version").Output(); !bytes.HasPrefix(version, []byte("GNU parallel")) {
		t.Skip("GNU parallel is not installed")
	}
	recipe, err := filepath.Abs("../../docs/recipes/parallel.sh")
	if err != nil {
		t.Fatal(err)
	}
	install(t)
	t.Setenv("HOME", t.TempDir())
	const run = "--solver greedy --difficulty beginner --games 1000 --seed 9"
	if output, err := exec.Command(recipe, append([]string{"it's a run", "3"}, strings.Fields(run)...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	t.Chdir("it's a run")
	if got, want := reportOf(t, "merge whole.run"), reportOf(t, run); got != want {
		t.Errorf("the shards give %+v, and one run %+v", got, want)
	}
}
