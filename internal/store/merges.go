package store

import (
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/tick"
)

var mergeTable = newTable(table[id.Merge, merge.Merge]{
	name: "merges", keys: 1,
	key:  func(m *merge.Merge) *id.Merge { return &m.ID },
	lock: func(tx *Tx) *Rows[id.Merge, merge.Merge] { return tx.Merges },
	columns: columns[merge.Merge]{
		text("id", func(m *merge.Merge) *id.Merge { return &m.ID }),
		text("source", func(m *merge.Merge) *id.Account { return &m.Source }),
		text("target", func(m *merge.Merge) *id.Account { return &m.Target }),
		text("state", func(m *merge.Merge) *merge.State { return &m.State }),
		number("version", func(m *merge.Merge) *merge.Version { return &m.Version }),
		number("generation", func(m *merge.Merge) *account.Generation { return &m.Generation }),
		number("created_at", func(m *merge.Merge) *tick.Time { return &m.CreatedAt }).fixed(),
		number("due", func(m *merge.Merge) *tick.Time { return &m.Due }),
		number("lease", func(m *merge.Merge) *merge.Lease { return &m.Lease }),
		text("calling", func(m *merge.Merge) *string { return &m.Calling }),
		document("record", func(m *merge.Merge) *merge.Record { return &m.Record }),
	},
})

// DueMerges returns the merges that a worker may take by the given time, longest waiting first.
// Those at a participant's step are left to MergesAt. Each has only its ID, accounts and lease.
func (tx *Tx) DueMerges(by tick.Time, limit int) (due []*merge.Merge) {
	some := mergeTable.named("id", "source", "target", "lease")
	dest, row := some.scanner()
	tx.Select("SELECT "+commas(some.names())+" FROM merges WHERE due > 0 AND calling = '' AND due <= $1 ORDER BY due, id LIMIT $2",
		[]any{int64(by), int64(limit)}, dest, func() { due = append(due, row()) })
	return due
}

// MergesBefore returns the merges made before the given one, newest first: those in a state, or all
// if it is empty.
func (tx *Tx) MergesBefore(state merge.State, createdAt tick.Time, mergeID id.Merge, limit int) []*merge.Merge {
	const rest = "(created_at, id) < ($1, $2) ORDER BY created_at DESC, id DESC LIMIT $3"
	if state == "" {
		return mergeTable.all(tx, "WHERE created_at > 0 AND "+rest, int64(createdAt), string(mergeID), int64(limit))
	}
	return mergeTable.all(tx, "WHERE state = $4 AND "+rest, int64(createdAt), string(mergeID), int64(limit), string(state))
}

// UnreconciledMerges returns the merges of these IDs that have open adjustments.
func (tx *Tx) UnreconciledMerges(accounts []id.Account) []id.Merge {
	var merges []id.Merge
	var found string
	open := "SELECT id FROM merges WHERE state = 'needs_reconciliation' AND "
	tx.Select(open+"source "+tx.AnyOf("$1")+" UNION "+open+"target "+tx.AnyOf("$1")+" ORDER BY id",
		[]any{texts(accounts)}, []any{&found}, func() { merges = append(merges, id.Merge(found)) })
	return merges
}

var journalTable = newTable(table[merge.PageID, merge.Page]{
	name: "journal", keys: 2,
	key: func(p *merge.Page) *merge.PageID { return &p.PageID },
	columns: columns[merge.Page]{
		text("merge_id", func(p *merge.Page) *id.Merge { return &p.Merge }),
		number("page", func(p *merge.Page) *int { return &p.Number }),
		text("step", func(p *merge.Page) *merge.StepName { return &p.Step }).fixed(),
		text("action", func(p *merge.Page) *merge.Action { return &p.Action }).fixed(),
		text("origin", func(p *merge.Page) *id.Account { return &p.Origin }).fixed(),
		list("items", func(p *merge.Page) *[]merge.ItemID { return &p.Items }),
	},
})

// JournalFrom returns pages of a merge's journal, starting with the given one.
func (tx *Tx) JournalFrom(first merge.PageID, limit int) []*merge.Page {
	return journalTable.all(tx, "WHERE merge_id = $1 AND page >= $2 ORDER BY page LIMIT $3",
		string(first.Merge), int64(first.Number), int64(limit))
}

// JournalOf returns the pages of a merge's journal that have the action.
func (tx *Tx) JournalOf(mergeID id.Merge, action merge.Action) []*merge.Page {
	return journalTable.all(tx, "WHERE merge_id = $1 AND action = $2 ORDER BY page", string(mergeID), string(action))
}

// Holdings counts items, with duplicates folded.
type Holdings struct{ Orders, Entitlements, Coupons int64 }

// CountHoldings counts the origins' orders, their entitlements that pass the one filter, and their
// coupons that are used or pass the other.
func (tx *Tx) CountHoldings(origins []id.Account, entitlements, coupons []id.Account) (h Holdings) {
	among := " WHERE origin " + tx.AnyOf("$1")
	tx.Select(`SELECT (SELECT count(*) FROM orders`+among+`),
		(SELECT count(*) FROM (SELECT DISTINCT order_id, product FROM entitlements`+among+` AND owner `+tx.AnyOf("$2")+`) AS folded),
		(SELECT count(DISTINCT code) FROM coupons`+among+` AND (owner `+tx.AnyOf("$3")+` OR used_by <> ''))`,
		[]any{texts(origins), texts(entitlements), texts(coupons)},
		[]any{&h.Orders, &h.Entitlements, &h.Coupons}, func() {})
	return h
}
