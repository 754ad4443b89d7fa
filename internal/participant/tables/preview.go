package tables

import (
	"cmp"
	"slices"

	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/rewrite"
	"github.com/onefold/onefold/internal/rules/merge"
)

// Rows counts what one action does in one table.
type Rows struct {
	Table, Label string
	Action       rewrite.Action
	Count        int64
	rules        *plan.Table
}

func rowsOf(p *plan.Plan, tally rewrite.Tally) (rows []Rows) {
	for effect, count := range tally {
		if count > 0 {
			rows = append(rows, Rows{effect.Table.Name, p.Of(effect.Table).Label, effect.Action, count, p.Of(effect.Table)})
		}
	}
	slices.SortFunc(rows, func(a, b Rows) int { return cmp.Or(cmp.Compare(a.Table, b.Table), cmp.Compare(b.Action, a.Action)) })
	return rows
}

// losses words the actions by which something does not reach the target as it is.
var losses = map[rewrite.Action]struct{ code, cause, note, warning string }{
	rewrite.Duplicate: {"rows_combined", "target", "on both accounts", "where both accounts have the same one, only the surviving account's is kept."},
	rewrite.SelfTie:   {"rows_dropped", "ties", "between the two accounts", "those between the two accounts are removed."},
	rewrite.Cleared:   {"rows_dropped", "ties", "between the two accounts", "those between the two accounts are removed."},
	rewrite.Revoked:   {"rows_revoked", "revoked", "revoked", "these are revoked, and do not carry over."},
	rewrite.Kept:      {"rows_kept", "kept", "staying behind", "these stay with the old account."},
}

func previewOf(rows []Rows) (preview participant.Preview) {
	for _, r := range rows {
		label := r.Label
		if loss, lost := losses[r.Action]; lost {
			label += " (" + loss.note + ")"
			if r.Action == rewrite.Duplicate && (r.rules.Sum != nil || r.rules.Set != nil) {
				loss.cause, loss.warning = "combined", "where both accounts have the same one, the two are combined."
			} else if r.Action == rewrite.Duplicate && r.rules.OnConflict == policy.KeepSource {
				loss.cause, loss.warning = "source", "where both accounts have the same one, only the old account's is kept."
			}
			if warning := (merge.Notice{Code: loss.code, Subject: r.Label, Cause: loss.cause, Message: r.Label + ": " + loss.warning}); !slices.Contains(preview.Warnings, warning) {
				preview.Warnings = append(preview.Warnings, warning)
			}
		}
		// Tables that share a label are one thing to the customer.
		if i := slices.IndexFunc(preview.Counts, func(c participant.Count) bool { return c.Label == label }); i >= 0 {
			preview.Counts[i].Items += r.Count
		} else {
			preview.Counts = append(preview.Counts, participant.Count{Label: label, Items: r.Count, Lost: label != r.Label})
		}
	}
	return preview
}

// outdated is shown to customers, so it leaves the faults to the log and to tables check.
var outdated = merge.Notice{Code: "policy_outdated", Message: "Merging is paused until an engineer updates the merge policy."}
