package cli

import (
	"context"
	"fmt"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
)

type keysCommand struct {
	Create createKeyCommand `cmd:"" help:"Print a new API key. It cannot be shown again."`
}

type createKeyCommand struct {
	databaseFlags
	Role access.Role `required:"" enum:"service,support,auditor,admin" help:"One of: ${enum}."`
	Name string      `required:"" help:"Who holds the key, as the audit log will name them."`
}

func (c *createKeyCommand) Run(ctx context.Context, console console) error {
	return withLedger(ctx, c.config(), func(l *ledger.Ledger) error {
		key, err := access.NewKeys(l.DB, l.Vault).Create(ctx, access.CommandLine, access.Caller{Name: c.Name, Role: c.Role})
		if err == nil {
			_, err = fmt.Fprintln(console.out, key)
		}
		return err
	})
}
