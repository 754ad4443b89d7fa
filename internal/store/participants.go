package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/tick"
)

var sweepTable = newTable(table[merge.SweepID, merge.Sweep]{
	name: "sweeps", keys: 2,
	key: func(s *merge.Sweep) *merge.SweepID { return &s.SweepID },
	columns: columns[merge.Sweep]{
		text("merge_id", func(s *merge.Sweep) *id.Merge { return &s.Merge }),
		text("participant", func(s *merge.Sweep) *string { return &s.Participant }),
		number("due", func(s *merge.Sweep) *tick.Time { return &s.Due }),
	},
})

// DueSweeps returns a participant's sweeps that are due by the given time, longest waiting first.
func (tx *Tx) DueSweeps(participant string, by tick.Time, limit int) []*merge.Sweep {
	return sweepTable.all(tx, "WHERE participant = $1 AND due <= $2 ORDER BY due, merge_id LIMIT $3", participant, int64(by), int64(limit))
}

// HastenSweeps makes a participant's sweeps that would be due by the given time due now.
func (tx *Tx) HastenSweeps(participant string, now, by tick.Time) {
	tx.Exec("UPDATE sweeps SET due = $2 WHERE participant = $1 AND due > $2 AND due <= $3", participant, int64(now), int64(by))
}

// NextCalled returns the first participant after the given one whose step some merge is at, or "".
func (tx *Tx) NextCalled(after string) (participant string) {
	tx.Select("SELECT calling FROM merges WHERE calling <> '' AND calling > $1 ORDER BY calling LIMIT 1",
		[]any{after}, []any{&participant}, func() {})
	return participant
}

// MergesAt returns the merges at a participant's step whose due time is in a range, longest waiting
// first. That of a stalled merge is zero.
func (tx *Tx) MergesAt(participant string, from, to tick.Time, limit int) []*merge.Merge {
	return mergeTable.all(tx, "WHERE calling <> '' AND calling = $1 AND due BETWEEN $2 AND $3 ORDER BY due, id LIMIT $4",
		participant, int64(from), int64(to), int64(limit))
}

// CountMergesAt counts the merges at a participant's step, and those of them that have stalled.
func (tx *Tx) CountMergesAt(participant string) (all, stalled int64) {
	tx.Select("SELECT count(*), count(*) FILTER (WHERE due = 0) FROM merges WHERE calling <> '' AND calling = $1",
		[]any{participant}, []any{&all, &stalled}, func() {})
	return all, stalled
}
