package store

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
)

type postgresSession struct {
	pool *pgxpool.Pool
	conn *pgxpool.Conn
	// opening starts the transaction. It travels with the first statements, to save a round trip.
	opening []statement
}

func (s *postgresSession) run(ctx context.Context, statements []statement) (err error) {
	statements, s.opening = slices.Concat(s.opening, statements), nil
	var batch pgx.Batch
	for _, statement := range statements {
		batch.Queue(statement.sql, postgresArguments(statement)...)
	}
	results := s.conn.SendBatch(ctx, &batch)
	defer func() {
		if closeErr := results.Close(); err == nil {
			err = closeErr
		}
		if err = postgresError(err); errors.Is(err, errDisconnected) {
			// The other connections most likely lead to the same dead or demoted server.
			s.pool.Reset()
		}
	}()
	for _, statement := range statements {
		if err := readResult(results, statement); err != nil {
			return err
		}
	}
	return nil
}

func readResult(results pgx.BatchResults, s statement) error {
	if s.dest == nil {
		_, err := results.Exec()
		return err
	}
	rows, err := results.Query()
	if err != nil {
		return err
	}
	dest := s.dest
	if s.asked != nil {
		dest = append([]any{s.asked}, dest...)
	}
	_, err = pgx.ForEachRow(rows, dest, func() error {
		s.visit()
		return nil
	})
	if err == nil && s.done != nil {
		s.done()
	}
	return err
}

func (s *postgresSession) commit(ctx context.Context, statements []statement) error {
	return s.run(ctx, append(statements, statement{sql: "COMMIT"}))
}

func (s *postgresSession) end() {
	defer s.conn.Release()
	if conn := s.conn.Conn().PgConn(); !conn.IsClosed() && conn.TxStatus() != 'I' {
		ctx, cancel := context.WithTimeout(context.Background(), postgresTimeout)
		defer cancel()
		// If this fails, Release closes the connection, which rolls back as well.
		_ = conn.Exec(ctx, "ROLLBACK").Close()
	}
}

// postgresArguments turns a bulk statement's rows into one array for each column.
func postgresArguments(s statement) []any {
	if s.kinds == nil {
		return s.args
	}
	arrays := make([]any, len(s.kinds))
	for i, k := range s.kinds {
		switch k {
		case textKind:
			arrays[i] = array(s, i, func(c *cell) string { return c.text })
		case numberKind:
			arrays[i] = array(s, i, func(c *cell) int64 { return c.number })
		case flagKind:
			arrays[i] = array(s, i, func(c *cell) bool { return c.flag })
		case blobKind:
			arrays[i] = array(s, i, func(c *cell) []byte { return c.blob })
		}
	}
	return arrays
}

func array[T any](s statement, column int, field func(*cell) T) pgtype.FlatArray[T] {
	values := make([]T, len(s.cells)/len(s.kinds))
	for row := range values {
		values[row] = field(&s.cells[row*len(s.kinds)+column])
	}
	return values
}
