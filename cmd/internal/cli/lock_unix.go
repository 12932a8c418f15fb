//go:build unix

package cli

import (
	"os"

	"golang.org/x/sys/unix"
)

// tryLock claims a file until it is closed, and reports false if another process holds it. Where the file
// system has no locks, the claim succeeds.
func tryLock(file *os.File) bool {
	return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) != unix.EWOULDBLOCK
}
