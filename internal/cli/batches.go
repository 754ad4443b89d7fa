package cli

import (
	"context"
	"fmt"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/link"
)

type batchesCommand struct {
	List    listBatchesCommand  `cmd:"" help:"List the imports."`
	Show    showBatchCommand    `cmd:"" help:"Show a batch's outcomes, and each rule's error bound."`
	Sample  sampleBatchCommand  `cmd:"" help:"Draw a random sample of each rule's links, and print those without a verdict."`
	Judge   judgeBatchCommand   `cmd:"" help:"Record a verdict on sampled links."`
	Release releaseBatchCommand `cmd:"" help:"Recheck a batch, and put its links live."`
	Revert  revertBatchCommand  `cmd:"" help:"End a batch's links. Accounts, orders and people's decisions stay."`
}

// withLinks opens an existing database for as long as use runs.
func (f databaseFlags) withLinks(ctx context.Context, use func(*linking.Links) error) error {
	return withLedger(ctx, f.existing(), func(l *ledger.Ledger) error { return use(linking.New(l)) })
}

type listBatchesCommand struct {
	databaseFlags
	jsonFlag
}

var batchLayout = layout[linking.Batch]{"BATCH\tSYSTEM\tSTATE\tSTARTED\tHELD BACK", func(b linking.Batch) []any {
	return []any{b.ID, b.System, b.State, b.StartedAt, b.HeldBack}
}}

func (c *listBatchesCommand) Run(ctx context.Context, console console) error {
	return c.withLinks(ctx, func(links *linking.Links) error {
		return batchLayout.list(console, listFlags{jsonFlag: c.jsonFlag}, func(at ledger.PageAt) (ledger.Page[linking.Batch], error) {
			return links.Batches(ctx, access.CommandLine, at)
		})
	})
}

// batchFlags name a batch.
type batchFlags struct {
	databaseFlags
	Batch link.BatchID `arg:"" help:"The batch's number."`
	jsonFlag
}

// show prints the batch that act returns.
func (f batchFlags) show(ctx context.Context, console console, act func(*linking.Links) (linking.Batch, error)) error {
	return f.withLinks(ctx, func(links *linking.Links) error {
		b, err := act(links)
		if err != nil {
			return err
		}
		if f.JSON {
			return printLine(console, b)
		}
		fmt.Fprintf(console.out, "Batch %d of %s is %s.\n\n", b.ID, b.System, b.State)
		table := newTable(console, "RULE\tLINKS\tSAMPLED\tRIGHT\tWRONG\tERRORS AT 95%\tHELD BACK")
		for _, r := range b.Rules {
			bound := "unknown"
			if r.Right+r.Wrong > 0 {
				bound = fmt.Sprintf("up to %.2f%%", 100*r.ErrorBound)
			}
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%s\t%t\n", r.Rule, r.Links, r.Sampled, r.Right, r.Wrong, bound, r.HeldBack)
		}
		return table.Flush()
	})
}

type showBatchCommand struct{ batchFlags }

func (c *showBatchCommand) Run(ctx context.Context, console console) error {
	var outcomes map[link.Reason]int
	err := c.show(ctx, console, func(links *linking.Links) (linking.Batch, error) {
		b, err := links.Batch(ctx, access.CommandLine, c.Batch)
		outcomes = b.Outcomes
		return b, err
	})
	if err == nil && !c.JSON {
		fmt.Fprintln(console.out, "\nLegacy accounts to which its import gave a new outcome:")
		printReasons(console.out, outcomes)
	}
	return err
}

type sampleBatchCommand struct {
	batchFlags
	Size int `default:"299" help:"Links of each rule. If ${default} are right, fewer than 1% are wrong, at 95% confidence."`
}

func (c *sampleBatchCommand) Run(ctx context.Context, console console) error {
	return c.withLinks(ctx, func(links *linking.Links) error {
		if _, err := links.DrawSample(ctx, access.CommandLine, c.Batch, c.Size); err != nil {
			return err
		}
		return printPages(console, func(at ledger.PageAt) (ledger.Page[linking.SampledLink], error) {
			return links.Sample(ctx, access.CommandLine, c.Batch, link.Pending, at)
		})
	})
}

type judgeBatchCommand struct {
	batchFlags
	Verdict link.Verdict  `arg:"" enum:"right,wrong" help:"right or wrong. A wrong link ends, and holds back its rule."`
	IDs     []link.Legacy `arg:"" name:"id" help:"The id of each sampled link."`
	Note    string        `help:"Goes into the audit log."`
}

func (c *judgeBatchCommand) Run(ctx context.Context, console console) error {
	return c.show(ctx, console, func(links *linking.Links) (linking.Batch, error) {
		for _, sampled := range c.IDs {
			if err := links.Judge(ctx, access.CommandLine, link.SampleID{Batch: c.Batch, Person: sampled}, c.Verdict, c.Note); err != nil {
				return linking.Batch{}, fmt.Errorf("%s: %w", printable(string(sampled)), err)
			}
		}
		return links.Batch(ctx, access.CommandLine, c.Batch)
	})
}

type releaseBatchCommand struct {
	batchFlags
	Override bool          `help:"Release although the sample has not passed. Rules that gave a wrong link stay held back."`
	Lift     []link.Reason `placeholder:"RULE" help:"Release a rule that is held back."`
	Reason   string        `help:"Why, for the audit log. Needed with --override or --lift."`
}

func (c *releaseBatchCommand) Run(ctx context.Context, console console) error {
	return c.show(ctx, console, func(links *linking.Links) (linking.Batch, error) {
		return links.ReleaseBatch(ctx, access.CommandLine, c.Batch, linking.Release{Override: c.Override, Lift: c.Lift, Reason: c.Reason})
	})
}

type revertBatchCommand struct {
	batchFlags
	reasonFlag
}

func (c *revertBatchCommand) Run(ctx context.Context, console console) error {
	return c.show(ctx, console, func(links *linking.Links) (linking.Batch, error) {
		return links.RevertBatch(ctx, access.CommandLine, c.Batch, c.Reason)
	})
}
