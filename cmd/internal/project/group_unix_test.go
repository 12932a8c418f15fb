//go:build unix

package project

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// inOwnGroup makes cancelling cmd kill its children too. It returns a function that kills any that outlive it.
func inOwnGroup(cmd *exec.Cmd) (kill func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return func() {
		if cmd.Process != nil {
			cmd.Cancel()
		}
	}
}

func TestAStoppedScriptLeavesNoChild(t *testing.T) {
	s := newSandbox(t)
	name := filepath.Join(s.clone, "pipe")
	s.mustRun(t, "mkfifo pipe")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	go s.run(ctx, "(sleep 20; echo orphan) >pipe & wait")
	pipe, err := os.Open(name) // this waits for the child
	check(t, err)
	defer pipe.Close()
	stop()
	if said, err := io.ReadAll(pipe); len(said) > 0 || err != nil {
		t.Errorf("got %q, %v", said, err)
	}
}
