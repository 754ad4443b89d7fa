package cli

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
)

type holdsCommand struct {
	List    listHoldsCommand   `cmd:"" help:"List the facts that wait, oldest first."`
	Retry   retryHoldCommand   `cmd:"" help:"Apply a parked fact as it was addressed."`
	Reroute rerouteHoldCommand `cmd:"" help:"Apply a held fact to another account."`
}

var (
	holdLayout = layout[ledger.HeldFact]{"HELD AT\tEVENT\tTYPE\tACCOUNT\tREASON\tPARKED\tERROR", func(h ledger.HeldFact) []any {
		return []any{h.HeldAt, h.ID, h.Type, h.AccountID, h.Reason, h.Parked, h.Error}
	}}
	receiptLayout = layout[ledger.Receipt]{"EVENT\tSTATUS\tREASON\tAPPLIED TO", func(r ledger.Receipt) []any {
		return []any{r.ID, r.Status, r.Reason, r.AppliedTo}
	}}
)

type listHoldsCommand struct {
	databaseFlags
	Parked bool `help:"Keep to those that wait for an operator."`
	listFlags
}

func (c *listHoldsCommand) Run(ctx context.Context, console console) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		return holdLayout.list(console, c.listFlags, func(at ledger.PageAt) (ledger.Page[ledger.HeldFact], error) {
			return l.HeldFacts(ctx, access.CommandLine, c.Parked, at)
		})
	})
}

type retryHoldCommand struct {
	databaseFlags
	Event id.Event `arg:"" help:"The fact's ID."`
	reasonFlag
	jsonFlag
}

func (c *retryHoldCommand) Run(ctx context.Context, console console) error {
	return c.deliver(ctx, console, func(l *ledger.Ledger) (ledger.Receipt, error) {
		return l.Retry(ctx, access.CommandLine, c.Event, c.Reason)
	})
}

func (c *retryHoldCommand) deliver(ctx context.Context, console console, act func(*ledger.Ledger) (ledger.Receipt, error)) error {
	if err := id.Check("the fact's ID", c.Event); err != nil {
		return err
	}
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		receipt, err := act(l)
		if err != nil {
			return err
		}
		return receiptLayout.print(console, c.jsonFlag, receipt)
	})
}

type rerouteHoldCommand struct {
	retryHoldCommand
	Account id.Account `arg:"" help:"The account that it belongs to."`
}

func (c *rerouteHoldCommand) Run(ctx context.Context, console console) error {
	return c.deliver(ctx, console, func(l *ledger.Ledger) (ledger.Receipt, error) {
		return l.Reroute(ctx, access.CommandLine, c.Event, c.Account, c.Reason)
	})
}
