package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// A sqliteConn talks to the driver directly. database/sql would add a goroutine to each query, and
// reflection to each value.
type sqliteConn struct {
	conn     driver.Conn
	prepared map[string]driver.Stmt
}

func (c *sqliteConn) run(ctx context.Context, statements []statement) error {
	for _, s := range statements {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := c.repeat(s); err != nil {
			return sqliteError(err)
		}
		if s.done != nil {
			s.done()
		}
	}
	return nil
}

func (c *sqliteConn) execWhenFree(ctx context.Context, sql string, deadline time.Time) error {
	for ; ; time.Sleep(sqliteBusyPoll) {
		if err := c.run(ctx, []statement{{sql: sql}}); !errors.Is(err, ErrLocked) || time.Now().After(deadline) {
			return err
		}
	}
}

func (c *sqliteConn) repeat(s statement) (err error) {
	prepared := c.prepared[s.sql]
	if prepared == nil {
		// To SQLite $1 is a name, and ?1 a position.
		if prepared, err = c.conn.Prepare(strings.ReplaceAll(s.sql, "$", "?")); err != nil {
			return err
		}
		c.prepared[s.sql] = prepared
	}
	args := make([]driver.NamedValue, len(s.args)+len(s.kinds))
	for i := range args {
		args[i].Ordinal = i + 1
	}
	if s.kinds == nil {
		for i, arg := range s.args {
			if args[i].Value, err = sqliteArgument(arg); err != nil {
				return err
			}
		}
		return execute(prepared, args, s)
	}
	for row := range s.rows {
		for i, k := range s.kinds {
			args[i].Value = s.at(row, i).value(k)
		}
		if s.asked != nil {
			*s.asked = int64(row)
		}
		if err := execute(prepared, args, s); err != nil {
			return err
		}
	}
	return nil
}

func execute(prepared driver.Stmt, args []driver.NamedValue, s statement) (err error) {
	if s.dest == nil {
		result, err := prepared.(driver.StmtExecContext).ExecContext(context.Background(), args)
		if err == nil && s.guarded {
			if changed, _ := result.RowsAffected(); changed == 0 {
				return errGuessedWrong
			}
		}
		return err
	}
	rows, err := prepared.(driver.StmtQueryContext).QueryContext(context.Background(), args)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	values := make([]driver.Value, len(s.dest))
	for {
		if err := rows.Next(values); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for i, value := range values {
			if !assign(s.dest[i], value) {
				return fmt.Errorf("column %s holds a %T, not a %T", rows.Columns()[i], value, s.dest[i])
			}
		}
		s.visit()
	}
}

func (c cell) value(k kind) driver.Value {
	switch k {
	case textKind:
		return c.text
	case numberKind:
		return c.number
	case flagKind:
		return c.flag
	default:
		return c.blob
	}
}

func sqliteArgument(arg any) (driver.Value, error) {
	if list, ok := arg.([]string); ok {
		encoded, err := json.Marshal(list)
		return string(encoded), err
	}
	return arg, nil
}

func assign(dest any, value driver.Value) (ok bool) {
	switch dest := dest.(type) {
	case *string:
		*dest, ok = value.(string)
	case *int64:
		*dest, ok = value.(int64)
	case *[]byte:
		*dest, ok = value.([]byte)
	case *bool:
		var number int64
		number, ok = value.(int64)
		*dest = number != 0
	}
	return ok
}

func (c *sqliteConn) close() error {
	var err error
	for _, prepared := range c.prepared {
		err = errors.Join(err, prepared.Close())
	}
	return errors.Join(err, c.conn.Close())
}
