//go:build !unix && !windows

package bot

import (
	"errors"
	"os/exec"
)

// startGroup fails where there are no other programs to start, as in a browser.
func startGroup(*exec.Cmd) (kill func(), err error) { return nil, errors.ErrUnsupported }
