package bot

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sapper/sapper/internal/text"
)

// child is a running program, with the ends of its pipes. It knows nothing of the protocol.
type child struct {
	stdin, stdout *os.File
	exited        chan struct{} // closed once state is set
	state         *os.ProcessState
	drained       chan struct{} // closed once stderr is complete
	stderr        tail
	// kill ends the program and all that it started, and wakes whoever waits on its pipes. Any goroutine may
	// call it, any number of times.
	kill func()
}

// drainTime is how long pipes stay open after the program has gone, in case a process that left its group
// holds them.
const drainTime = 500 * time.Millisecond

func startChild(argv []string) (*child, error) {
	theirIn, stdin, errIn := os.Pipe()
	stdout, theirOut, errOut := os.Pipe()
	stderr, theirErr, errErr := os.Pipe()
	defer closeAll(theirIn, theirOut, theirErr)

	c := &child{stdin: stdin, stdout: stdout, exited: make(chan struct{}), drained: make(chan struct{})}
	err := errors.Join(errIn, errOut, errErr)
	if err == nil {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = theirIn, theirOut, theirErr
		started := make(chan error)
		go c.supervise(cmd, started, stderr)
		err = <-started
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, err
	}
	return c, nil
}

// supervise runs the program from start to end.
func (c *child) supervise(cmd *exec.Cmd, started chan<- error, stderr *os.File) {
	// Linux ties the program's life to the thread that starts it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	killGroup, err := startGroup(cmd)
	if err != nil {
		started <- err
		return
	}
	killGroup = sync.OnceFunc(killGroup)
	c.kill = func() {
		killGroup()
		cmd.Process.Kill() // in case it left the group
	}
	started <- nil
	go func() {
		io.Copy(&c.stderr, stderr)
		close(c.drained)
	}()

	cmd.Wait()
	killGroup()
	c.state = cmd.ProcessState
	close(c.exited)
	time.AfterFunc(drainTime, func() { closeAll(c.stdin, c.stdout, stderr) })
}

// stop ends the program's input, gives it some time to leave, and then kills it. It reports whether the
// program left by itself.
func (c *child) stop(grace time.Duration) (left bool) {
	c.stdin.Close()
	select {
	case <-c.exited:
		left = true
	case <-time.After(grace):
		c.kill()
		<-c.exited
	}
	<-c.drained
	return left
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		f.Close()
	}
}

// How much of a bot's stderr is kept for an error message.
const (
	tailBytes = 2048
	tailLines = 10
)

// tail is a writer that remembers only the end of what it was given.
type tail struct{ kept []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p[max(0, len(p)-tailBytes):]...)
	t.kept = slices.Delete(t.kept, 0, max(0, len(t.kept)-tailBytes))
	return len(p), nil
}

// lines returns the last lines, with all but the first indented, and no control character that a terminal would obey.
func (t *tail) lines() string {
	lines := strings.FieldsFunc(string(t.kept), func(r rune) bool { return r == '\n' || r == '\r' })
	return text.PrintableLines(strings.Join(lines[max(0, len(lines)-tailLines):], "\n  "))
}
