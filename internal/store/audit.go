package store

import (
	"strconv"

	"github.com/onefold/onefold/internal/rules/tick"
)

// An AuditRecord is one link of the audit chain.
type AuditRecord struct {
	Seq                          int64
	At                           tick.Time
	Actor, Role, Action, Subject string
	Note, NoteHash, Seal         []byte
}

var auditTable = newTable(table[int64, AuditRecord]{
	name: "audit", keys: 1,
	key: func(r *AuditRecord) *int64 { return &r.Seq },
	columns: columns[AuditRecord]{
		number("seq", func(r *AuditRecord) *int64 { return &r.Seq }),
		number("at", func(r *AuditRecord) *tick.Time { return &r.At }).fixed(),
		text("actor", func(r *AuditRecord) *string { return &r.Actor }).fixed(),
		text("role", func(r *AuditRecord) *string { return &r.Role }).fixed(),
		text("action", func(r *AuditRecord) *string { return &r.Action }).fixed(),
		text("subject", func(r *AuditRecord) *string { return &r.Subject }).fixed(),
		sealed("note", func(r *AuditRecord) *[]byte { return &r.Note }, AuditNotePurpose, func(r *AuditRecord) string { return strconv.FormatInt(r.Seq, 10) }),
		blob("note_hash", func(r *AuditRecord) *[]byte { return &r.NoteHash }).fixed(),
		blob("seal", func(r *AuditRecord) *[]byte { return &r.Seal }).fixed(),
	},
})

// LockLogs writes the changes so far, locks the marks at the ends of logs, and then loads the newest
// audit record, all in one round trip.
func (tx *Tx) LockLogs(marks ...string) {
	tx.proveGuesses()
	for _, name := range marks {
		tx.Marks.Want(name)
	}
	dest, row := auditTable.columns.scanner()
	newest := statement{
		sql:  "SELECT " + commas(auditTable.columns.names()) + " FROM audit ORDER BY seq DESC LIMIT 1",
		dest: dest, visit: func() { behind(tx.Audit).adopt(row()) },
	}
	tx.afterWrites(append(behind(tx.Marks).reads(), newest)...)
}

// AuditAfter returns the records that follow the given one.
func (tx *Tx) AuditAfter(seq int64, limit int) []*AuditRecord {
	return auditTable.all(tx, "WHERE seq > $1 ORDER BY seq LIMIT $2", seq, int64(limit))
}
