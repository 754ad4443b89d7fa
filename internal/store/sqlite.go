package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"time"

	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"
)

const (
	sqliteReaders = 8
	// Another process may hold the write lock. SQLite's own wait backs off to 100 ms, and so would
	// miss the gaps between a busy worker's transactions.
	sqliteBusyPoll = 500 * time.Microsecond
	sqliteBusyWait = 15 * time.Second
)

// As durable as fsync, and spares each commit the file's times. Where it fails, fsync stays.
var _, _ = sqlite.Fdatasync(true)

var writerPragmas = []string{
	// Overwrite what an erasure or a rotation frees.
	"secure_delete = ON",
	// A commit that split a page walks the whole cache, so it is small. A large transaction may outgrow it.
	"cache_size = 2048", "cache_spill = 8192",
	// A page that is written many times between two checkpoints is copied once.
	"wal_autocheckpoint = 32768", "journal_size_limit = 167772160",
}

// sqliteEngine has one connection for writing, so that writers queue in order, and a few for
// reading. Each channel holds its idle connections, nil until first used.
type sqliteEngine struct {
	uri             string
	writer, readers chan *sqliteConn
}

func openSQLite(_ context.Context, path string) (engine, error) {
	uri, err := sqliteURI(path)
	if err != nil {
		return nil, err
	}
	// SQLite would let everyone read a new file. Its other files take this one's mode.
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
		if err != nil {
			return nil, err
		}
		if err := file.Close(); err != nil {
			return nil, err
		}
	}
	e := &sqliteEngine{uri: uri, writer: make(chan *sqliteConn, 1), readers: make(chan *sqliteConn, sqliteReaders)}
	for _, pool := range []chan *sqliteConn{e.writer, e.readers} {
		for range cap(pool) {
			pool <- nil
		}
	}
	return e, nil
}

func (*sqliteEngine) dialect() dialect { return sqliteDialect }

func (e *sqliteEngine) begin(ctx context.Context, m mode) (session, error) {
	write := m.writes()
	pool, begin := e.readers, "BEGIN"
	if write {
		pool, begin = e.writer, "BEGIN IMMEDIATE"
	}
	// The wait for the connection counts, or those in line would each wait the whole time in turn.
	deadline := time.Now().Add(sqliteBusyWait)
	var conn *sqliteConn
	select {
	case conn = <-pool:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var err error
	if conn == nil {
		conn, err = e.connect(ctx, write, deadline)
	}
	if err == nil {
		err = conn.execWhenFree(ctx, begin, deadline)
	}
	if err != nil {
		pool <- conn
		return nil, err
	}
	return &sqliteSession{sqliteConn: conn, pool: pool}, nil
}

func (e *sqliteEngine) connect(ctx context.Context, write bool, deadline time.Time) (*sqliteConn, error) {
	opened, err := (&sqlite.Driver{}).Open(e.uri)
	if err != nil {
		return nil, sqliteError(err)
	}
	conn := &sqliteConn{conn: opened, prepared: map[string]driver.Stmt{}}
	// synchronous = FULL syncs the log at every commit, and fullfsync makes that true on macOS.
	pragmas := []string{"journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"}
	if write {
		pragmas = append(pragmas, writerPragmas...)
	} else {
		pragmas = append(pragmas, "query_only = ON", "busy_timeout = 5000")
	}
	for _, pragma := range pragmas {
		if err := conn.execWhenFree(ctx, "PRAGMA "+pragma, deadline); err != nil {
			return nil, errors.Join(err, conn.close())
		}
	}
	return conn, nil
}

func (e *sqliteEngine) close() error {
	var err error
	for _, pool := range []chan *sqliteConn{e.readers, e.writer} {
		for range cap(pool) {
			if conn := <-pool; conn != nil {
				err = errors.Join(err, conn.close())
			}
		}
	}
	return err
}

type sqliteSession struct {
	*sqliteConn
	pool      chan *sqliteConn
	committed bool
}

func (s *sqliteSession) commit(ctx context.Context, statements []statement) error {
	err := s.run(ctx, append(statements, statement{sql: "COMMIT"}))
	s.committed = err == nil
	return err
}

func (s *sqliteSession) end() {
	if !s.committed {
		// This fails, harmlessly, after an error that made SQLite roll back by itself.
		_ = s.run(context.Background(), []statement{{sql: "ROLLBACK"}})
	}
	s.pool <- s.sqliteConn
}

func sqliteError(err error) error {
	cause, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	if cause.Code() == sqlitelib.SQLITE_CONSTRAINT_PRIMARYKEY {
		return fmt.Errorf("%w: %w", errDuplicate, err)
	}
	switch cause.Code() & 0xff {
	case sqlitelib.SQLITE_BUSY:
		return fmt.Errorf("%w: %w", ErrLocked, err)
	case sqlitelib.SQLITE_FULL, sqlitelib.SQLITE_IOERR, sqlitelib.SQLITE_NOMEM, sqlitelib.SQLITE_CANTOPEN:
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return err
}
