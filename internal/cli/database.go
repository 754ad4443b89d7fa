package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/onefold/onefold/internal/ledger"
)

// databaseFlags are the flags of every command that opens the database.
type databaseFlags struct {
	DB      string `default:"onefold.db" placeholder:"PATH|URL" help:"A SQLite path or a postgres:// URL (${default})."`
	KeyFile string `default:"onefold.key" placeholder:"PATH" help:"The keys that encrypt the database (${default}). Created with a new database; back it up apart from it."`
}

func (f databaseFlags) config() ledger.Config {
	return ledger.Config{Database: f.DB, KeyFile: f.KeyFile}
}

// withLedger opens the ledger for as long as use runs.
func withLedger(ctx context.Context, config ledger.Config, use func(*ledger.Ledger) error) error {
	l, err := ledger.Open(ctx, config)
	if err != nil {
		return err
	}
	return errors.Join(use(l), l.Close())
}

// existing is config for a command that would make no sense on a new database.
func (f databaseFlags) existing() ledger.Config {
	config := f.config()
	config.MustExist = true
	return config
}

// createdAt is told, because a mistyped --db would otherwise look like a database with nothing to do.
const createdAt = "Created a new database at "

// creating is config for a command that may be the first.
func (f databaseFlags) creating(console console) ledger.Config {
	config := f.config()
	config.Created = func(where string) { fmt.Fprintln(console.err, createdAt+printable(where)) }
	return config
}

// creatingWithLog is creating for a command whose standard error is a log.
func (f databaseFlags) creatingWithLog() ledger.Config {
	config := f.config()
	config.Created = func(where string) { slog.Warn(createdAt + where) }
	return config
}
