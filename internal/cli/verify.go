package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/verify"
)

type verifyCommand struct{ databaseFlags }

func (c *verifyCommand) Run(ctx context.Context, console console) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		report, err := verify.Run(ctx, l)
		if err != nil {
			return err
		}
		var text strings.Builder
		text.WriteString("Rows read:\n")
		for _, count := range report.Checked {
			fmt.Fprintf(&text, "%12d  %s\n", count.Rows, count.Table)
		}
		for _, finding := range report.Findings {
			fmt.Fprintf(&text, "BROKEN %s\n", finding)
		}
		if report.Unlisted > 0 {
			fmt.Fprintf(&text, "%d more findings are not listed.\n", report.Unlisted)
		}
		if len(report.Findings) == 0 {
			fmt.Fprintf(&text, "All %d checks hold: %s.\n", len(report.Checks), strings.Join(report.Checks, ", "))
		}
		if _, err := fmt.Fprint(console.out, text.String()); err != nil || len(report.Findings) == 0 {
			return err
		}
		return fmt.Errorf("the database does not verify, starting with %s: keep a copy of it, and compare those rows with a backup", report.Findings[0])
	})
}
