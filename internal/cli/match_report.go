package cli

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/match"
)

const maxPlaceholdersShown = 20

func printMatchReport(out io.Writer, report *linking.Report) error {
	w := bufio.NewWriter(out)
	printFileReport(w, "Legacy", report.Legacy)
	printFileReport(w, "Current", report.Current)
	printKnown(w, report.Known)
	printOutcomes(w, report.Counts)
	return w.Flush()
}

func printFileReport(w io.Writer, role string, file linking.FileReport) {
	fmt.Fprintf(w, "%s: %s accounts in %s\n", role, withCommas(file.Accounts), printable(file.Path))
	printBindings(w, file.Bindings)
	for _, u := range file.Unreadable {
		if u.Field == "password" {
			fmt.Fprintf(w, "  %s in password not kept: plaintext, an unknown format or too costly a hash\n", withCommas(u.Count))
			continue
		}
		fmt.Fprintf(w, "  %s unreadable in %s, taken as unknown\n", withCommas(u.Count), u.Field)
	}
	for _, field := range file.Unflagged {
		fmt.Fprintf(w, "  no %[1]s_verified column, so no %[1]s matches; if all are verified, give --assume-verified\n", field)
	}
}

func printBindings(w io.Writer, bindings []export.Binding) {
	columns := make([]string, len(bindings))
	for i, b := range bindings {
		if columns[i] = b.Field; b.Column != b.Field {
			columns[i] = printable(b.Column) + " as " + b.Field
		}
	}
	fmt.Fprintf(w, "  read %s\n", strings.Join(columns, ", "))
}

func printKnown(w io.Writer, known match.Known) {
	if !known.NewestActivity.IsZero() {
		fmt.Fprintf(w, "Newest activity: %s\n", known.NewestActivity.UTC().Format(time.DateOnly))
	}
	placeholders := known.Placeholders.List()
	if len(placeholders) == 0 {
		fmt.Fprintln(w, "Placeholders: none")
		return
	}
	fmt.Fprintln(w, "\nPlaceholders, which match nothing:")
	for _, p := range placeholders[:min(len(placeholders), maxPlaceholdersShown)] {
		fmt.Fprintf(w, "%12s  %s %s\n", withCommas(p.Accounts), p.Kind, printable(p.Value()))
	}
	if more := len(placeholders) - maxPlaceholdersShown; more > 0 {
		fmt.Fprintf(w, "%12s  and %s rarer ones\n", "", withCommas(more))
	}
}

func printOutcomes(w io.Writer, counts [match.ReasonCount]int) {
	byOutcome, total := map[match.Outcome]int{}, 0
	for reason, n := range counts {
		byOutcome[match.Reason(reason).Outcome()] += n
		total += n
	}
	for _, outcome := range []match.Outcome{match.Linked, match.Review, match.Unmatched, match.Excluded} {
		fmt.Fprintf(w, "\n%s: %s (%.1f%%)\n", outcome, withCommas(byOutcome[outcome]), 100*float64(byOutcome[outcome])/float64(max(total, 1)))
		for reason := range match.ReasonCount {
			if counts[reason] > 0 && reason.Outcome() == outcome {
				fmt.Fprintf(w, "%12s  %s\n", withCommas(counts[reason]), reason)
			}
		}
	}
}

func withCommas(n int) string { return humanize.Comma(int64(n)) }

// printable keeps text from a file from steering the terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(text)
	}
	return text
}
