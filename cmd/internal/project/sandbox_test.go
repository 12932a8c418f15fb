package project

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/cmd/internal/commands"
)

// optional lists the programs that the manual uses and a developer may lack. CI installs them.
var optional = []string{"fish", "parallel", "python3", "zsh"}

// TestMain lets the test binary stand in for solve.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "solve" {
		os.Exit(solveBriefly())
	}
	os.Exit(m.Run())
}

// solveBriefly is solve with a small default for --games.
func solveBriefly() int {
	args := os.Args[1:]
	has := func(flag string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return arg == flag || strings.HasPrefix(arg, flag+"=") })
	}
	if len(args) > 0 && args[0] == "play" {
		return serveBriefly(args)
	}
	plays := len(args) == 0 || strings.HasPrefix(args[0], "-") || slices.Contains([]string{"run", "compare", "sweep"}, args[0])
	if plays && !has("--games") && !has("--boards") && !has("--resume") {
		os.Args = append(os.Args, "--games", fewGames)
	}
	const outOfGames = 4
	code := commands.All.Main()
	if has("--sprt") && code == outOfGames {
		return 0
	}
	return code
}

// serveBriefly starts a server on a free port, and stops it once it has printed its URL.
func serveBriefly(args []string) int {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	code := commands.All.Run(ctx, append(args, "--listen", "127.0.0.1:0"), os.Stdin, onWrite(stop), os.Stderr)
	if ctx.Err() != nil {
		return 0
	}
	return code
}

type onWrite func()

func (f onWrite) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

func skipUnlessInstalled(t *testing.T, script string) {
	for _, program := range optional {
		if _, err := exec.LookPath(program); err != nil && strings.Contains(script, program) {
			t.Skipf("%s is not installed", program)
		}
	}
}

// sandbox is a committed copy of the working tree, with a home folder of its own and solve on its PATH.
type sandbox struct {
	clone string
	env   []string
}

func newSandbox(t *testing.T) sandbox {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it needs a Unix shell and a few seconds")
	}
	for _, program := range []string{"bash", "git"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	top := t.TempDir()
	s := sandbox{clone: filepath.Join(top, "sapper")}
	bin := filepath.Join(top, "bin")
	self, err := os.Executable()
	check(t, err)
	check(t, os.Mkdir(bin, 0o755))
	check(t, os.Symlink(self, filepath.Join(bin, "solve")))
	for _, name := range projectFiles(t) {
		data, err := os.ReadFile(path.Join(root, name))
		check(t, err)
		info, err := os.Stat(path.Join(root, name))
		check(t, err)
		check(t, os.MkdirAll(filepath.Join(s.clone, path.Dir(name)), 0o755))
		check(t, os.WriteFile(filepath.Join(s.clone, name), data, info.Mode()))
	}

	// A git hook's variables would point git at the real repository.
	s.env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_") || strings.HasPrefix(v, "XDG_") || strings.HasPrefix(v, "ZDOTDIR=")
	})
	for _, name := range []string{"GOCACHE", "GOENV", "GOMODCACHE"} { // these would follow HOME
		value, err := exec.Command("go", "env", name).Output()
		check(t, err)
		s.env = append(s.env, name+"="+strings.TrimSpace(string(value)))
	}
	s.env = append(s.env, "HOME="+top, "TMPDIR="+top, "GOBIN="+filepath.Join(top, "installed"),
		fmt.Sprintf("PATH=%s%c%s", bin, os.PathListSeparator, os.Getenv("PATH")))
	s.mustRun(t, `go telemetry off && git init --quiet && git add --all &&
		git -c user.name=test -c user.email=test@example.com commit --quiet --message test`)
	return s
}

// prelude makes any failure fatal, even inside a pipeline. So head must not cut its source short.
const prelude = `set -e -o pipefail
head() { command head "$@" && cat >/dev/null; }
go() { [[ $1 == test ]] || command go "$@"; }
`

// run leaves no process behind, whether the script ends, takes too long or is interrupted.
func (s sandbox) run(ctx context.Context, script string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt) // Ctrl-C does not reach another process group
	defer stop()
	cmd := exec.CommandContext(ctx, "bash", "-c", prelude+script)
	cmd.Dir, cmd.Env, cmd.WaitDelay = s.clone, s.env, time.Second
	defer inOwnGroup(cmd)()
	return cmd.CombinedOutput()
}

func (s sandbox) mustRun(t *testing.T, script string) []byte {
	t.Helper()
	output, err := s.run(t.Context(), script)
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return output
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
