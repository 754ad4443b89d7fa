package e2e

import "syscall"

// endWithTests has the kernel kill a process if the tests are killed or time out.
func endWithTests() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
