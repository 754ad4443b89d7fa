package store

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"

	"github.com/onefold/onefold/internal/durable"
	"github.com/onefold/onefold/internal/problem"
)

// CopySQLite copies one snapshot of a onefold database to a path where there is none. Writers go on
// meanwhile. The copy has the live rows and no freed page. It is put in place only if check, which
// is given its draft, agrees.
func CopySQLite(ctx context.Context, from, to string, check func(draft string) error) error {
	if IsPostgres(from) || IsPostgres(to) {
		return problem.Invalid("this copies only SQLite: for PostgreSQL use pg_dump and pg_restore, as docs/backup.md shows")
	}
	if notAPath.MatchString(from) || notAPath.MatchString(to) {
		return problem.Invalid("--db and the backup must both be paths of files")
	}
	if info, err := os.Stat(from); err != nil || info.IsDir() {
		return problem.Invalid("%s is not a file that can be read: check the path", from)
	}
	// SQLite would play a log that another database left there into the copy.
	for _, path := range []string{to, to + "-wal", to + "-journal"} {
		if _, err := os.Lstat(path); err == nil {
			return problem.Invalid("%s exists already: move it away, or choose another path", path)
		}
	}
	draft, err := durable.NewDraft(to, nil)
	if errors.Is(err, fs.ErrNotExist) {
		return problem.Invalid("the folder of %s does not exist: create it", to)
	} else if err != nil {
		return err
	}
	defer draft.Discard()
	if err := vacuumInto(ctx, from, draft.Path); err != nil {
		return err
	}
	if err := check(draft.Path); err != nil {
		return err
	}
	return draft.Create()
}

func vacuumInto(ctx context.Context, from, to string) (err error) {
	target, err := sqliteURI(to)
	if err != nil {
		return err
	}
	db, err := openPlainly(from)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var version int64
	if err = db.QueryRowContext(ctx, "SELECT number FROM marks WHERE name = ?", schemaMark).Scan(&version); err == nil {
		if err := checkVersion(version); err != nil {
			return err
		}
		_, err = db.ExecContext(ctx, "VACUUM INTO ?", target)
	}
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		switch cause.Code() & 0xff {
		case sqlitelib.SQLITE_ERROR, sqlitelib.SQLITE_NOTADB, sqlitelib.SQLITE_CORRUPT:
			return problem.Invalid("%s is not a onefold database, or is damaged or cut short (%v): use another copy", from, err)
		}
	}
	return err
}

func sqliteURI(path string) (string, error) {
	path, err := filepath.Abs(path)
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return uri.String(), err
}
