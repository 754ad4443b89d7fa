package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// Each folder is one version of the schema. Times and ticks are microseconds since 1970. Nothing is
// NULL: absent is ” or 0. Items are keyed by their origin, and no index holds an owner, so a merge
// rewrites one column.
//
//go:embed migrations
var migrationFiles embed.FS

// schemaWords lets one migration serve both databases. Text compares by bytes, as in Go.
var schemaWords = [...]*strings.Replacer{
	sqliteDialect: strings.NewReplacer(
		"{text}", "TEXT NOT NULL", "{number}", "INTEGER NOT NULL", "{flag}", "INTEGER NOT NULL", "{blob}", "BLOB NOT NULL",
		"{table}", "STRICT, WITHOUT ROWID", "{often updated}", "STRICT, WITHOUT ROWID", "{moved together}", "STRICT, WITHOUT ROWID",
		// Wide rows that arrive in no order are appended, so that only a narrow index is written at random.
		"{scattered}", "STRICT", "{scattered, moved together}", "STRICT"),
	postgresDialect: strings.NewReplacer(
		"{text}", `text COLLATE "C" NOT NULL`, "{number}", "bigint NOT NULL", "{flag}", "boolean NOT NULL", "{blob}", "bytea NOT NULL",
		"{table}", "", "{scattered}", "", "{often updated}", "WITH (fillfactor = 70)",
		// A merge may rewrite every row of a page. If the new ones fit beside them, no index changes.
		"{moved together}", "WITH (fillfactor = 48)", "{scattered, moved together}", "WITH (fillfactor = 48)"),
}

const createMarks = `CREATE TABLE IF NOT EXISTS marks (name {text} PRIMARY KEY, number {number}, value {blob}) {table}`

var isNewQuery = byDialect{
	sqliteDialect:   `SELECT count(*) = 0 FROM sqlite_schema WHERE name = 'marks'`,
	postgresDialect: `SELECT count(*) = 0 FROM information_schema.tables WHERE table_name = 'marks' AND table_schema = current_schema()`,
}

// IsNew reports whether the database has never been migrated.
func (db *DB) IsNew(ctx context.Context) (isNew bool, err error) {
	err = db.Read(ctx, func(tx *Tx) error {
		tx.Select(isNewQuery[tx.dialect], nil, []any{&isNew}, func() {})
		return nil
	})
	return isNew, err
}

// Migrate brings the schema up to date and then calls prepare, all in one transaction. That locks
// the row that holds the schema's version, so servers may start together, through a pooler too, and
// a crash leaves neither half a schema nor a lock.
func (db *DB) Migrate(ctx context.Context, prepare func(*Tx) error) error {
	versions, err := migrationFiles.ReadDir("migrations")
	if err != nil {
		return err
	}
	err = db.Write(ctx, func(tx *Tx) error {
		if tx.dialect == postgresDialect {
			tx.Exec(`SET LOCAL lock_timeout = '10min'`)
		}
		tx.execSchema(createMarks)
		version := tx.Marks.Get(schemaMark)
		if version == nil {
			version = &Mark{Name: schemaMark}
			tx.Marks.Put(version)
		}
		known := int64(len(versions))
		if err := checkVersion(version.Number); err != nil {
			return err
		}
		for version.Number < known {
			version.Number++
			tx.Marks.Put(version)
			files, err := fs.Glob(migrationFiles, fmt.Sprintf("migrations/%d/*.sql", version.Number))
			must(err)
			for _, file := range files {
				script, err := migrationFiles.ReadFile(file)
				must(err)
				tx.execSchema(string(script))
			}
		}
		return prepare(tx)
	})
	if errors.Is(err, errDuplicate) {
		return fmt.Errorf("the database has tables that are not onefold's: give onefold a database or a search_path of its own: %w", err)
	}
	return err
}

func checkVersion(stored int64) error {
	known, err := migrationFiles.ReadDir("migrations")
	if err == nil && stored > int64(len(known)) {
		return fmt.Errorf("the database has schema version %d, and this onefold knows only %d: upgrade onefold", stored, len(known))
	}
	return err
}

// execSchema runs statements that each end a line with a semicolon.
func (tx *Tx) execSchema(script string) {
	for sql := range strings.SplitSeq(schemaWords[tx.dialect].Replace(script), ";\n") {
		if strings.TrimSpace(sql) != "" {
			tx.Exec(sql)
		}
	}
}
