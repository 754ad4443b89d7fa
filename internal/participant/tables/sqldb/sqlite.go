package sqldb

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	driver "modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/problem"
)

// sqlite keeps each value's own storage class, whatever its column declares.
type sqlite struct{ standard }

func openSQLite(path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		// The text is not repeated, in case it is another kind of DSN, with a password.
		return nil, problem.Invalid("the DSN names no file: give the path of a SQLite database, a postgres:// URL or a mysql:// URL")
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: fmt.Sprintf("mode=rw&_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=foreign_keys(1)", lockWaitSeconds*1000)}
	pool, err := sql.Open("sqlite", uri.String())
	return &DB{sqlite{}, pool, sql.LevelDefault}, err
}

func (sqlite) begin() []string { return nil }

func (sqlite) Literal(v Value) string {
	switch v.form() {
	case textForm:
		return "'" + strings.ReplaceAll(v.String(), "'", "''") + "'"
	case rawForm:
		return "CAST(" + plainLiteral(v) + " AS TEXT)"
	case floatForm:
		if f, err := strconv.ParseFloat(v.String(), 64); err == nil {
			return exactReal(f)
		}
	}
	return plainLiteral(v)
}

// exactReal writes a power of two, because SQLite may read decimal digits one bit off.
func exactReal(f float64) string {
	if math.IsInf(f, 0) {
		return fmt.Sprint(math.Copysign(9, f), "e999")
	}
	fraction, exponent := math.Frexp(f)
	return fmt.Sprintf("(%d * pow(2, -53) * 2 * pow(2, %d))", int64(fraction*(1<<53)), exponent-1)
}

// Read hides the declared type, by which the driver would turn text into a time.
func (sqlite) Read(_ *catalog.Column, expression string) string { return "+(" + expression + ")" }

func (sqlite) value(_ *catalog.Column, scanned any) Value {
	switch v := scanned.(type) {
	case int64:
		return Number(strconv.FormatInt(v, 10))
	case float64:
		return Value(floatForm + strconv.FormatFloat(v, 'g', -1, 64))
	case string:
		return Text(v)
	case []byte:
		return Bytes(v)
	}
	return Null
}

func (sqlite) Digest(columns []*catalog.Column) string {
	return "concat_ws(',', " + cmp.Or(List(columns, func(c *catalog.Column) string { return "quote(" + c.SQL + ")" }), "''") + ")"
}

var sqliteLocator = []*catalog.Column{{Name: "rowid", SQL: "_rowid_", Kind: catalog.Integer}}

func (sqlite) Locator(*catalog.Table) ([]*catalog.Column, bool) { return sqliteLocator, false }

// In selects from the values, or SQLite would use no index.
func (sqlite) In(columns []*catalog.Column, tuples [][]string) string {
	return "(" + Columns(columns) + ") IN (SELECT * FROM (VALUES " + tupleList(tuples) + "))"
}

// ForUpdate is empty, since a writer has the whole database.
func (sqlite) ForUpdate() string { return "" }

func (sqlite) Strictly() string { return " OR ABORT" }

// together leaves the keys unchecked, as in MySQL: switching the deferral off forgets what it had found.
func (sqlite) together(tx *Tx, updates []string) {
	tx.Exec("PRAGMA defer_foreign_keys = ON")
	defer tx.Exec("PRAGMA defer_foreign_keys = OFF")
	for _, update := range updates {
		tx.Exec(update)
	}
}

// SQLite's messages quote no data.
func (sqlite) explain(err error) error {
	if failure, ok := errors.AsType[*driver.Error](err); ok {
		switch failure.Code() & 0xff {
		case sqlitelib.SQLITE_CONSTRAINT, sqlitelib.SQLITE_MISMATCH:
			return fmt.Errorf("%w: %w", ErrRefused, err)
		case sqlitelib.SQLITE_NOTADB:
			return problem.Invalid("the DSN names a file that is not a SQLite database: check the path")
		}
	}
	return err
}
