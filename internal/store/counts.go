package store

import (
	"fmt"

	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
)

// MaxCount is where counting stops, so that a long queue costs no more than a short one.
const MaxCount = 1000

// A Count is exact below MaxCount, and there means "at least".
type Count int64

// countUpTo counts what the rest of a query selects. That names an index's order, because PostgreSQL
// would otherwise hope to meet enough rows early in a scan of the table.
func (tx *Tx) countUpTo(rest string, args ...any) (n Count) {
	tx.Select(fmt.Sprintf("SELECT count(*) FROM (SELECT 1 FROM %s LIMIT %d) AS counted", rest, MaxCount), args, []any{(*int64)(&n)}, func() {})
	return n
}

// CountMerges counts the merges in a state.
func (tx *Tx) CountMerges(state merge.State) Count {
	return tx.countUpTo("merges WHERE state = $1 ORDER BY created_at, id", string(state))
}

// CountParked counts the facts that wait for an operator.
func (tx *Tx) CountParked() Count { return tx.countUpTo("holds WHERE parked ORDER BY tick, event") }

// CountOpenReviews counts the cases to decide.
func (tx *Tx) CountOpenReviews() Count {
	return tx.countUpTo("reviews WHERE open ORDER BY rank, person")
}

// CountOpenCases counts the vouchers, or the reports, that wait for an operator.
func (tx *Tx) CountOpenCases(kind proof.CaseKind) Count {
	return tx.countUpTo("cases WHERE state = 'open' AND kind = $1 ORDER BY opened_at, id", string(kind))
}
