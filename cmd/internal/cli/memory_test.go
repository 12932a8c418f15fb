package cli

import (
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

func TestWorkIsFittedToMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(100e6))
	for _, command := range []string{"run --out a.run", "compare naive greedy", "sweep", "watch", "watch --find won", "analyze"} {
		wantRefusal(t, command+" --board 2048x2048x9", exitFailure, "only 100 MB is available")
	}
	if left, _ := filepath.Glob("*"); len(left) > 0 {
		t.Errorf("the refusals left %q", left)
	}
	end := tryLine(t, "", "--board 600x600x300000 --solver naive --games 4 --workers 4")
	if end.code != 0 || !strings.Contains(end.stderr, "playing on 2 workers, not 4") || !strings.Contains(end.stdout, "of 4 games") {
		t.Errorf("got %+v", end)
	}
}
