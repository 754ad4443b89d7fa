// Package linking ties legacy accounts to current ones.
package linking

import (
	"context"
	"os"
	"time"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/match"
)

// A Report sums up a match.
type Report struct {
	Legacy, Current FileReport
	Counts          [match.ReasonCount]int
	Known           match.Known
}

// DryRun matches two exports and writes a row for each legacy account to the file out. It stores
// nothing else. Activity later than now is ignored.
func DryRun(ctx context.Context, exports Exports, out string, now time.Time, progress Progress) (*Report, error) {
	for _, input := range []Export{exports.Legacy, exports.Current} {
		if IsSameFile(input.Path, out) {
			return nil, problem.Invalid("--out: %s is one of the exports: name another file", out)
		}
	}
	output, err := export.Create(out) // first, so that a wrong path fails at once
	if err != nil {
		return nil, err
	}
	defer output.Discard()

	matched, err := exports.Match(ctx, match.Known{}, now, progress)
	if err != nil {
		return nil, err
	}
	if err := writeDecisions(ctx, output, matched.Result, progress); err != nil {
		return nil, err
	}
	return &Report{matched.Legacy, matched.Current, matched.Counts(), matched.Known}, output.Commit()
}

// IsSameFile reports whether two paths lead to one file.
func IsSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func writeDecisions(ctx context.Context, output *export.Output, result *match.Result, progress Progress) error {
	if err := output.Write(export.Lines{}.Append("legacy_id", "outcome", "current_id", "reason")); err != nil {
		return err
	}
	var outcomes, reasons [match.ReasonCount]export.Lines // each with the commas around it
	for r := range match.ReasonCount {
		outcomes[r], reasons[r] = export.Lines(","+r.Outcome()+","), export.Lines{}.Append("", r.String())
	}
	advance := progress.start("writing", int64(result.Len()))
	return output.WriteRows(ctx, result.Len(), func(lines export.Lines, from, to int) export.Lines {
		for v := range result.Verdicts(from, to) {
			lines = append(lines.AppendField(string(v.Legacy)), outcomes[v.Reason]...)
			lines = append(lines.AppendField(string(v.Current)), reasons[v.Reason]...)
		}
		advance(to - from)
		return lines
	})
}
