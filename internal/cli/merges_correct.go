package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// correctionFlags are the flags of an operator's change to a merge.
type correctionFlags struct {
	showMergeCommand
	CorrectionID    id.Correction `name:"correction-id" placeholder:"ID" help:"Your own ID for this request, which makes it safe to repeat. A new one unless set."`
	ExpectedVersion merge.Version `placeholder:"N" help:"Refuse if the merge is no longer at this version. Its present one unless set."`
}

// correct prints the merge as act leaves it.
func (f *correctionFlags) correct(ctx context.Context, console console, why reasonFlag, act func(*merging.Merges, merging.Correction) (merging.Merge, error)) error {
	return f.show(ctx, console, func(merges *merging.Merges) (merging.Merge, error) {
		m, err := merges.Get(ctx, access.CommandLine, f.Merge)
		if err != nil {
			return m, err
		}
		return act(merges, merging.Correction{
			CorrectionID: cmp.Or(f.CorrectionID, id.Correction(rand.Text())), ExpectedVersion: cmp.Or(f.ExpectedVersion, m.Version), Reason: why.Reason,
		})
	})
}

type undoMergeCommand struct {
	correctionFlags
	Reason string     `help:"Why, for the audit log. Needed unless --dry-run is given."`
	Victim id.Account `placeholder:"ID" help:"For a takeover: the source or the target, whichever was taken over."`
	DryRun bool       `help:"Show what the undo would do, and change nothing."`
}

func (c *undoMergeCommand) Run(ctx context.Context, console console) error {
	if c.DryRun {
		return c.open(ctx, func(merges *merging.Merges) error { return c.preview(ctx, console, merges) })
	}
	why := reasonFlag{c.Reason}
	if err := why.AfterApply(); err != nil {
		return err
	}
	return c.correct(ctx, console, why, func(merges *merging.Merges, correction merging.Correction) (merging.Merge, error) {
		return merges.Undo(ctx, access.CommandLine, c.Merge, merging.UndoRequest{Correction: correction, Victim: c.Victim})
	})
}

var splitLayout = layout[merging.WalletSplit]{"\nWALLET\tSOURCE\tTARGET", func(w merging.WalletSplit) []any {
	return []any{w.Wallet, w.Source, w.Target}
}}

func (c *undoMergeCommand) preview(ctx context.Context, console console, merges *merging.Merges) error {
	p, err := merges.PreviewUndo(ctx, access.CommandLine, c.Merge, c.Victim)
	if err != nil {
		return err
	}
	if c.JSON {
		return printLine(console, p)
	}
	for _, later := range p.LaterMerges {
		fmt.Fprintf(console.out, "The later merge %s would be undone first.\n", printable(string(later.ID)))
	}
	fmt.Fprintf(console.out, "At version %d, an undo would %s.\nThe source would have again: orders %d, entitlements %d, coupons %d, links %d.\n",
		p.Version, p.Class, p.Orders, p.Entitlements, p.Coupons, p.Links)
	return cmp.Or(splitLayout.section(console, p.Points), adjustmentLayout.section(console, p.Adjustments))
}

type resumeMergeCommand struct{ showMergeCommand }

func (c *resumeMergeCommand) Run(ctx context.Context, console console) error {
	return c.show(ctx, console, func(merges *merging.Merges) (merging.Merge, error) {
		return merges.Resume(ctx, access.CommandLine, c.Merge)
	})
}

type abandonStepCommand struct {
	correctionFlags
	reasonFlag
}

func (c *abandonStepCommand) Run(ctx context.Context, console console) error {
	return c.correct(ctx, console, c.reasonFlag, func(merges *merging.Merges, correction merging.Correction) (merging.Merge, error) {
		return merges.Abandon(ctx, access.CommandLine, c.Merge, correction)
	})
}

type reconcileMergeCommand struct {
	correctionFlags
	reasonFlag
	Resolution merge.Resolution        `required:"" enum:"collect,goodwill,write_off" help:"Who bears the open points: the debtor (collect), the company (goodwill) or the creditor (write_off)."`
	Give       map[id.Order]id.Account `mapsep:"none" placeholder:"ORDER=ACCOUNT" help:"After a takeover: the side that gets a contested order. Repeat it for each."`
}

func (c *reconcileMergeCommand) Run(ctx context.Context, console console) error {
	return c.correct(ctx, console, c.reasonFlag, func(merges *merging.Merges, correction merging.Correction) (merging.Merge, error) {
		return merges.Reconcile(ctx, access.CommandLine, c.Merge, merging.ReconcileRequest{Correction: correction, Resolution: c.Resolution, Orders: c.Give})
	})
}
