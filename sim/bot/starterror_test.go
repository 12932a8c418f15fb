//go:build unix

package bot

import (
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
)

func TestBotsThatCannotStart(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string, mode os.FileMode) {
		if err := os.WriteFile(name, []byte(text), mode); err != nil {
			t.Fatal(err)
		}
	}
	write("plain.py", "pass\n", 0o644)
	write("bare.py", "pass\n", 0o755)
	write("windows.sh", "#!/bin/sh\r\n", 0o755)
	for program, want := range map[string]string{
		"no-such-bot":   `"no-such-bot" was not found on PATH`,
		"./no-such-bot": "no such file",
		"DEPTH=2":       "exec:env",
		"plain.py":      "for the file in this folder, write ./plain.py",
		"./plain.py":    "chmod +x",
		"./bare.py":     "a #! line",
		"./windows.sh":  "CRLF",
		"./":            "it is a folder",
	} {
		p := start(t.Context(), []string{program}, 0)
		if err := p.Play(deal(t, engine.Beginner, 0).View()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", program, err, want)
		}
		p.Close()
	}
}
