package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

type mergesCommand struct {
	List      listMergesCommand     `cmd:"" help:"List the merges, newest first."`
	Show      showMergeCommand      `cmd:"" help:"Show a merge, with its steps and adjustments."`
	Items     mergeItemsCommand     `cmd:"" help:"List a merge's journal."`
	Undo      undoMergeCommand      `cmd:"" help:"Cancel or revert a merge."`
	Resume    resumeMergeCommand    `cmd:"" help:"Try a stalled step again."`
	Abandon   abandonStepCommand    `cmd:"" help:"Leave a stalled step to reconciliation."`
	Reconcile reconcileMergeCommand `cmd:"" help:"Close a merge's open adjustments."`
}

// withMerges opens an existing database for as long as use runs.
func (f databaseFlags) withMerges(ctx context.Context, use func(*merging.Merges) error) error {
	return withLedger(ctx, f.existing(), func(l *ledger.Ledger) error {
		a := app.New(l)
		defer a.Close()
		return use(a.Merges)
	})
}

var (
	mergeLayout = layout[merging.Merge]{"MERGE\tSOURCE\tTARGET\tSTATE\tVERSION\tCREATED", func(m merging.Merge) []any {
		return []any{m.ID, m.Source, m.Target, m.State, m.Version, m.CreatedAt}
	}}
	stepLayout = layout[merging.Step]{"\nSTEP\tSTATE\tITEMS\tERROR", func(s merging.Step) []any {
		return []any{s.Name, s.State, s.Items, s.Error}
	}}
	adjustmentLayout = layout[merging.Adjustment]{"\nADJUSTMENT\tASSET\tAMOUNT\tDEBTOR\tCREDITOR\tSTATE\tRESOLUTION", func(a merging.Adjustment) []any {
		return []any{a.ID, a.Asset, a.Amount, a.Debtor, a.Creditor, a.State, a.Resolution}
	}}
	itemLayout = layout[merging.Item]{"STEP\tACTION\tORIGIN\tITEM", func(i merging.Item) []any {
		return []any{i.Step, i.Action, i.Origin, i.ItemID}
	}}
)

type listMergesCommand struct {
	databaseFlags
	State *merge.State `enum:"proposed,reserved,transferring,completed,cancelled,reverting,reverted,needs_reconciliation,reconciled,stalled" help:"Keep to one of: ${enum}."`
	listFlags
}

func (c *listMergesCommand) Run(ctx context.Context, console console) error {
	state := *cmp.Or(c.State, new(merge.State))
	return c.withMerges(ctx, func(merges *merging.Merges) error {
		return mergeLayout.list(console, c.listFlags, func(at ledger.PageAt) (ledger.Page[merging.Merge], error) {
			return merges.List(ctx, access.CommandLine, state, at)
		})
	})
}

// mergeArgument names a merge.
type mergeArgument struct {
	databaseFlags
	Merge id.Merge `arg:"" help:"The merge's ID."`
}

func (a mergeArgument) open(ctx context.Context, use func(*merging.Merges) error) error {
	if err := id.Check("the merge's ID", a.Merge); err != nil {
		return err
	}
	return a.withMerges(ctx, use)
}

type showMergeCommand struct {
	mergeArgument
	jsonFlag
}

func (c *showMergeCommand) Run(ctx context.Context, console console) error {
	return c.show(ctx, console, func(merges *merging.Merges) (merging.Merge, error) {
		return merges.Get(ctx, access.CommandLine, c.Merge)
	})
}

// show prints the merge that act returns.
func (c *showMergeCommand) show(ctx context.Context, console console, act func(*merging.Merges) (merging.Merge, error)) error {
	return c.open(ctx, func(merges *merging.Merges) error {
		m, err := act(merges)
		if err != nil {
			return err
		}
		if err := mergeLayout.print(console, c.jsonFlag, m); err != nil || c.JSON {
			return err
		}
		err = cmp.Or(stepLayout.section(console, m.Steps), adjustmentLayout.section(console, m.Adjustments))
		if m.State == merge.Reserved || m.State == merge.Transferring || m.State == merge.Reverting {
			fmt.Fprintln(console.err, "\nA worker does the rest. If none is running, run \"onefold worker --drain\".")
		}
		return err
	})
}

type mergeItemsCommand struct {
	mergeArgument
	listFlags
}

func (c *mergeItemsCommand) Run(ctx context.Context, console console) error {
	return c.open(ctx, func(merges *merging.Merges) error {
		return itemLayout.list(console, c.listFlags, func(at ledger.PageAt) (ledger.Page[merging.Item], error) {
			return merges.Items(ctx, access.CommandLine, c.Merge, at)
		})
	})
}
