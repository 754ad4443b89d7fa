package cli

import (
	"context"
	"fmt"

	"github.com/onefold/onefold/internal/ledger"
)

type backupCommand struct {
	databaseFlags
	File string `arg:"" help:"Where to write the copy. It must not exist yet."`
}

func (c *backupCommand) Run(ctx context.Context, console console) error {
	if err := ledger.Backup(ctx, c.DB, c.File); err != nil {
		return err
	}
	_, err := fmt.Fprintf(console.out, "Copied %s to %s. It opens only with the key file: back that up apart from it.\n", c.DB, c.File)
	return err
}

type restoreCommand struct {
	databaseFlags
	File string `arg:"" help:"A copy that \"onefold backup\" made."`
}

func (c *restoreCommand) Run(ctx context.Context, console console) error {
	keyed, err := ledger.Restore(ctx, c.File, c.config())
	if err != nil {
		return err
	}
	if !keyed {
		fmt.Fprintf(console.err, "There is no key file at %s. The database opens only with its own: restore that too.\n", c.KeyFile)
	}
	_, err = fmt.Fprintf(console.out, "Restored %s to %s. Run \"onefold verify\", and repeat any erasure made since the backup.\n", c.File, c.DB)
	return err
}
