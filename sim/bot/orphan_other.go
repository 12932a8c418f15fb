//go:build unix && !linux

package bot

import "syscall"

// dieWithParent does nothing here: the bot of a killed host sees only the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}
