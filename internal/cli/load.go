package cli

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"
	"time"
	_ "time/tzdata" // a static binary may run where no zones are installed

	"github.com/dustin/go-humanize"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/loading"
	"github.com/onefold/onefold/internal/problem"
)

type loadCommand struct {
	File string `arg:"" help:"One row for each order, lot, debt, entitlement, coupon, sanction or login: CSV, NDJSON or any format that match reads."`
	databaseFlags
	fileFlags
	TimeZone string `default:"UTC" placeholder:"NAME" help:"The zone of times that name no offset, such as Asia/Seoul (${default})."`
}

func (loadCommand) Help() string {
	return `Each row has a type, an account_id, and the columns of its type. ? marks an optional one.

    account
    order        order_id amount currency refunded? refunded_at? status? dispute_id?
    lot          id or order_id, amount remaining? expires_at? wallet?
    debt         amount wallet?
    entitlement  order_id product
    coupon       code status? (available or used) expires_at?
    sanction     id kind until? reason?
    login        provider subject

Nothing is written until every row has passed. Running it again adds only what is missing.`
}

func (c *loadCommand) Run(ctx context.Context, console console) error {
	options, err := c.options("")
	if err != nil {
		return err
	}
	zone, err := time.LoadLocation(c.TimeZone)
	if err != nil {
		return problem.Invalid("--time-zone %q is not known: write a name such as Asia/Seoul", c.TimeZone)
	}
	return withLedger(ctx, c.creating(console), func(l *ledger.Ledger) error {
		bars := newProgressBars(console.err)
		totals, err := loading.Load(ctx, l, access.CommandLine, loading.File{Path: c.File, Options: options, Zone: zone, Progress: bars.start})
		if bars.close(); err != nil {
			return err
		}
		return printTotals(console.out, totals)
	})
}

func printTotals(out io.Writer, totals loading.Totals) error {
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "type\trows\tnew\tloaded before\theld\t")
	for _, of := range loading.Types {
		if n := totals.Rows[of]; n != nil && of != "account" {
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t\n", of, withCommas(n.Read), withCommas(n.New), withCommas(n.Before), withCommas(n.Held))
		}
	}
	if len(totals.Wallets) > 0 {
		fmt.Fprintln(w, "\nwallet\tgranted\tremaining\tdebt\t")
	}
	for _, wallet := range slices.Sorted(maps.Keys(totals.Wallets)) {
		sums := totals.Wallets[wallet]
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t\n", printable(string(wallet)),
			humanize.BigComma(&sums.Granted), humanize.BigComma(&sums.Remaining), humanize.BigComma(&sums.Debt))
	}
	if len(totals.Currencies) > 0 {
		fmt.Fprintln(w, "\ncurrency\tpaid\trefunded\t")
	}
	for _, currency := range slices.Sorted(maps.Keys(totals.Currencies)) {
		sums := totals.Currencies[currency]
		fmt.Fprintf(w, "%s\t%s\t%s\t\n", printable(currency), humanize.BigComma(&sums.Amount), humanize.BigComma(&sums.Refunded))
	}
	fmt.Fprintf(w, "\nNew accounts: %s\n", withCommas(totals.NewAccounts))
	for _, of := range loading.Types {
		if n := totals.Rows[of]; n != nil && n.Erased > 0 {
			fmt.Fprintf(w, "Rows of type %s: %s erased, left out\n", of, withCommas(n.Erased))
		}
	}
	if totals.AlreadyEarned > 0 {
		fmt.Fprintf(w, "Lots left out, because order.paid had brought in their points: %s\n", withCommas(totals.AlreadyEarned))
	}
	return w.Flush()
}
