//go:build !unix

package project

import "os/exec"

// inOwnGroup has nothing to do where no sandbox runs.
func inOwnGroup(*exec.Cmd) (kill func()) { return func() {} }
