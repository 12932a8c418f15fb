package commands

import (
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
)

func TestWorkIsFittedToMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(100e6))
	for _, command := range []string{"run --out a.run", "compare naive greedy", "sweep", "watch", "watch --find won", "analyze"} {
		clitest.WantRefusal(t, command+" --board 2048x2048x9", cli.ExitFailure, "only 100 MB is available")
	}
	if left, _ := filepath.Glob("*"); len(left) > 0 {
		t.Errorf("the refusals left %q", left)
	}
	end := clitest.Try(t, "", "--board 600x600x300000 --solver naive --games 4 --workers 4")
	if end.Code != 0 || !strings.Contains(end.Stderr, "playing on 2 workers, not 4") || !strings.Contains(end.Stdout, "of 4 games") {
		t.Errorf("got %+v", end)
	}
}

func TestClicksFitsItsWorkersToMemory(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(100e6))
	board := "600x600x1 0,0 " + strings.Repeat("0", 600*600-1) + "1\n"
	end := clitest.Try(t, board+board, "clicks - --workers 2")
	if end.Code != 0 || !strings.Contains(end.Stderr, "on 1 worker, not 2") {
		t.Errorf("got %+v", end)
	}
}
