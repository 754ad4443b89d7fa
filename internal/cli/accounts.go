package cli

import (
	"context"
	"fmt"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
)

type accountsCommand struct {
	Show     showAccountCommand     `cmd:"" help:"Show the merged account that an ID belongs to."`
	Events   accountEventsCommand   `cmd:"" help:"List its events, newest first."`
	Freeze   freezeAccountCommand   `cmd:"" help:"Stop its decisions and merges."`
	Unfreeze unfreezeAccountCommand `cmd:"" help:"Allow them again."`
}

// accountArgument names an account.
type accountArgument struct {
	databaseFlags
	Account id.Account `arg:"" help:"Any ID of the account."`
}

func (a accountArgument) open(ctx context.Context, use func(*ledger.Ledger) error) error {
	if err := id.Check("the account's ID", a.Account); err != nil {
		return err
	}
	return withLedger(ctx, a.existing(), use)
}

type showAccountCommand struct {
	accountArgument
	jsonFlag
}

func (c *showAccountCommand) Run(ctx context.Context, console console) error {
	return c.open(ctx, func(l *ledger.Ledger) error { return c.show(ctx, console, l) })
}

func (c *showAccountCommand) show(ctx context.Context, console console, l *ledger.Ledger) error {
	a, err := l.Overview(ctx, access.CommandLine, c.Account)
	if err != nil {
		return err
	}
	if c.JSON {
		return printLine(console, a)
	}
	table := newTable(console, "Account\t"+printable(string(a.ID)))
	printCells(table, "State", a.State)
	printCells(table, "Representative", a.Representative)
	printCells(table, "Generation", a.Generation)
	for _, old := range a.IDs[1:] {
		printCells(table, "Old ID", old)
	}
	printCells(table, "Frozen", a.Frozen)
	printCells(table, "Running merge", a.RunningMerge)
	printCells(table, "Last merge", a.LastMerge)
	if !a.SessionsValidAfter.IsZero() {
		printCells(table, "Sessions revoked", a.SessionsValidAfter)
	}
	for _, wallet := range a.Points {
		printCells(table, fmt.Sprintf("Balance (%s)", wallet.Wallet), wallet.Balance)
	}
	printCells(table, "Orders", a.Orders)
	printCells(table, "Entitlements", a.Entitlements)
	printCells(table, "Coupons", a.Coupons)
	return table.Flush()
}

type accountEventsCommand struct {
	accountArgument
	listFlags
}

var eventLayout = layout[ledger.PastEvent]{"AT\tEVENT\tTYPE\tACCOUNT\tSTATUS\tREASON", func(e ledger.PastEvent) []any {
	return []any{e.At, e.ID, e.Type, e.AccountID, e.Status, e.Reason}
}}

func (c *accountEventsCommand) Run(ctx context.Context, console console) error {
	return c.open(ctx, func(l *ledger.Ledger) error {
		return eventLayout.list(console, c.listFlags, func(at ledger.PageAt) (ledger.Page[ledger.PastEvent], error) {
			return l.Timeline(ctx, access.CommandLine, c.Account, at)
		})
	})
}

type freezeAccountCommand struct {
	showAccountCommand
	reasonFlag
}

func (c *freezeAccountCommand) Run(ctx context.Context, console console) error {
	return c.setFrozen(ctx, console, true)
}

type unfreezeAccountCommand struct{ freezeAccountCommand }

func (c *unfreezeAccountCommand) Run(ctx context.Context, console console) error {
	return c.setFrozen(ctx, console, false)
}

func (c *freezeAccountCommand) setFrozen(ctx context.Context, console console, frozen bool) error {
	return c.open(ctx, func(l *ledger.Ledger) error {
		if _, err := l.SetFrozen(ctx, access.CommandLine, c.Account, frozen, c.Reason); err != nil {
			return err
		}
		return c.show(ctx, console, l)
	})
}
