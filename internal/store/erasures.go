package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/rules/erasure"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

var erasureTable = newTable(table[erasure.ID, erasure.Erasure]{
	name: "erasures", keys: 2,
	key: func(e *erasure.Erasure) *erasure.ID { return &e.ID },
	columns: columns[erasure.Erasure]{
		text("side", func(e *erasure.Erasure) *erasure.Side { return &e.Side }),
		text("subject", func(e *erasure.Erasure) *string { return &e.Subject }),
		number("at", func(e *erasure.Erasure) *tick.Time { return &e.At }).fixed(),
		number("keep_until", func(e *erasure.Erasure) *tick.Time { return &e.KeepUntil }),
		text("stage", func(e *erasure.Erasure) *erasure.Stage { return &e.Stage }),
		number("due", func(e *erasure.Erasure) *tick.Time { return &e.Due }),
		list("along", func(e *erasure.Erasure) *[]link.Legacy { return &e.Along }),
		list("doubtful", func(e *erasure.Erasure) *[]link.Legacy { return &e.Doubtful }),
	},
})

// DueErasures returns those that a worker should take by the given time. It locks nothing.
func (tx *Tx) DueErasures(by tick.Time, limit int) []*erasure.Erasure {
	return erasureTable.all(tx, "WHERE due > 0 AND due <= $1 ORDER BY due LIMIT $2", int64(by), int64(limit))
}

// AnyErased reports whether anything of the side was ever erased.
func (tx *Tx) AnyErased(side erasure.Side) bool {
	return len(selectTexts[string](tx, "SELECT subject FROM erasures WHERE side = $1 ORDER BY subject LIMIT 1", string(side))) > 0
}

// ErasedAmong returns those of some legacy accounts that were erased. While none ever was, it does
// not even ask which they are.
func (tx *Tx) ErasedAmong(hashes func() []link.Legacy) map[link.Legacy]bool {
	if !tx.AnyErased(erasure.Legacy) {
		return nil
	}
	erased := map[link.Legacy]bool{}
	for _, hash := range selectTexts[link.Legacy](tx, "SELECT subject FROM erasures WHERE side = 'legacy' AND subject "+tx.AnyOf("$1"), texts(hashes())) {
		erased[hash] = true
	}
	return erased
}

// MergesNaming returns copies of the merges that have one of the IDs as source or target, oldest first.
func (tx *Tx) MergesNaming(accounts ...id.Account) []*merge.Merge {
	return mergeTable.all(tx, "WHERE id IN (SELECT id FROM merges WHERE source "+tx.AnyOf("$1")+
		" UNION SELECT id FROM merges WHERE target "+tx.AnyOf("$1")+") ORDER BY created_at, id", texts(accounts))
}

// EraseAuditNotes empties the notes that one topic's actions have on the subjects, but for those of one
// action. The chain covers only a note's hash, and so still holds.
func (tx *Tx) EraseAuditNotes(topic string, subjects []string, exceptAction string) {
	tx.changes++
	tx.Exec("UPDATE audit SET note = $1 WHERE subject "+tx.AnyOf("$2")+" AND length(note) > 0 AND action || '' LIKE $3 AND action || '' <> $4",
		[]byte{}, subjects, topic+".%", exceptAction)
}

// ForgetReaders drops the counts of who read through any link that a legacy account ever had.
func (tx *Tx) ForgetReaders(legacy link.Legacy) {
	tx.changes++
	tx.Exec("DELETE FROM link_reads WHERE link_ref > $1 AND link_ref < $2", string(legacy), string(legacy)+"~")
}

// DeleteHoldings removes all that the origins hold but their orders, and says whose a customer is no more.
func (tx *Tx) DeleteHoldings(origins []id.Account) {
	tx.changes++
	for _, table := range []string{"lots", "uses", "entries", "entitlements", "coupons", "sanctions"} {
		tx.Exec("DELETE FROM "+table+" WHERE origin "+tx.AnyOf("$1"), texts(origins))
	}
	tx.Exec("DELETE FROM customers WHERE account <> '' AND account "+tx.AnyOf("$1"), texts(origins))
}

// TransfersBalance reports whether every transfer of the origins' points was among themselves.
func (tx *Tx) TransfersBalance(origins []id.Account) bool {
	return len(selectTexts[string](tx, "SELECT wallet FROM entries WHERE origin "+tx.AnyOf("$1")+
		" AND kind = 'transfer' GROUP BY tick, wallet HAVING sum(amount) <> 0 LIMIT 1", texts(origins))) == 0
}

// PaymentsOf returns copies of what providers have reported about the orders.
func (tx *Tx) PaymentsOf(orders []id.Order) []*payment.Record {
	return paymentTable.all(tx, "WHERE order_id "+tx.AnyOf("$1"), texts(orders))
}

// EmptyLog moves SQLite's write-ahead log into the database and cuts it to nothing, so that it no
// longer holds rows as they used to be. It gives way to a long read. PostgreSQL has no such thing.
func (db *DB) EmptyLog(ctx context.Context) error {
	engine, ok := db.engine.(*sqliteEngine)
	if !ok {
		return nil
	}
	conn, err := sql.Open("sqlite", engine.uri+"?_pragma=busy_timeout(500)&_pragma=fullfsync(1)")
	if err != nil {
		return err
	}
	_, err = conn.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return errors.Join(err, conn.Close())
}

// AuditedAmong returns those of the events that the audit log has a record about.
func (tx *Tx) AuditedAmong(events []id.Event) []id.Event {
	return selectTexts[id.Event](tx, "SELECT DISTINCT subject FROM audit WHERE subject "+tx.AnyOf("$1"), texts(events))
}

// WalletsOf returns every wallet that the origins ever had points or debt in.
func (tx *Tx) WalletsOf(origins []id.Account) []points.Wallet {
	among := " WHERE origin " + tx.AnyOf("$1")
	return selectTexts[points.Wallet](tx, "SELECT wallet FROM lots"+among+" UNION SELECT wallet FROM uses"+among+" ORDER BY 1", texts(origins))
}

// MessagesAbout returns the outbox's messages about the IDs. It reads them all, which are few.
func (tx *Tx) MessagesAbout(accounts []id.Account) []string {
	return selectTexts[string](tx, "SELECT id FROM outbox WHERE account "+tx.AnyOf("$1")+" ORDER BY id", texts(accounts))
}

// HurriedReviewsNaming returns the cases at the head of the queue that may name the ID. A claim puts
// one there, and leaves no other way from the claimant to it.
func (tx *Tx) HurriedReviewsNaming(account id.Account) []link.Legacy {
	quoted, err := json.Marshal(account)
	must(err)
	return selectTexts[link.Legacy](tx, "SELECT person FROM reviews WHERE open AND rank < 0 AND replace(record, $1, '') <> record", string(quoted))
}
