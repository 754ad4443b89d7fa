package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // for --time-zone on machines without a zone database

	"github.com/dustin/go-humanize"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

type importCommand struct {
	databaseFlags
	Legacy  string      `arg:"" help:"The old system's accounts: CSV, JSON, NDJSON or xlsx, plain, gzip or zstd."`
	Current string      `arg:"" help:"The new system's accounts. It may have only a header."`
	System  link.System `required:"" placeholder:"NAME" help:"A name for the old system, the same in every import from it."`
	Orders  string      `placeholder:"FILE" help:"The old system's orders, with a row for each item."`
	Release bool        `help:"Put the links live at once, overriding the sample check on record."`
	DryRun  bool        `help:"Show what would change, and change nothing."`
	exportFlags
	TimeZone    string `default:"UTC" placeholder:"ZONE" help:"The zone of order times that name none, such as Asia/Seoul (${default})."`
	AdoptOrders bool   `help:"Give orders to accounts that did not exist when those were first imported."`
	MoveOrders  bool   `help:"Give stored orders to the accounts that the file names now, at once. A revert does not undo it."`
}

func (c *importCommand) Run(ctx context.Context, console console) error {
	in := linking.Import{System: c.System, Region: c.Region, Release: c.Release, DryRun: c.DryRun, AdoptOrders: c.AdoptOrders, MoveOrders: c.MoveOrders}
	var err error
	if in.Exports, err = c.exports(c.Legacy, c.Current); err != nil {
		return err
	}
	in.Orders.Path = c.Orders
	if in.Orders.Options, err = c.options("orders"); err != nil {
		return err
	}
	if in.Orders.Zone, err = time.LoadLocation(c.TimeZone); err != nil {
		return problem.Invalid("--time-zone %q is not a zone: give one such as UTC or Asia/Seoul", c.TimeZone)
	}
	defer tuneHeapFor(c.Legacy, c.Current)()

	return withLedger(ctx, c.creating(console), func(l *ledger.Ledger) error {
		bars := newProgressBars(console.err)
		in.Progress = bars.startOrLog(console.err)
		report, err := linking.New(l).Import(ctx, access.CommandLine, in)
		if bars.close(); err != nil {
			return err
		}
		w := bufio.NewWriter(console.out)
		printImportReport(w, report, c.DryRun)
		return w.Flush()
	})
}

// startOrLog names each stage where there is no terminal for bars, so that a job's log shows progress.
func (p *progressBars) startOrLog(w io.Writer) linking.Progress {
	if p.display != nil {
		var starting sync.Mutex
		return func(stage string, total int64) func(int) {
			starting.Lock()
			defer starting.Unlock()
			return p.start(stage, total)
		}
	}
	logger := log.New(w, "", log.Ltime)
	return func(stage string, _ int64) func(int) {
		logger.Print(printable(stage))
		return func(int) {}
	}
}

func printImportReport(w io.Writer, r *linking.ImportReport, dryRun bool) {
	printFileReport(w, "Legacy", r.Legacy)
	printImportTotals(w, r.LegacyTotals)
	for _, legacyID := range r.KeptKin {
		fmt.Fprintf(w, "  %q is merged with an erased account, but was stored before: if it is that person's, run \"onefold privacy erase\" on it\n", legacyID)
	}
	printFileReport(w, "Current", r.Current)
	printImportTotals(w, r.CurrentTotals)
	if o := r.Orders; o != nil {
		fmt.Fprintf(w, "Orders: %s in %s rows of %s\n", withCommas(o.New+o.Changed+o.Unchanged+o.Skipped+o.Erased), withCommas(o.Rows), printable(o.Path))
		printBindings(w, o.Bindings)
		printImportTotals(w, o.Totals)
		fmt.Fprintf(w, "  nobody's: %s of guests, %s that name an unknown account\n", withCommas(o.Guests), withCommas(o.Orphans))
		for _, line := range []struct {
			count int
			text  string
		}{
			{o.Kept, "name another account than before, or none, and stay whose they were: --move-orders moves them"},
			{o.Moved, "move to another account, or to nobody"},
			{o.Skipped, "are not stored and were left out: import them with a column account_id"},
		} {
			if line.count > 0 {
				fmt.Fprintf(w, "  %s %s\n", withCommas(line.count), line.text)
			}
		}
		for _, currency := range slices.Sorted(maps.Keys(o.Sums)) {
			fmt.Fprintf(w, "  total %s %s\n", humanize.BigComma(o.Sums[currency]), strings.TrimSpace(printable(currency)+" in minor units"))
		}
	}
	printKnown(w, r.Known)

	fmt.Fprintln(w, "\nLegacy accounts with a new outcome:")
	printReasons(w, r.Outcomes)
	fmt.Fprintf(w, "live links ended: %s\n\n", withCommas(r.Unlinked))
	switch b := r.Batch; {
	case dryRun:
		fmt.Fprintln(w, "This was a dry run: nothing was stored.")
	case b.State == link.BatchStaged:
		fmt.Fprintf(w, "Batch %d is staged. Its links go live after \"onefold batches sample %[1]d\" and \"onefold batches release %[1]d\".\n", b.ID)
	case len(b.HeldBack) > 0:
		fmt.Fprintf(w, "Batch %d is released, but for the rules that are held back: %v.\n", b.ID, b.HeldBack)
	default:
		fmt.Fprintf(w, "Batch %d is released.\n", b.ID)
	}
}

func printImportTotals(w io.Writer, t linking.Totals) {
	fmt.Fprintf(w, "  %s new, %s changed, %s unchanged\n", withCommas(t.New), withCommas(t.Changed), withCommas(t.Unchanged))
	if t.Erased > 0 {
		fmt.Fprintf(w, "  %s erased, left out\n", withCommas(t.Erased))
	}
}

func printReasons(w io.Writer, counts map[link.Reason]int) {
	reasons := slices.SortedFunc(maps.Keys(counts), func(a, b link.Reason) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, outcome := range []match.Outcome{match.Linked, match.Review, match.Unmatched, match.Excluded} {
		total, lines := 0, ""
		for _, reason := range reasons {
			if reason.Outcome() == outcome {
				total, lines = total+counts[reason], lines+fmt.Sprintf("%12s  %s\n", withCommas(counts[reason]), reason.Words())
			}
		}
		fmt.Fprintf(w, "%s: %s\n%s", outcome, withCommas(total), lines)
	}
}
