//go:build unix

package durable

import (
	"io/fs"
	"os"
	"syscall"
)

// giveToOwnerOf keeps a file that root replaces readable by the service that owns it.
func giveToOwnerOf(path string, old fs.FileInfo) error {
	owner := old.Sys().(*syscall.Stat_t)
	return os.Chown(path, int(owner.Uid), int(owner.Gid))
}

func syncDirectory(path string) error { return syncFile(path, os.O_RDONLY) }
