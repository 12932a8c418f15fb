//go:build unix

package bot

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd in a process group of its own, and returns a function that kills the group.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	group := -cmd.Process.Pid
	return func() { syscall.Kill(group, syscall.SIGKILL) }, nil
}
