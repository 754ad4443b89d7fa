package store

import (
	"errors"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func nothing(*Tx) error { return nil }

func connect(t *testing.T, location string) *DB {
	t.Helper()
	db, err := Open(t.Context(), location)
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

// migrated returns a database that has the accounts.
func migrated(t *testing.T, location string, accounts ...id.Account) *DB {
	t.Helper()
	db := connect(t, location)
	check(t, db.Migrate(t.Context(), func(tx *Tx) error {
		for _, name := range accounts {
			tx.Accounts.Put(account.New(name))
		}
		return nil
	}))
	return db
}

// count adds one to a number that the account's lock guards.
func count(tx *Tx, name id.Account) {
	row := tx.Accounts.Get(name)
	if row == nil {
		row = account.New(name)
	}
	row.Issued++
	tx.Accounts.Put(row)
}

func expectCount(t *testing.T, db *DB, name id.Account, want int) {
	t.Helper()
	check(t, db.Read(t.Context(), func(tx *Tx) error {
		if got := int(tx.Accounts.Get(name).Issued); got != want {
			t.Errorf("%s was counted %d times, want %d", name, got, want)
		}
		return nil
	}))
}

func TestOnlyASuccessfulWriteLeavesATrace(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		db, failure := migrated(t, location, "a"), errors.New("changed its mind")
		flushThen := func(end func() error) func(*Tx) error {
			return func(tx *Tx) error {
				count(tx, "a")
				tx.Flush()
				return end()
			}
		}
		succeed := flushThen(func() error { return nil })
		check(t, db.Read(t.Context(), succeed))
		if err := db.Write(t.Context(), flushThen(func() error { return failure })); !errors.Is(err, failure) {
			t.Errorf("the write returned %v", err)
		}
		func() {
			defer func() { _ = recover() }()
			_ = db.Write(t.Context(), flushThen(func() error { panic(failure) }))
		}()
		check(t, db.Write(t.Context(), succeed))
		expectCount(t, db, "a", 1)
	})
}

func TestAReadSeesOneSnapshot(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		db := migrated(t, location, "a", "b")
		check(t, db.Read(t.Context(), func(before *Tx) error {
			before.Accounts.Get("a")
			check(t, db.Write(t.Context(), func(tx *Tx) error { count(tx, "b"); return nil }))
			if before.Accounts.Get("b").Issued != 0 {
				t.Error("the read saw a later commit")
			}
			return nil
		}))
	})
}

func TestMigration(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		db, crash := connect(t, location), errors.New("crash")
		if err := db.Migrate(t.Context(), func(*Tx) error { return crash }); !errors.Is(err, crash) {
			t.Fatalf("the migration returned %v", err)
		}
		if isNew, err := db.IsNew(t.Context()); err != nil || !isNew {
			t.Fatalf("after a failed migration, IsNew is %t, %v", isNew, err)
		}
		check(t, db.Migrate(t.Context(), nothing))
		check(t, db.Migrate(t.Context(), func(tx *Tx) error {
			version := tx.Marks.Get(schemaMark)
			version.Number++
			tx.Marks.Put(version)
			return nil
		}))
		if err := connect(t, location).Migrate(t.Context(), nothing); err == nil || !strings.Contains(err.Error(), "upgrade onefold") {
			t.Errorf("on a newer schema, the migration returned %v", err)
		}
	})
}

func TestAnotherProgramsTablesAreLeftAlone(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		db := connect(t, location)
		check(t, db.Write(t.Context(), func(tx *Tx) error { tx.Exec("CREATE TABLE orders (total bigint)"); return nil }))
		if err := db.Migrate(t.Context(), nothing); err == nil || !strings.Contains(err.Error(), "already exists") || errors.Is(err, ErrLocked) {
			t.Errorf("the migration returned %v", err)
		}
		if isNew, err := db.IsNew(t.Context()); err != nil || !isNew {
			t.Errorf("IsNew is %t, %v", isNew, err)
		}
	})
}

func TestOtherLocationsAreNotTakenForPaths(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, location := range []string{"", "mysql://u:secret@127.0.0.1/db", "sqlite:///a.db", "host=127.0.0.1 password=secret"} {
		if _, err := Open(t.Context(), location); problem.CodeOf(err) != problem.InvalidRequest || strings.Contains(err.Error(), "secret") {
			t.Errorf("Open(%q) returned %v", location, err)
		}
	}
}
