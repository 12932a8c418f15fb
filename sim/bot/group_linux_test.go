package bot

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/engine"
)

func init() {
	acts["host"] = func() {
		var game engine.Game
		game.Deal(engine.Beginner, engine.Safe, 1, 0)
		start(context.Background(), []string{"sh", "-c", `echo $$ >"$PID_FILE"; exec sleep 60`}, 0).Play(game.View())
	}
}

// eventually waits for something that another process is about to do.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func awaitPID(t *testing.T, file string) string {
	var text []byte
	eventually(t, "the process starts", func() bool {
		text, _ = os.ReadFile(file)
		return len(text) > 0
	})
	return strings.TrimSpace(string(text))
}

func awaitDeath(t *testing.T, pid string) {
	eventually(t, "process "+pid+" ends", func() bool {
		stat, err := os.ReadFile("/proc/" + pid + "/stat")
		return err != nil || strings.Contains(string(stat), ") Z ")
	})
}

func TestTheBotsChildrenEndWithIt(t *testing.T) {
	for name, rest := range map[string]string{
		"finishes": `exec "$1" act honest`,
		"exits":    `exit 1`,
		"babbles":  `trap '' TERM; echo hello; wait`,
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "pid")
			p := start(t.Context(), []string{"sh", "-c", `sleep 60 & echo $! >"$0"; ` + rest, file, os.Args[0]}, 0)
			if err := p.Play(deal(t, engine.Beginner, 0).View()); (err == nil) != (name == "finishes") {
				t.Errorf("Play returned %v", err)
			}
			p.Close()
			awaitDeath(t, awaitPID(t, file))
		})
	}
}

func TestTheBotEndsWithAKilledHost(t *testing.T) {
	file := filepath.Join(t.TempDir(), "pid")
	host := exec.Command(os.Args[0], "act", "host")
	host.Env = append(os.Environ(), "PID_FILE="+file)
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	pid := awaitPID(t, file)
	host.Process.Kill()
	host.Wait()
	awaitDeath(t, pid)
}
