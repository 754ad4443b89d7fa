// Package sqldb reaches a company's own database: it connects, reads the catalog, and hides how
// PostgreSQL, MySQL and SQLite differ.
//
// Statements are composed as text. Names in them come quoted from the catalog, and data enters only
// through Dialect.Literal, which checks or escapes every byte.
package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/problem"
)

const (
	maxConnections = 8
	// lockWaitSeconds bounds a wait for one of the application's locks. The page is then tried again.
	lockWaitSeconds = 10
)

// ErrRefused wraps a statement's breach of a constraint, or a trigger's objection to it.
var ErrRefused = errors.New("the database refused the change")

// A Dialect is the SQL of one kind of database.
type Dialect interface {
	Quote(name string) string
	Literal(Value) string
	// Read wraps an expression of a column's type, so that it is selected exactly.
	Read(c *catalog.Column, expression string) string
	// Text converts an expression to text.
	Text(expression string) string
	// Digest returns one or more expressions, which differ whenever one of the columns does.
	Digest([]*catalog.Column) string
	// Locator stands in for the key of a table that has none, until the row changes. Where it cannot
	// tell equal rows apart, twins is set, and UPDATE takes a LIMIT.
	Locator(*catalog.Table) (columns []*catalog.Column, twins bool)
	// In tests several columns for being one of the tuples of literals.
	In(columns []*catalog.Column, tuples [][]string) string
	// ForUpdate is the clause that locks what a SELECT reads.
	ForUpdate() string
	// Verbatim is the clause that lets an INSERT set identity columns.
	Verbatim() string
	// OrSet is the clause that turns an INSERT whose key is taken into an UPDATE.
	OrSet(key, assignment string) string
	// Returning follows an INSERT of one row, to read a column of it. It may be a statement of its own,
	// which takes the key as its parameter.
	Returning(column, table, key string) string
	// Strictly is the clause that keeps a table's own conflict rule from replacing or skipping rows.
	Strictly() string
	Parameter(number int) string
	// Storage returns the types and the table options for onefold's own tables.
	Storage() (identifier, text, options string)

	// begin returns the statements that open each transaction.
	begin() []string
	value(c *catalog.Column, scanned any) Value
	together(tx *Tx, updates []string)
	readSchema(tx *Tx) catalog.Schema
	// explain rewords the driver's error without the data that it may quote.
	explain(error) error
}

// A DB is a company's database. It is safe for concurrent use.
type DB struct {
	Dialect
	pool      *sql.DB
	isolation sql.IsolationLevel
}

// Open prepares connections to a postgres:// URL, a mysql:// URL or a SQLite file that exists.
func Open(dsn string) (*DB, error) {
	open := openSQLite
	switch scheme, _, found := strings.Cut(dsn, "://"); {
	case !found:
	case scheme == "postgres", scheme == "postgresql":
		open = openPostgres
	case scheme == "mysql", scheme == "mariadb":
		open = openMySQL
	default:
		return nil, problem.Invalid("the DSN is of an unknown kind: give a SQLite path, a postgres:// URL or a mysql:// URL")
	}
	db, err := open(dsn)
	if err == nil {
		db.pool.SetMaxOpenConns(maxConnections)
	}
	return db, err
}

// Anchor returns a DSN that means the same database in any working directory. On a private network,
// TLS becomes optional, unless the DSN has its own word on that.
func Anchor(dsn string, privateNetwork bool) (string, error) {
	setting, optional, separator := "tls", "preferred", "?"
	if strings.HasPrefix(dsn, "postgres") {
		setting, optional = "sslmode", "prefer"
	}
	switch {
	case !strings.Contains(dsn, "://"):
		return filepath.Abs(dsn)
	case !privateNetwork || sets(dsn, setting):
		return dsn, nil
	case strings.Contains(dsn, "?"):
		separator = "&"
	}
	return dsn + separator + setting + "=" + optional, nil
}

// Close waits for running transactions, and closes the connections.
func (db *DB) Close() error { return db.pool.Close() }

// Read runs work in a transaction that cannot write.
func (db *DB) Read(ctx context.Context, work func(*Tx) error) error {
	return db.transact(ctx, true, work, (*sql.Tx).Rollback)
}

// Write runs work in a transaction, and commits if it returns nil.
func (db *DB) Write(ctx context.Context, work func(*Tx) error) error {
	return db.transact(ctx, false, work, (*sql.Tx).Commit)
}

// Rehearse runs work in a transaction, and rolls it back.
func (db *DB) Rehearse(ctx context.Context, work func(*Tx) error) error {
	return db.transact(ctx, false, work, (*sql.Tx).Rollback)
}

func (db *DB) transact(ctx context.Context, readOnly bool, work func(*Tx) error, end func(*sql.Tx) error) error {
	opened, err := db.pool.BeginTx(ctx, &sql.TxOptions{Isolation: db.isolation, ReadOnly: readOnly})
	if err != nil {
		return fmt.Errorf("reach the database: %w", err)
	}
	defer func() { _ = opened.Rollback() }()
	tx := &Tx{Dialect: db.Dialect, ctx: ctx, tx: opened}
	return catch(func() {
		for _, statement := range db.begin() {
			tx.Exec(statement)
		}
		if err := work(tx); err != nil {
			Fail(err)
		}
		tx.check(end(opened))
	})
}

// sets reports whether a URL has a parameter.
func sets(dsn, parameter string) bool {
	_, query, _ := strings.Cut(dsn, "?")
	parameters, _ := url.ParseQuery(query) // the driver refuses what does not parse
	return parameters.Has(parameter)
}
