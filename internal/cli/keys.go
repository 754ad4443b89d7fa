package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/tick"
)

type keysCommand struct {
	Create createKeyCommand `cmd:"" help:"Print a new API key. It cannot be shown again."`
	List   listKeysCommand  `cmd:"" help:"List the API keys."`
	Expire expireKeyCommand `cmd:"" help:"Set when an API key stops working."`
	Revoke revokeKeyCommand `cmd:"" help:"End an API key, on every server within 2 seconds."`
	Rotate rotateCommand    `cmd:"" help:"Re-encrypt everything under a new key, while servers run."`
}

type keyFlags struct {
	databaseFlags
	JSON bool `name:"json" help:"Print JSON, one key a line."`
}

func withKeys(ctx context.Context, config ledger.Config, use func(*access.Keys) error) error {
	return withLedger(ctx, config, func(l *ledger.Ledger) error { return use(access.NewKeys(l.DB, l.Vault, l.Now)) })
}

func (f keyFlags) print(console console, keys ...access.Key) error {
	if f.JSON {
		for _, key := range keys {
			if err := printLine(console, key); err != nil {
				return err
			}
		}
		return nil
	}
	table := newTable(console, "ID\tNAME\tROLE\tSTATE\tCREATED\tEXPIRES")
	for _, k := range keys {
		expires := "never"
		if !k.ExpiresAt.IsZero() {
			expires = k.ExpiresAt.Format(time.RFC3339)
		}
		fmt.Fprintf(table, "%s\t%q\t%s\t%s\t%s\t%s\n", k.ID, k.Name, k.Role, k.State, k.CreatedAt.Format(time.RFC3339), expires)
	}
	return table.Flush()
}

type createKeyCommand struct {
	keyFlags
	Role    access.Role `required:"" enum:"service,support,auditor,admin" help:"One of: ${enum}."`
	Name    string      `required:"" help:"Who holds the key, as the audit log will name them."`
	Expires moment      `placeholder:"WHEN" help:"When it stops working: 90d, 12h, 2028-01-31 or an RFC 3339 time. Never unless set."`
}

func (c *createKeyCommand) Run(ctx context.Context, console console) error {
	return withKeys(ctx, c.creating(console), func(keys *access.Keys) error {
		secret, key, err := keys.CreateUntil(ctx, access.CommandLine, access.Caller{Name: c.Name, Role: c.Role}, tick.Or(c.Expires.at, tick.Never))
		if err != nil {
			return err
		}
		if c.JSON {
			return printLine(console, struct {
				Secret string `json:"key"`
				access.Key
			}{secret, key})
		}
		_, err = fmt.Fprintln(console.out, secret)
		return err
	})
}

type listKeysCommand struct{ keyFlags }

func (c *listKeysCommand) Run(ctx context.Context, console console) error {
	return withKeys(ctx, c.existing(), func(keys *access.Keys) error {
		all, err := keys.List(ctx, access.CommandLine)
		if err != nil {
			return err
		}
		return c.print(console, all...)
	})
}

type revokeKeyCommand struct {
	keyFlags
	Key string `arg:"" help:"The key's ID or name, or the key itself."`
}

func (c *revokeKeyCommand) Run(ctx context.Context, console console) error {
	return c.change(ctx, console, func(keys *access.Keys) (access.Key, error) { return keys.Revoke(ctx, access.CommandLine, c.Key) })
}

func (f keyFlags) change(ctx context.Context, console console, edit func(*access.Keys) (access.Key, error)) error {
	return withKeys(ctx, f.existing(), func(keys *access.Keys) error {
		key, err := edit(keys)
		if err != nil {
			return err
		}
		return f.print(console, key)
	})
}

type expireKeyCommand struct {
	revokeKeyCommand
	When moment `arg:"" optional:"" help:"7d, 12h, 2028-01-31 or an RFC 3339 time. Now unless given."`
}

func (c *expireKeyCommand) Run(ctx context.Context, console console) error {
	return c.change(ctx, console, func(keys *access.Keys) (access.Key, error) {
		return keys.Expire(ctx, access.CommandLine, c.Key, tick.Or(c.When.at, tick.Of(time.Now())))
	})
}
