package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/merge"
)

// MergesOf returns the merges that have one of the IDs as source or target, newest first.
func (tx *Tx) MergesOf(accounts []id.Account, limit int) []*merge.Merge {
	among := tx.AnyOf("$1")
	return mergeTable.all(tx, "WHERE id IN (SELECT id FROM merges WHERE source "+among+" UNION SELECT id FROM merges WHERE target "+among+
		") ORDER BY created_at + 0 DESC, id DESC LIMIT $2", texts(accounts), int64(limit)) // the sum keeps planners off merges_by_age
}

// BatchesBefore returns the batches that precede the given one, newest first.
func (tx *Tx) BatchesBefore(before link.BatchID, limit int) []*link.Batch {
	return batchTable.all(tx, "WHERE id < $1 ORDER BY id DESC LIMIT $2", int64(before), int64(limit))
}

// NextRule returns the first rule after the given one by which a batch links anyone, or "".
func (tx *Tx) NextRule(batch link.BatchID, after link.Reason) (rule link.Reason) {
	tx.Select("SELECT rule FROM links WHERE batch = $1 AND rule > $2 AND legacy = person ORDER BY rule LIMIT 1",
		[]any{int64(batch), string(after)}, []any{(*string)(&rule)}, func() {})
	return rule
}
