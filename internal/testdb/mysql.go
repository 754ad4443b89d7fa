package testdb

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	_ "github.com/go-sql-driver/mysql" // the driver that exec uses
)

// A MySQLServer is a private MariaDB or MySQL on loopback. It ends with this process, however that ends.
type MySQLServer struct {
	*daemon
	databases atomic.Int64
}

var sharedMySQL = sync.OnceValues(func() (*MySQLServer, error) { return StartMySQL(Options{}) })

// StartMySQL starts MariaDB, or the MySQL that ONEFOLD_TEST_MYSQLD names. The error is ErrAbsent if
// there is neither.
func StartMySQL(options Options) (*MySQLServer, error) {
	d, err := newDaemon(options.Dir)
	if err != nil {
		return nil, err
	}
	prepare := prepareMariaDB
	if MySQLProper() {
		prepare = prepareMySQL
	}
	line, err := prepare(d, options)
	if err != nil {
		d.Close()
		return nil, err
	}
	line = append(line, "--tmpdir="+d.dir, "--socket="+filepath.Join(d.dir, "socket"), "--bind-address="+loopback, "--character-set-server=utf8mb4")
	if !options.Durable {
		line = append(line, "--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=0", "--innodb-file-per-table=0", "--innodb-fast-shutdown=2")
	}
	m := &MySQLServer{daemon: d}
	d.commandLine = func() ([]string, error) { return append(line, "--port="+strconv.Itoa(d.port)), nil }
	d.ping = func(ctx context.Context) error { return m.exec(ctx, "SELECT 1") }
	if err := d.start(); err != nil {
		return nil, err
	}
	return m, nil
}

// MySQLProper reports whether this run has MySQL in place of MariaDB.
func MySQLProper() bool { return os.Getenv("ONEFOLD_TEST_MYSQLD") != "" }

// prepareMariaDB has nothing to install, since a MariaDB without accounts needs no files.
func prepareMariaDB(d *daemon, options Options) (line []string, err error) {
	program, err := findProgram("mariadbd", "/usr/sbin")
	if line = []string{program, "--no-defaults", "--datadir=" + d.dir, "--skip-grant-tables"}; !options.Durable {
		line = append(line, "--innodb-log-file-size=16M", "--debug-no-sync")
	}
	return line, err
}

// prepareMySQL makes a data folder, whose root has no password: without accounts, MySQL would not listen.
func prepareMySQL(d *daemon, _ Options) ([]string, error) {
	line := []string{os.Getenv("ONEFOLD_TEST_MYSQLD"), "--no-defaults", "--datadir=" + filepath.Join(d.dir, "data")}
	if output, err := d.command(line[0], append(line[1:], "--initialize-insecure")...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s: %w: %s", line[0], err, output)
	}
	return append(line, "--mysqlx=OFF", "--skip-log-bin"), nil
}

func (m *MySQLServer) exec(ctx context.Context, statement string) error {
	admin, err := sql.Open("mysql", "root@tcp("+m.Address()+")/")
	if err != nil {
		return err
	}
	defer admin.Close()
	_, err = admin.ExecContext(ctx, statement)
	return err
}

// URL returns the location of one of its databases.
func (m *MySQLServer) URL(database string) string {
	return fmt.Sprintf("mysql://root@%s/%s", m.Address(), database)
}

// CreateDatabase makes an empty database, and returns its URL.
func (m *MySQLServer) CreateDatabase() (string, error) {
	name := fmt.Sprint("test_", m.databases.Add(1))
	return m.URL(name), m.exec(context.Background(), "CREATE DATABASE "+name)
}

// MySQL returns the URL of an empty database in a server that the test binary's tests share.
func MySQL(t testing.TB) string {
	t.Helper()
	server, err := sharedMySQL()
	Require(t, err)
	location, err := server.CreateDatabase()
	Require(t, err)
	return location
}
