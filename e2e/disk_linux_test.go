package e2e

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/testdb"
)

func TestTheDiskFillsUp(t *testing.T) {
	t.Parallel()
	for name, create := range map[string]func(t *testing.T, disk string) string{
		"sqlite": func(t *testing.T, disk string) string { return filepath.Join(disk, filepath.Base(testdb.SQLite(t))) },
		"postgres": func(t *testing.T, disk string) string {
			_, location := testdb.Private(t, testdb.Options{Dir: disk})
			return location
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			disk := smallDisk(t)
			s := newSite(t, create(t, disk))
			s.runOutOfRoom(s.serve(), func() func() { return fill(t, disk) })
		})
	}
}

// This one needs no privileges.
func TestSQLiteMeetsAFileSizeLimit(t *testing.T) {
	t.Parallel()
	s := newSite(t, testdb.SQLite(t))
	server := s.serve()
	s.runOutOfRoom(server, func() func() {
		var usual unix.Rlimit
		process := server.command.Process.Pid
		check(t, unix.Prlimit(process, unix.RLIMIT_FSIZE, nil, &usual))
		check(t, unix.Prlimit(process, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1 << 20, Max: usual.Max}, nil))
		return func() { check(t, unix.Prlimit(process, unix.RLIMIT_FSIZE, &usual, nil)) }
	})
}

// runOutOfRoom grants points until that fails, reads them, and sends the last grant again once
// there is room.
func (s *site) runOutOfRoom(server server, takeRoom func() (free func())) {
	api := balance(s.t, server.Client)
	p, granted := newPair(api.Client, 0), int64(0)
	var last apitest.JSON
	s.underTraffic(api, func() {
		defer takeRoom()()
		eventually(s.t, "a write fails", func() bool {
			last = p.grant(p.source, 1)
			answer := server.Post(last)
			if answer.Status == http.StatusOK {
				granted++
				return false
			}
			answer.Refused(http.StatusServiceUnavailable, "unavailable")
			return true
		})
		expectBalance(server.Client, p.source, 100+granted)
	})
	p.Post(last).Expect(http.StatusOK)
	p.expect(100+granted+1, 500)
}

// smallDisk mounts a file system of the test's own.
func smallDisk(t *testing.T) string {
	disk, err := os.MkdirTemp("", "onefold-disk-")
	check(t, err)
	if err := unix.Mount("tmpfs", disk, "tmpfs", 0, "size=128m,mode=1777"); err != nil {
		t.Skipf("this user may not mount a tmpfs: %v", errors.Join(err, os.Remove(disk)))
	}
	// The shell's input closes even if the tests are killed.
	sweeper := exec.Command("sh", "-c", `read _; umount -l "$0" && rmdir "$0"`, disk)
	sweeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	alive, err := sweeper.StdinPipe()
	check(t, errors.Join(err, sweeper.Start()))
	t.Cleanup(func() { check(t, errors.Join(alive.Close(), sweeper.Wait())) })
	return disk
}

// fill takes all the room that is left on a disk, until free is called.
func fill(t *testing.T, disk string) (free func()) {
	ballast, err := os.Create(filepath.Join(disk, "ballast"))
	check(t, err)
	for block := make([]byte, 1<<20); err == nil; {
		_, err = ballast.Write(block)
	}
	if !errors.Is(err, unix.ENOSPC) {
		t.Error(err)
	}
	return func() { check(t, errors.Join(ballast.Close(), os.Remove(ballast.Name()))) }
}
