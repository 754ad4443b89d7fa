package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

type postgresSession struct {
	pool *pgxpool.Pool
	conn *pgxpool.Conn
	// opening starts the transaction. It travels with the first statements, to save a round trip.
	opening []statement
}

func (s *postgresSession) run(ctx context.Context, statements []statement) (err error) {
	conn := s.conn.Conn().PgConn()
	planned := conn.CustomData()[plansKey].(*plans)
	if conn.TxStatus() != 'E' { // a failed transaction takes nothing but a rollback
		s.opening = slices.Concat(s.opening, planned.renewal())
	}
	statements, s.opening = slices.Concat(s.opening, statements), nil
	defer planned.usedSince(time.Now())
	var batch pgx.Batch
	for i := range statements {
		statements[i].unwrapLoneRow()
		batch.Queue(statements[i].sql, postgresArguments(&statements[i])...)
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
