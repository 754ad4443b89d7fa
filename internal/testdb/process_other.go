//go:build !unix

package testdb

import (
	"os"
	"syscall"
)

func detached() *syscall.SysProcAttr { return nil }

func unprivileged(string) (*syscall.SysProcAttr, error) { return nil, nil }

func killFamily(parent *os.Process) { _ = parent.Kill() }
