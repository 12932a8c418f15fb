package cli

import (
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// tryLock claims a file until it is closed, and reports false if another process holds it. A lock on Windows
// keeps readers out too, so it covers one byte far past the end.
func tryLock(file *os.File) bool {
	const mode = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	at := &windows.Overlapped{OffsetHigh: math.MaxInt32}
	return windows.LockFileEx(windows.Handle(file.Fd()), mode, 0, 1, 0, at) != windows.ERROR_LOCK_VIOLATION
}
