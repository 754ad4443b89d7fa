package sqldb

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/problem"
)

// postgres moves every value as the text that its type prints and reads.
type postgres struct{ standard }

func openPostgres(dsn string) (*DB, error) {
	config, err := pgx.ParseConfig(dsn)
	if err != nil {
		return nil, problem.Invalid("the DSN is not a PostgreSQL URL: write postgres://USER:PASSWORD@HOST:PORT/DATABASE, with odd characters percent-encoded")
	}
	if !sets(dsn, "sslmode") {
		outbound.RequirePostgresTLS(&config.Config)
	}
	config.DefaultQueryExecMode = pgx.QueryExecModeExec // no prepared statements, which poolers lose
	config.RuntimeParams["client_encoding"] = "UTF8"
	return &DB{postgres{}, stdlib.OpenDB(*config), sql.LevelReadCommitted}, nil
}

// With row_security off, a policy that would hide rows from a merge is an error.
func (postgres) begin() []string {
	return []string{fmt.Sprintf(`SET LOCAL lock_timeout = '%ds'; SET LOCAL row_security = off; SET LOCAL jit = off;
		SET LOCAL extra_float_digits = 3; SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres;
		SET LOCAL bytea_output = hex; SET CONSTRAINTS ALL IMMEDIATE`, lockWaitSeconds)}
}

// Literal leaves the type to the context.
func (postgres) Literal(v Value) string {
	switch v.form() {
	case "":
		return "NULL"
	case bytesForm:
		return `E'\\x` + escapes.Replace(v.String()) + "'"
	}
	return "E'" + escapes.Replace(v.String()) + "'"
}

func (postgres) Read(c *catalog.Column, expression string) string {
	if expression != c.SQL {
		expression = "CAST(" + expression + " AS " + c.Type + ")"
	}
	return expression + "::text"
}

func (postgres) value(c *catalog.Column, scanned any) Value {
	switch text := asText(scanned); {
	case scanned == nil:
		return Null
	case c.Kind == catalog.Integer:
		return Number(text)
	case c.Kind == catalog.Binary:
		return Value(bytesForm + strings.TrimPrefix(text, `\x`))
	default:
		return Text(text)
	}
}

func (postgres) Digest(columns []*catalog.Column) string {
	return "md5(ROW(" + List(columns, func(c *catalog.Column) string {
		if c.Type == "timestamp with time zone" { // whose text follows the session's zone
			return c.SQL + " AT TIME ZONE INTERVAL '0'"
		}
		return c.SQL
	}) + ")::text)"
}

var postgresLocator = []*catalog.Column{{Name: "ctid", SQL: "ctid", Type: "tid"}, {Name: "tableoid", SQL: "tableoid", Type: "oid"}}

func (postgres) Locator(t *catalog.Table) ([]*catalog.Column, bool) {
	if t.Partitioned {
		return postgresLocator, false
	}
	return postgresLocator[:1], false
}

// In gives the first tuple its types, and the others follow it.
func (postgres) In(columns []*catalog.Column, tuples [][]string) string {
	for i, c := range columns {
		tuples[0][i] += "::" + c.Type
	}
	return "(" + Columns(columns) + ") IN (VALUES " + tupleList(tuples) + ")"
}

func (postgres) Verbatim() string { return " OVERRIDING SYSTEM VALUE" }

// together makes one statement of them, since constraints are checked at a statement's end.
func (postgres) together(tx *Tx, updates []string) {
	steps := make([]string, len(updates))
	for i, update := range updates {
		steps[i] = fmt.Sprintf("onefold_%d AS (%s)", i, update)
	}
	tx.Exec("WITH " + strings.Join(steps, ", ") + " SELECT 1")
}

func (postgres) explain(err error) error {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return err
	}
	switch failure.Code[:2] {
	case "23": // whose message names the constraint, and leaves the values to its detail
		return fmt.Errorf("%w: %s", ErrRefused, failure.Message)
	case "22", "P0", "27", "44":
		return fmt.Errorf("%w with SQLSTATE %s: its own log has the message", ErrRefused, failure.Code)
	}
	return fmt.Errorf("%s (SQLSTATE %s)", failure.Message, failure.Code)
}
