package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/onefold/onefold/internal/problem"
)

const (
	postgresConnections = 16
	postgresTimeout     = 5 * time.Second
)

// Settings are made in each transaction, not on the connection, so that a pooler may share it.
const (
	// Every bulk query is a loop of index probes. Planning it anew each time, or by the statistics
	// of a table that was small a minute ago, only does harm.
	planSettings = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true),
		set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true), set_config('jit', 'off', true)`
	// A paused process must not keep its locks, and a commit must be durable whatever the default.
	writeSettings = planSettings + `, set_config('lock_timeout', '2s', true),
		set_config('idle_in_transaction_session_timeout', '10s', true),
		set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true)`
)

type postgresEngine struct{ pool *pgxpool.Pool }

func openPostgres(ctx context.Context, url string) (engine, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, problem.Invalid("--db is not a PostgreSQL URL: write postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = postgresConnections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = postgresTimeout
	}
	if !strings.Contains(url, "default_query_exec_mode") {
		if config.ConnConfig.DefaultQueryExecMode, err = execMode(ctx, config.ConnConfig); err != nil {
			return nil, err
		}
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	return postgresEngine{pool}, err
}

// execMode does without named statements behind a pooler, which may run each transaction on another
// connection. A pooler gives itself away by announcing a process ID that is not the server's.
func execMode(ctx context.Context, config *pgx.ConnConfig) (pgx.QueryExecMode, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return 0, err
	}
	defer func() { _ = conn.Close(ctx) }()
	var process int64
	if err := conn.QueryRow(ctx, "SELECT pg_backend_pid()", pgx.QueryExecModeSimpleProtocol).Scan(&process); err != nil {
		return 0, err
	}
	if process != int64(conn.PgConn().PID()) {
		return pgx.QueryExecModeCacheDescribe, nil
	}
	return pgx.QueryExecModeCacheStatement, nil
}

func (postgresEngine) dialect() dialect { return postgresDialect }

func (e postgresEngine) close() error {
	e.pool.Close()
	return nil
}

func (e postgresEngine) begin(ctx context.Context, write bool) (session, error) {
	conn, err := e.pool.Acquire(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	opening := []statement{{sql: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}, {sql: planSettings}}
	if write {
		opening = []statement{{sql: "BEGIN ISOLATION LEVEL READ COMMITTED"}, {sql: writeSettings}}
	}
	return &postgresSession{pool: e.pool, conn: conn, opening: opening}, nil
}

// postgresError sorts a failure by what can be done about it.
func postgresError(err error) error {
	cause, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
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
	case code == "23505", code == "42P07", code == "42710": // the same row, or first table, was made meanwhile
		return fmt.Errorf("%w: %w", errRaced, err)
	case code == "25006", code == "25P03", class == "08", class == "57": // demoted, timed out idle, cut off, shut down
		return fmt.Errorf("%w: %w", errDisconnected, err)
	case class == "53", class == "58": // out of disk or memory, or an I/O error
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return err
}
