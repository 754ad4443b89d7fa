// Package testdb gives tests fresh databases: SQLite files, and databases of a private PostgreSQL
// that each test binary starts when it first needs one.
//
// These variables change what a run covers:
//
//	ONEFOLD_TEST_POSTGRES_BIN=DIR  the folder of PostgreSQL's programs
//	ONEFOLD_TEST_MYSQLD=FILE       a MySQL to run in place of MariaDB
//	ONEFOLD_TEST_PGBOUNCER=1       reach PostgreSQL through PgBouncer in transaction mode
//	ONEFOLD_TEST_SKIP_SQLITE=1     skip the SQLite subtests
//	CI                             fail, where a missing program would otherwise skip the test
package testdb

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// shared is what this test binary has started.
var shared struct {
	once   sync.Once
	server *Server
	pooler *Pooler
	err    error
}

// Main runs a package's tests, and stops what they started. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if shared.pooler != nil {
		shared.pooler.Close()
	}
	if shared.server != nil {
		shared.server.Close()
	}
}

// Each runs test as the subtests "sqlite" and "postgres", each on a fresh database.
func Each(t *testing.T, test func(t *testing.T, location string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite returns the path of a database that does not exist yet.
func SQLite(t testing.TB) string {
	t.Helper()
	if os.Getenv("ONEFOLD_TEST_SKIP_SQLITE") != "" {
		t.Skip("ONEFOLD_TEST_SKIP_SQLITE is set")
	}
	return filepath.Join(t.TempDir(), "onefold.db")
}

// Postgres returns the URL of an empty database, which is dropped when the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	shared.once.Do(func() {
		shared.server, shared.err = Start(Options{})
		if shared.err == nil && Pooled() {
			shared.pooler, shared.err = StartPooler(shared.server)
		}
	})
	Require(t, shared.err)
	name, err := shared.server.CreateDatabase()
	Require(t, err)
	t.Cleanup(func() {
		if err := shared.server.Exec("DROP DATABASE " + name + " WITH (FORCE)"); err != nil {
			t.Error(err)
		}
	})
	if shared.pooler != nil {
		return shared.pooler.URL(name)
	}
	return shared.server.URL(name)
}

// Private starts a server for one test, which may kill it, and returns the URL of an empty database.
func Private(t testing.TB, options Options) (server *Server, location string) {
	t.Helper()
	server, err := Start(options)
	Require(t, err)
	t.Cleanup(server.Close)
	if !Pooled() {
		return server, server.URL("postgres")
	}
	pooler, err := StartPooler(server)
	Require(t, err)
	t.Cleanup(pooler.Close)
	return server, pooler.URL("postgres")
}

// Pooled reports whether this run reaches PostgreSQL through PgBouncer.
func Pooled() bool { return os.Getenv("ONEFOLD_TEST_PGBOUNCER") != "" }

// Require ends the test if err is not nil. ErrAbsent only skips it, except in CI.
func Require(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, ErrAbsent) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Direct returns a URL from Postgres that bypasses the pooler, as pg_dump and pg_restore should.
func Direct(location string) string {
	if shared.pooler == nil {
		return location
	}
	return strings.Replace(location, shared.pooler.Address(), shared.server.Address(), 1)
}
