//go:build unix

package testdb

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
)

const nobody = 65534

// detached keeps a process from the Ctrl-C that is meant for the tests.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// unprivileged hands dir to the user "nobody" if we are root, as whom neither PostgreSQL nor
// PgBouncer will run.
func unprivileged(dir string) (*syscall.SysProcAttr, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}, os.Chown(dir, nobody, nobody)
}

// killFamily kills a process and its children. Where /proc does not list those, they end by
// themselves when they find their parent gone.
func killFamily(parent *os.Process) {
	if parent.Signal(syscall.SIGSTOP) != nil {
		return
	}
	children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", parent.Pid))
	for child := range strings.FieldsSeq(string(children)) {
		if pid, err := strconv.Atoi(child); err == nil {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	_ = parent.Kill()
}
