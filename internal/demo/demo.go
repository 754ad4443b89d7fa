// Package demo tells onefold's story on sample data. Every figure in it is read back from the real
// engine.
package demo

import (
	"cmp"
	"context"
	"embed"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/verify"
)

//go:embed sample
var sample embed.FS

// Tell writes the story to out. It needs an empty ledger, and a folder for its files.
func Tell(ctx context.Context, out io.Writer, l *ledger.Ledger, folder string) error {
	fmt.Fprintln(out, "LINK  Four legacy accounts meet a new platform's customers.")
	if err := tellLinks(ctx, out, folder); err != nil {
		return err
	}
	fmt.Fprintln(out, "\nMERGE  One customer has accounts A and B, and asks for one.")
	if err := tellMerge(ctx, out, l); err != nil {
		return err
	}
	report, err := verify.Run(ctx, l)
	if err == nil && len(report.Findings) > 0 {
		err = fmt.Errorf("the demo's books do not verify: %v", report.Findings)
	}
	if err == nil {
		_, err = fmt.Fprintln(out, "\nVERIFY  Recomputed from the stored rows: nothing was lost, and nothing invented.")
	}
	return err
}

// scenes says what is special about each sample account.
var scenes = map[string]string{
	"L1": "김하늘 is now Haneul Kim.",
	"L2": "Twins share a mailbox.",
	"L3": "A phone has a new owner.",
	"L4": "A customer had withdrawn.",
}

func tellLinks(ctx context.Context, out io.Writer, folder string) error {
	region, err := contact.NewRegion("KR")
	if err := cmp.Or(err, os.CopyFS(folder, sample)); err != nil {
		return err
	}
	exports := linking.Exports{
		Legacy:  linking.Export{Path: filepath.Join(folder, "sample", "legacy.csv"), Options: export.AccountOptions{Region: region}},
		Current: linking.Export{Path: filepath.Join(folder, "sample", "current.csv"), Options: export.AccountOptions{Region: region, Current: true}},
	}
	path := filepath.Join(folder, "decisions.csv")
	if _, err := linking.DryRun(ctx, exports, path, time.Now(), nil); err != nil {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil {
		return err
	}
	fmt.Fprintln(out)
	for _, row := range rows[1:] {
		legacy, outcome, reason := row[0], row[1], row[3]
		fmt.Fprintf(out, "  %s\n    → %s: %s\n", scenes[legacy], outcome, reason)
	}
	return nil
}
