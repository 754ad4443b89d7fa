package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"

	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"

	"github.com/onefold/onefold/internal/problem"
)

// Describe names a database for a message: a URL loses its user, password and settings.
func Describe(location string) string {
	if !IsPostgres(location) {
		return location
	}
	parsed, err := url.Parse(location)
	if err != nil {
		return "the PostgreSQL URL"
	}
	return (&url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: parsed.Path}).String()
}

// NoDatabase is the problem of a command that needs a database, where none was ever made.
func NoDatabase(location string) error {
	return problem.Invalid("--db names no onefold database at %s: check the path or URL", Describe(location))
}

// CheckFile refuses a SQLite path that holds no onefold database. Unlike Open, it writes nothing there.
func CheckFile(ctx context.Context, location string) (err error) {
	if notAPath.MatchString(location) {
		return nil
	}
	if _, err := os.Stat(location); errors.Is(err, fs.ErrNotExist) {
		return NoDatabase(location)
	}
	db, err := openPlainly(location)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var isNew bool
	if err := db.QueryRowContext(ctx, isNewQuery[sqliteDialect]).Scan(&isNew); err != nil {
		return OpeningError(location, err)
	}
	if isNew {
		return NoDatabase(location)
	}
	return nil
}

// openPlainly opens a SQLite file that exists, and leaves its journal mode alone.
func openPlainly(path string) (*sql.DB, error) {
	uri, err := sqliteURI(path)
	if err != nil {
		return nil, err
	}
	return sql.Open("sqlite", fmt.Sprintf("%s?mode=rw&_pragma=busy_timeout(%d)", uri, sqliteBusyWait.Milliseconds()))
}

// OpeningError explains why a database did not open. A wrong SQLite path is bad input.
func OpeningError(location string, err error) error {
	if IsPostgres(location) {
		return fmt.Errorf("open the database: %w", err)
	}
	code := 0
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		code = cause.Code() & 0xff
	}
	switch {
	case code == sqlitelib.SQLITE_NOTADB:
		return problem.Invalid("--db names %s, which is not a SQLite database: check the path", location)
	case errors.Is(err, fs.ErrNotExist):
		return problem.Invalid("--db names %s, whose folder does not exist: check the path, or create the folder", location)
	case code == sqlitelib.SQLITE_CANTOPEN, code == sqlitelib.SQLITE_READONLY, errors.Is(err, fs.ErrPermission):
		return problem.Invalid("--db names %s, which cannot be opened: name a file, and let this user read and write both it and its folder", location)
	}
	return fmt.Errorf("open the database %s: %w", location, err)
}
