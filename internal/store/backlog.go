package store

import "github.com/onefold/onefold/internal/rules/tick"

// Counts stop here, so that they cost the same on a database of any size.
const (
	maxCountedRows   = 10_000
	maxCountedMerges = 1_000
)

// A Backlog is the work that waits. A time is zero if nothing of its kind does.
type Backlog struct {
	Holds, ParkedHolds, RunningMerges, StalledMerges, OpenAdjustments, Unsent, Messages int64
	OldestHold, OldestDue, OldestUnsent                                                 tick.Time
}

// Backlog reads the ends of a few indexes, and never a whole table.
func (tx *Tx) Backlog() (b Backlog) {
	count := func(rest string) string {
		return "(SELECT count(*) FROM (SELECT 1 FROM " + rest + " LIMIT $1) AS counted)"
	}
	const sent = "(SELECT min(seq) FROM deliveries)"
	var oldestHold, oldestDue, oldestUnsent int64
	tx.Select("SELECT "+commas([]string{
		count("holds"),
		count("holds WHERE parked"),
		count("merges WHERE state IN ('reserved', 'transferring', 'reverting')"),
		count("merges WHERE state = 'stalled'"),
		count("outbox"),
		"coalesce((SELECT max(seq) FROM changes) - " + sent + ", 0)",
		"coalesce((SELECT min(tick) FROM holds), 0)",
		"coalesce((SELECT min(due) FROM merges WHERE due > 0 AND calling = ''), 0)",
		"coalesce((SELECT at FROM changes WHERE seq = " + sent + " + 1), 0)",
	}), []any{int64(maxCountedRows)},
		[]any{&b.Holds, &b.ParkedHolds, &b.RunningMerges, &b.StalledMerges, &b.Messages, &b.Unsent, &oldestHold, &oldestDue, &oldestUnsent}, func() {})
	b.OldestHold, b.OldestDue, b.OldestUnsent = tick.Time(oldestHold), tick.Time(oldestDue), tick.Time(oldestUnsent)

	for _, m := range mergeTable.all(tx, "WHERE state = 'needs_reconciliation' LIMIT $1", int64(maxCountedMerges)) {
		for _, adjustment := range m.Adjustments {
			if adjustment.IsOpen {
				b.OpenAdjustments++
			}
		}
	}
	return b
}
