package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

// A Tx is one transaction. Its methods return no errors: a failure unwinds to the nearest Attempt,
// or to the Read, Write or Rehearse that returns it.
type Tx struct {
	Dialect
	ctx        context.Context
	tx         *sql.Tx
	savepoints int
}

type abort struct{ err error }

// Fail unwinds the transaction's work with an error.
func Fail(err error) { panic(abort{err}) }

func catch(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abort:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

// At runs work, and names the place in any failure.
func At(place string, work func()) {
	if err := catch(work); err != nil {
		Fail(fmt.Errorf("%s: %w", place, err))
	}
}

func (tx *Tx) check(err error) {
	if err != nil {
		Fail(tx.explain(err))
	}
}

// Attempt runs work, and takes all of it back if it fails.
func (tx *Tx) Attempt(work func()) error {
	tx.savepoints++
	savepoint := fmt.Sprint("SAVEPOINT onefold_", tx.savepoints)
	tx.Exec(savepoint)
	err := catch(work)
	if err != nil && catch(func() { tx.Exec("ROLLBACK TO " + savepoint) }) != nil {
		Fail(err) // the whole transaction is lost, as after a deadlock in MySQL
	}
	tx.Exec("RELEASE " + savepoint)
	return err
}

// Allowed is Attempt for work that the database may refuse. Any other failure unwinds.
func (tx *Tx) Allowed(work func()) bool {
	err := tx.Attempt(work)
	if err != nil && !errors.Is(err, ErrRefused) {
		Fail(err)
	}
	return err == nil
}

// Exec runs a statement, and returns the number of rows that it matched.
func (tx *Tx) Exec(statement string, arguments ...any) int {
	result, err := tx.tx.ExecContext(tx.ctx, statement, arguments...)
	tx.check(err)
	matched, _ := result.RowsAffected() // which every one of the three drivers knows
	return int(matched)
}

// Together runs updates of rows that refer to each other, children first. Foreign keys need hold
// only after the last, and only PostgreSQL checks them then. No row may be in two of them.
func (tx *Tx) Together(updates []string) { tx.together(tx, updates) }

// each visits the rows of a query, until visit returns false.
func (tx *Tx) each(query string, visit func(scanned []any) bool) {
	rows, err := tx.tx.QueryContext(tx.ctx, query)
	tx.check(err)
	defer rows.Close()
	names, err := rows.Columns()
	tx.check(err)
	scanned, places := make([]any, len(names)), make([]any, len(names))
	for i := range places {
		places[i] = &scanned[i]
	}
	for rows.Next() {
		if tx.check(rows.Scan(places...)); !visit(scanned) {
			break
		}
	}
	tx.check(rows.Err())
}

// Scan visits the rows of a query that selects the columns through Read, and after them perhaps a
// Digest, until visit returns false. The visit must not use the transaction.
func (tx *Tx) Scan(query string, columns []*catalog.Column, visit func(values []Value, digest Digest) bool) {
	tx.each(query, func(scanned []any) bool {
		values := make([]Value, len(columns))
		for i, c := range columns {
			values[i] = tx.value(c, scanned[i])
		}
		return visit(values, digestOf(scanned[len(columns):]))
	})
}

// Values returns all the rows that Scan would visit.
func (tx *Tx) Values(query string, columns []*catalog.Column) (rows [][]Value) {
	tx.Scan(query, columns, func(values []Value, _ Digest) bool {
		rows = append(rows, values)
		return true
	})
	return rows
}

// Strings returns the rows of a query as text, with "" for NULL.
func (tx *Tx) Strings(query string) (rows [][]string) {
	tx.each(query, func(scanned []any) bool {
		row := make([]string, len(scanned))
		for i := range row {
			row[i] = asText(scanned[i])
		}
		rows = append(rows, row)
		return true
	})
	return rows
}

// Row scans the first row of a query into places, and reports whether there was one.
func (tx *Tx) Row(query string, places ...any) bool {
	err := tx.tx.QueryRowContext(tx.ctx, query).Scan(places...)
	if errors.Is(err, sql.ErrNoRows) {
		return false
	}
	tx.check(err)
	return true
}

// Count returns the number of rows in what follows FROM.
func (tx *Tx) Count(from string) (n int64) {
	tx.Row("SELECT COUNT(*) FROM "+from, &n)
	return n
}

// Any reports whether there is a row in what follows FROM.
func (tx *Tx) Any(from string) bool { return tx.Row("SELECT 1 FROM "+from+" LIMIT 1", new(int)) }

func asText(scanned any) string {
	switch v := scanned.(type) {
	case nil:
		return ""
	case string:
		return v
	case []byte:
		return string(v)
	case int64:
		return strconv.FormatInt(v, 10)
	}
	return fmt.Sprint(scanned)
}
