package train

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBadUsageAndInterruption(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old.model", []byte("keep"), 0o600); err != nil {
		t.Fatal(err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for args, want := range map[string]struct {
		code int
		text string
	}{
		"--help":                   {0, "Example:"},
		"":                         {2, "--out FILE"},
		"--out m stray":            {2, "unexpected argument"},
		"--out m --seed 7":         {2, "kept for published results"},
		"--out m --rounds lots":    {2, "not a count"},
		"--out m --rounds 10":      {2, "at least 200 games"},
		"--out m --widths 50":      {2, "multiple of 32"},
		"--out old.model":          {1, "exists"},
		"--out nowhere/m":          {1, "cannot write"},
		"--out m --rounds 10k,20k": {130, "goes on from rollouts"},
	} {
		var output strings.Builder
		if code := Main(ended, strings.Fields(args), &output, &output); code != want.code || !strings.Contains(output.String(), want.text) {
			t.Errorf("train %s: exit %d, %q; want %+v", args, code, output.String(), want)
		}
	}
	if left, _ := filepath.Glob("*model*"); len(left) != 1 {
		t.Errorf("found %v", left)
	}
}
