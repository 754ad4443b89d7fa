package store

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/onefold/onefold/internal/problem"
)

type postgresEngine struct {
	pool *pgxpool.Pool
	open openings
}

func openPostgres(ctx context.Context, url string) (engine, error) {
	config, err := postgresConfig(url)
	if err != nil {
		return nil, err
	}
	known, pooled, err := survey(ctx, config.ConnConfig)
	if err != nil {
		return nil, err
	}
	if pooled && !strings.Contains(url, "default_query_exec_mode") {
		// A pooler may run each transaction on another connection, which lacks our named statements.
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	open := openingsFor(known, pooled)
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) (err error) {
		registerCellCodecs(conn.TypeMap())
		conn.PgConn().CustomData()[plansKey] = new(plans)
		for _, s := range open.connection {
			_, err = conn.Exec(ctx, s.sql)
		}
		return err
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	return &postgresEngine{pool, open}, err
}

// survey returns the names of the server's parameters, and whether a pooler is in between. That
// gives itself away by announcing a process ID that is not the server's.
func survey(ctx context.Context, config *pgx.ConnConfig) (parameters []string, pooled bool, err error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		if strings.Contains(err.Error(), "server refused TLS") {
			err = fmt.Errorf("%w\nOff loopback the database must offer TLS. On a private network, add sslmode=disable to the URL", err)
		} else if _, unchecked := errors.AsType[*tls.CertificateVerificationError](err); unchecked {
			err = fmt.Errorf("%w\nAdd sslrootcert=FILE to the URL, with the certificate of the authority that signed the database's", err)
		}
		return nil, false, err
	}
	defer func() { _ = conn.Close(ctx) }()
	if encoding := conn.PgConn().ParameterStatus("server_encoding"); encoding != "UTF8" && encoding != "SQL_ASCII" {
		return nil, false, problem.Invalid("--db has the encoding %s, which cannot hold every ID: create the database with ENCODING 'UTF8'", encoding)
	}
	var process int64
	err = conn.QueryRow(ctx, "SELECT pg_backend_pid(), array_agg(name) FROM pg_settings", pgx.QueryExecModeSimpleProtocol).Scan(&process, &parameters)
	return parameters, process != int64(conn.PgConn().PID()), err
}

func (*postgresEngine) dialect() dialect { return postgresDialect }

func (e *postgresEngine) close() error {
	e.pool.Close()
	return nil
}

func (e *postgresEngine) begin(ctx context.Context, m mode) (session, error) {
	conn, err := e.pool.Acquire(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	s := &postgresSession{pool: e.pool, conn: conn, opening: e.open.write}
	switch m {
	case glancing:
		s.opening = e.open.glance
	case reading:
		s.opening = e.open.read
	}
	return s, nil
}

// postgresError sorts a failure by what can be done about it.
func postgresError(err error) error {
	cause, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
			return err // one caller's impatience says nothing about the other connections
		}
		_, network := errors.AsType[net.Error](err)
		if network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, pgconn.ErrConnClosed) {
			return fmt.Errorf("%w: %w", errDisconnected, err)
		}
		return err
	}
	switch code, class := cause.Code, cause.Code[:2]; {
	case code == "55P03" && cause.Routine == "ProcessInterrupts": // lock_timeout; NOWAIT has the same code
		return fmt.Errorf("%w: %w", ErrLocked, err)
	case code == "55P03", class == "40": // NOWAIT, serialization or deadlock
		return fmt.Errorf("%w: %w", errRaced, err)
	case code == "22P02" && strings.Contains(cause.Message, wrongGuess):
		return errGuessedWrong
	case code == "23505", code == "42P07", code == "42710": // the same row, or first table, was made meanwhile
		return fmt.Errorf("%w: %w", errDuplicate, err)
	case code == "57014", code == "25P04": // an administrator's statement_timeout, transaction_timeout or cancellation
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	case code == "25006", code == "25P03", class == "08", class == "57": // demoted, timed out idle, cut off, shut down
		return fmt.Errorf("%w: %w", errDisconnected, err)
	case class == "53", class == "58": // out of disk or memory, or an I/O error
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return err
}
