// Package tablestest gives tests and benchmarks a company's database of each kind, reached as its
// application would reach it.
package tablestest

import (
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"

	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/testdb"
)

// A Kind is a kind of database.
type Kind string

// The kinds.
const (
	SQLite   Kind = "sqlite"
	Postgres Kind = "postgres"
	MySQL    Kind = "mysql"
)

// Connect opens a DSN for scripts of several statements, with foreign keys enforced and names in double quotes.
func Connect(dsn string) (*sql.DB, error) {
	switch {
	case strings.HasPrefix(dsn, "postgres"):
		return sql.Open("pgx", dsn+"&default_query_exec_mode=simple_protocol")
	case !strings.HasPrefix(dsn, "mysql"):
		return sql.Open("sqlite", "file:"+dsn+"?_pragma=foreign_keys(1)&_pragma=busy_timeout(30000)")
	}
	config, err := sqldb.MySQLConfig(dsn)
	if err != nil {
		return nil, err
	}
	config.MultiStatements, config.Params = true, map[string]string{"sql_mode": "'ANSI_QUOTES,NO_BACKSLASH_ESCAPES,NO_AUTO_VALUE_ON_ZERO'"}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// A Company is a database that starts empty.
type Company struct {
	T    *testing.T
	Kind Kind
	DSN  string
	DB   *sql.DB
}

// Each runs test in parallel on a fresh database of each kind, or of those named.
func Each(t *testing.T, test func(t *testing.T, c *Company), kinds ...Kind) {
	t.Parallel()
	if kinds == nil {
		kinds = []Kind{SQLite, Postgres, MySQL}
	}
	for _, kind := range kinds {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			c := &Company{T: t, Kind: kind, DSN: map[Kind]func(testing.TB) string{SQLite: testdb.SQLite, Postgres: testdb.Postgres, MySQL: testdb.MySQL}[kind](t)}
			var err error
			c.DB, err = Connect(c.DSN)
			testdb.Require(t, err)
			t.Cleanup(func() { _ = c.DB.Close() })
			if kind == SQLite {
				c.Exec("PRAGMA journal_mode = WAL")
			}
			test(t, c)
		})
	}
}

// variants matches «sqlite¦postgres¦mysql».
var variants = regexp.MustCompile(`«([^¦»]*)¦([^¦»]*)¦([^¦»]*)»`)

// Dialect keeps this database's part of each «sqlite¦postgres¦mysql» in the text.
func (c *Company) Dialect(text string) string {
	return variants.ReplaceAllString(text, map[Kind]string{SQLite: "${1}", Postgres: "${2}", MySQL: "${3}"}[c.Kind])
}

// columnReference matches a column's definition up to a REFERENCES in it, and captures its name.
var columnReference = regexp.MustCompile(`([(,]\s*("[^"]+"|[a-z_]+) [A-Z](?:[^,();]|\(\d+\))*) REFERENCES`)

// forEitherMySQL declares foreign keys apart from their columns, where MySQL 8 reads and ignores them.
// It also replaces the types that only MariaDB has, if this is not one.
func forEitherMySQL(script string) string {
	if testdb.MySQLProper() {
		script = strings.NewReplacer(" UUID", " CHAR(36)", " INET6", " TEXT").Replace(script)
	}
	return columnReference.ReplaceAllString(script, "$1, FOREIGN KEY ($2) REFERENCES")
}

// Exec runs a script.
func (c *Company) Exec(script string) {
	c.T.Helper()
	if script = c.Dialect(script); c.Kind == MySQL {
		script = forEitherMySQL(script)
	}
	if _, err := c.DB.Exec(script); err != nil {
		c.T.Fatalf("%v in:\n%s", err, script)
	}
}

// Rows returns a query's rows in sorted order, as "1 a; 2 NULL".
func (c *Company) Rows(query string) string {
	c.T.Helper()
	rows, err := c.DB.Query(c.Dialect(query))
	testdb.Require(c.T, err)
	defer rows.Close()
	columns, err := rows.Columns()
	testdb.Require(c.T, err)
	var lines []string
	for rows.Next() {
		values, places := make([]sql.NullString, len(columns)), make([]any, len(columns))
		for i := range places {
			places[i] = &values[i]
		}
		testdb.Require(c.T, rows.Scan(places...))
		words := make([]string, len(values))
		for i, v := range values {
			if words[i] = v.String; !v.Valid {
				words[i] = "NULL"
			}
		}
		lines = append(lines, strings.Join(words, " "))
	}
	testdb.Require(c.T, rows.Err())
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

// Expect fails the test unless the query's Rows are those wanted.
func (c *Company) Expect(query, want string) {
	c.T.Helper()
	if got := c.Rows(query); got != want {
		c.T.Errorf("%s\n got: %s\nwant: %s", query, got, want)
	}
}

// Dump returns every row of the company's own tables, a table on each line.
func (c *Company) Dump() string {
	c.T.Helper()
	var dump strings.Builder
	for table := range strings.SplitSeq(c.Rows(`«SELECT printf('"%w"', name) FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`+
		`¦SELECT format('%I.%I', schemaname, tablename) FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`+
		`¦SELECT CONCAT('"', REPLACE(table_name, '"', '""'), '"') FROM information_schema.tables WHERE table_schema = DATABASE()»`), "; ") {
		if !strings.Contains(table, "onefold_") {
			fmt.Fprintf(&dump, "%s: %s\n", table, c.Rows("SELECT * FROM "+table))
		}
	}
	return dump.String()
}

// ExpectDump fails the test unless the tables are as they were.
func (c *Company) ExpectDump(want string) {
	c.T.Helper()
	wanted := strings.Split(want, "\n")
	for i, got := range strings.Split(c.Dump(), "\n") {
		if i >= len(wanted) || got != wanted[i] {
			c.T.Errorf("a table differs\n got: %q\nwant: %q", got, wanted[min(i, len(wanted)-1)])
		}
	}
}
