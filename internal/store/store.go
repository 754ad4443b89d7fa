// Package store keeps onefold's rows in SQLite or PostgreSQL. It holds the SQL, the locks and the
// migrations, and no rule.
//
// A transaction works in memory. It loads rows in bulk, hands out one pointer for each, and writes
// what changed in bulk when it commits (see Rows). The two databases share every statement, but
// for how one statement is applied to many rows (see dialect).
package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
)

var (
	// ErrUnavailable wraps a failure that is the database's, not the request's, and should pass.
	ErrUnavailable = errors.New("the database is unavailable")
	// ErrLocked wraps a wait for a lock that took too long.
	ErrLocked = errors.New("another transaction holds a lock")
	// errRaced wraps a lost race, which starting over settles.
	errRaced = errors.New("a concurrent transaction got there first")
	// errDuplicate wraps a key that is taken. That is a lost race too, unless it never stops.
	errDuplicate = errors.New("it exists already")
	// errDisconnected wraps a broken connection. If it broke during a commit, that may have happened.
	errDisconnected = fmt.Errorf("%w: the connection broke", ErrUnavailable)
)

const (
	maxAttempts       = 20
	maxDisconnections = 3
	maxBackoff        = 100 * time.Millisecond
)

// A DB is an open database. It is safe for concurrent use.
type DB struct {
	engine   engine
	accounts memory[id.Account, accountRow]
	doubt    doubt
	relay    *relay
	// AroundCommit, when set, is called in place of each commit, so that tests can fail on either
	// side of one.
	AroundCommit func(commit func() error) error
}

// A mode is a kind of transaction.
type mode int

const (
	glancing mode = iota
	reading
	writing
	guessing
)

func (m mode) writes() bool { return m >= writing }

// An engine is one kind of database.
type engine interface {
	dialect() dialect
	// begin returns a session whose first statement starts a transaction.
	begin(ctx context.Context, m mode) (session, error)
	close() error
}

// A session is one transaction on one connection.
type session interface {
	// run executes the statements in order, in one round trip.
	run(ctx context.Context, statements []statement) error
	commit(ctx context.Context, statements []statement) error
	// end rolls back what was not committed, and gives up the connection.
	end()
}

// notAPath matches nothing at all, other URLs, and libpq's settings.
var notAPath = regexp.MustCompile(`^$|://|^\s*(host|hostaddr|port|dbname|user|password|service|sslmode)\s*=`)

// IsPostgres reports whether location names a PostgreSQL database, not a SQLite file.
func IsPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Open connects to a postgres:// URL or a SQLite path. Migrate must be called before other use.
func Open(ctx context.Context, location string) (*DB, error) {
	open := openSQLite
	if IsPostgres(location) {
		open = openPostgres
	} else if notAPath.MatchString(location) {
		// Taken for a path, it would start an empty ledger, in a file named after the password.
		return nil, problem.Invalid("--db is neither a SQLite path nor a PostgreSQL URL: write a path, or postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	}
	engine, err := open(ctx, location)
	if err != nil {
		return nil, OpeningError(location, err)
	}
	return &DB{engine: engine, accounts: memory[id.Account, accountRow]{table: accountTable}, relay: newRelay()}, nil
}

// Close waits for running transactions, and closes the connections.
func (db *DB) Close() error { return db.engine.close() }

// Write runs work in a transaction, and commits if it returns nil. It starts over after a lost race
// or a broken connection, so work must be repeatable, even once it has committed.
func (db *DB) Write(ctx context.Context, work func(*Tx) error) error {
	return db.transact(ctx, writing, work)
}

// Read runs work on a snapshot. What it changes in memory is thrown away.
func (db *DB) Read(ctx context.Context, work func(*Tx) error) error {
	return db.transact(ctx, reading, work)
}

// Glance is Read for work that loads once, with one statement. That is a snapshot by itself, so
// PostgreSQL is spared a transaction and a round trip.
func (db *DB) Glance(ctx context.Context, work func(*Tx) error) error {
	return db.transact(ctx, glancing, work)
}

func (db *DB) transact(ctx context.Context, m mode, work func(*Tx) error) error {
	var locks []func(*Tx)
	disconnections := 0
	for attempt := 1; ; attempt++ {
		session, err := db.engine.begin(ctx, m)
		if err != nil {
			return err
		}
		tx := newTx(ctx, db, session, m)
		// Whatever was locked late last time is now locked in order with the rest.
		for _, want := range locks {
			want(tx)
		}
		err = tx.run(work)
		locks = append(locks, tx.lateLocks...)
		if m == guessing {
			if m = writing; errors.Is(err, errGuessedWrong) || tx.guessing && errors.Is(err, errDuplicate) {
				db.doubt.raise()
				continue
			}
		}

		switch {
		case errors.Is(err, errDisconnected) && disconnections < maxDisconnections:
			disconnections++
		case errors.Is(err, errDuplicate) && attempt < maxAttempts:
		case !errors.Is(err, errRaced):
			return err
		case attempt >= maxAttempts:
			return fmt.Errorf("%w, still after %d attempts: %w", ErrLocked, attempt, err)
		}
		time.Sleep(rand.N(min(maxBackoff, 100*time.Microsecond<<attempt)))
	}
}
