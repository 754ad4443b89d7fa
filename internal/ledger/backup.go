package ledger

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/store"
)

// Backup copies a SQLite database while it serves. It needs no key file, so that whatever takes
// backups never has to hold both.
func Backup(ctx context.Context, database, file string) error {
	return store.CopySQLite(ctx, database, file, func(string) error { return nil })
}

// Restore makes a new SQLite database from a backup. If the key file is there, it must open that,
// and keyed says so.
func Restore(ctx context.Context, file string, config Config) (keyed bool, err error) {
	_, err = os.Stat(config.KeyFile)
	keyed = !errors.Is(err, fs.ErrNotExist)
	return keyed, store.CopySQLite(ctx, file, config.Database, func(draft string) error {
		if !keyed {
			return nil
		}
		l, err := Open(ctx, Config{Database: draft, KeyFile: config.KeyFile, MustExist: true})
		if err != nil {
			return err
		}
		return errors.Join(l.Commit(ctx, Op{Run: func(tx *Tx) error {
			tx.Record(access.CommandLine.Did("database.restore", "", ""))
			return nil
		}})[0], l.Close())
	})
}
