// Package ledger is the write pipeline, and the use cases of accounts, events and held facts.
//
// Every write is an Op. The pipeline takes the ops that are waiting, locks and loads what they need
// in bulk, runs them in order in memory, writes in bulk and commits once. Only then are they answered.
package ledger

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

const keyCheckMark = "key check"

// Config says where a ledger is kept.
type Config struct {
	// Database is a SQLite path or a postgres:// URL.
	Database string
	// KeyFile is created only together with a new database.
	KeyFile string
	// MustExist refuses to create a database, for commands that would make no sense on a new one.
	MustExist bool
	// Created, if set, is called when Open has made the database, with its name for a message.
	Created func(where string)
	// Retention is how long old IDs resolve. Zero is for ever.
	Retention time.Duration
	// Clock is time.Now unless set.
	Clock func() time.Time
}

// A Ledger is an open database with its keys. It is safe for concurrent use.
type Ledger struct {
	DB    *store.DB
	Vault *vault.Vault

	config  Config
	queue   queue
	lookups lookups
	// stopWatching ends watchKeys.
	stopWatching func()
	// following is held from reading which key seals until that is taken up.
	following sync.Mutex
}

// Open opens the database, creating or migrating it as needed. It refuses the wrong key file.
func Open(ctx context.Context, config Config) (*Ledger, error) {
	if config.Clock == nil {
		config.Clock = time.Now
	}
	if config.MustExist {
		if err := store.CheckFile(ctx, config.Database); err != nil {
			return nil, err
		}
	}
	db, err := store.Open(ctx, config.Database)
	if err != nil {
		return nil, err
	}
	l := &Ledger{DB: db, config: config, queue: queue{oneWriter: db.HasOneWriter()}}
	if err := l.prepare(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	l.stopWatching = l.watchKeys()
	return l, nil
}

func (l *Ledger) prepare(ctx context.Context) error {
	path := l.config.KeyFile
	isNew, err := l.DB.IsNew(ctx)
	if err != nil {
		return store.OpeningError(l.config.Database, err)
	}
	if isNew {
		if l.config.MustExist {
			return store.NoDatabase(l.config.Database)
		}
		if err := vault.Create(path); err != nil {
			return fmt.Errorf("create the key file %s: %w", path, err)
		}
	}
	if l.Vault, err = vault.Load(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the database exists, but its key file %s does not: name the right one with --key-file, or restore it from its backup", path)
	} else if err != nil {
		return err
	}
	check := l.Vault.Hash(keyCheckMark)
	err = l.DB.Migrate(ctx, func(tx *store.Tx) error {
		stored := tx.Marks.Get(keyCheckMark)
		switch isNew = stored == nil; { // another process may have come first
		case isNew:
			tx.Marks.Put(&store.Mark{Name: keyCheckMark, Value: check})
			audit.Start(tx, l.Vault)
		case !bytes.Equal(stored.Value, check):
			return fmt.Errorf("%s is not this database's key file: name the right one with --key-file", path)
		}
		return l.startKeys(tx)
	})
	if err == nil && isNew && l.config.Created != nil {
		l.config.Created(store.Describe(l.config.Database))
	}
	return err
}

// Close closes the database.
func (l *Ledger) Close() error {
	l.stopWatching()
	return l.DB.Close()
}

// Now returns the time by the ledger's clock.
func (l *Ledger) Now() tick.Time { return tick.Of(l.config.Clock()) }

// Read runs work on a snapshot. What it changes is thrown away, which makes it a dry run.
func Read[T any](ctx context.Context, l *Ledger, work func(*Tx) (T, error)) (result T, err error) {
	err = l.DB.Read(ctx, func(rows *store.Tx) error {
		result, err = work(l.newTx(rows))
		return err
	})
	return result, err
}

// Write submits work as one op, and returns its result.
func Write[T any](ctx context.Context, l *Ledger, want func(*Tx), work func(*Tx) (T, error)) (result T, err error) {
	err = l.Submit(ctx, Op{Want: want, Run: func(tx *Tx) (err error) {
		result, err = work(tx)
		return err
	}})[0]
	return result, err
}
