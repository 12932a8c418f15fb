package bot

import "syscall"

// dieWithParent has the kernel kill the bot if we are killed too abruptly to do it.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
