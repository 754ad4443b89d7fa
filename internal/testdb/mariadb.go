package testdb

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	_ "github.com/go-sql-driver/mysql" // the driver that MariaDB.admin uses
)

// A MariaDB is a private server on loopback. It ends with this process, however that ends.
type MariaDB struct {
	daemon    *daemon
	admin     *sql.DB
	databases atomic.Int64
}

var sharedMariaDB = sync.OnceValues(func() (*MariaDB, error) { return StartMariaDB(Options{}) })

// StartMariaDB starts a server that has no accounts, and so needs no installing. The error is
// ErrAbsent if MariaDB is not installed.
func StartMariaDB(options Options) (*MariaDB, error) {
	program, err := findProgram("mariadbd", "/usr/sbin")
	if err != nil {
		return nil, err
	}
	d, err := newDaemon(options.Dir)
	if err != nil {
		return nil, err
	}
	settings := []string{"--no-defaults", "--datadir=" + d.dir, "--tmpdir=" + d.dir, "--socket=" + filepath.Join(d.dir, "socket"),
		"--bind-address=" + loopback, "--skip-grant-tables", "--character-set-server=utf8mb4"}
	if !options.Durable {
		settings = append(settings, "--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=0", "--innodb-file-per-table=0",
			"--innodb-log-file-size=16M", "--debug-no-sync", "--innodb-fast-shutdown=2")
	}
	m := &MariaDB{daemon: d}
	for range portAttempts {
		if d.port, err = freePort(); err == nil {
			if err = m.run(program, append(settings, "--port="+strconv.Itoa(d.port))); err == nil {
				return m, nil
			}
		}
	}
	d.Close()
	return nil, err
}

func (m *MariaDB) run(program string, settings []string) (err error) {
	d := m.daemon
	command := d.command(program, append(settings, "--log-error=log.err")...)
	if err := command.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	d.process, d.exited = command.Process, exited
	go func() {
		_ = command.Wait()
		close(exited)
	}()
	m.admin, err = sql.Open("mysql", role+"@tcp("+d.Address()+")/")
	if err = errors.Join(err, os.WriteFile(filepath.Join(d.dir, "pid"), []byte(strconv.Itoa(d.process.Pid)), 0o600)); err != nil {
		return err
	}
	for deadline := time.After(patience); m.admin.Ping() != nil; {
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-exited:
		case <-deadline:
			d.stop()
		}
		output, _ := os.ReadFile(filepath.Join(d.dir, "log.err"))
		return fmt.Errorf("start %s:\n%s", program, output)
	}
	return nil
}

// CreateDatabase makes an empty database, and returns its URL.
func (m *MariaDB) CreateDatabase() (string, error) {
	name := fmt.Sprint("test_", m.databases.Add(1))
	_, err := m.admin.Exec("CREATE DATABASE " + name)
	return fmt.Sprintf("mysql://%s@%s/%s", role, m.daemon.Address(), name), err
}

// Close stops the server, and removes its files.
func (m *MariaDB) Close() {
	_ = m.admin.Close()
	m.daemon.stop()
	_ = os.Remove(filepath.Join(m.daemon.dir, "pid"))
	m.daemon.Close()
}

// MySQL returns the URL of an empty database in a MariaDB that the test binary's tests share.
func MySQL(t testing.TB) string {
	t.Helper()
	server, err := sharedMariaDB()
	Require(t, err)
	location, err := server.CreateDatabase()
	Require(t, err)
	return location
}
