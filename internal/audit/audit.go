// Package audit keeps the log of who did what. Its records are written in the transaction of the
// action itself: no record, no action.
//
// Each record is sealed with a keyed hash of its fields and of the seal before it. A mark holds a
// keyed hash of the last seal, so that cutting off the end shows too.
package audit

import (
	"strconv"
	"time"

	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

// The purposes of the chain's hashes, and the name of the mark at its end.
const (
	NotePurpose               = store.AuditNotePurpose
	SealPurpose vault.Purpose = "audit seal"
	HeadPurpose vault.Purpose = "audit head"
	HeadMark                  = "audit"
)

// A Record is one action, as it is logged and read.
type Record struct {
	Seq     int64     `json:"seq"`
	At      time.Time `json:"at"`
	Actor   string    `json:"actor" doc:"The name of the key that was used."`
	Role    string    `json:"role"`
	Action  string    `json:"action" example:"merge.undo"`
	Subject string    `json:"subject" doc:"The merge, account, event or key that was acted on."`
	// Note is stored encrypted, so it is the only field that may hold personal data.
	Note string `json:"note,omitempty" doc:"The reason that was given, and other details."`
}

// Start begins the chain, if that has not been done.
func Start(tx *store.Tx, keys *vault.Vault) {
	if tx.Marks.Get(HeadMark) == nil {
		tx.Marks.Put(&store.Mark{Name: HeadMark, Value: keys.Hash(HeadPurpose, "")})
	}
}

// Append adds records to the chain. It must be the transaction's last act, because it locks the
// chain's end against every other writer.
func Append(tx *store.Tx, keys *vault.Vault, now tick.Time, records ...Record) {
	if len(records) == 0 {
		return
	}
	if tx.Marks.Peek(HeadMark) == nil {
		tx.LockLogs(HeadMark)
	}
	head := tx.Marks.Get(HeadMark)
	var previous []byte
	if last := tx.Audit.Get(head.Number); last != nil {
		previous = last.Seal
	}
	for _, e := range records {
		head.Number++
		seq := strconv.FormatInt(head.Number, 10)
		record := &store.AuditRecord{Seq: head.Number, At: now, Actor: e.Actor, Role: e.Role, Action: e.Action, Subject: e.Subject}
		if e.Note != "" {
			record.Note, record.NoteHash = keys.Seal(NotePurpose, seq, []byte(e.Note)), keys.Hash(NotePurpose, seq, e.Note)
		}
		record.Seal = sealOf(keys, previous, record)
		previous = record.Seal
		tx.Audit.Put(record)
	}
	head.Value = keys.Hash(HeadPurpose, string(previous))
	tx.Marks.Put(head)
}

// After returns up to limit records that follow the given one.
func After(tx *store.Tx, keys *vault.Vault, seq int64, limit int) ([]Record, error) {
	return Open(keys, tx.AuditAfter(seq, limit))
}

// Open returns stored records as they are read, with their notes decrypted.
func Open(keys *vault.Vault, stored []*store.AuditRecord) ([]Record, error) {
	var records []Record
	for _, r := range stored {
		record := Record{Seq: r.Seq, At: r.At.UTC(), Actor: r.Actor, Role: r.Role, Action: r.Action, Subject: r.Subject}
		if len(r.Note) > 0 {
			note, err := keys.Open(NotePurpose, strconv.FormatInt(r.Seq, 10), r.Note)
			if err != nil {
				return nil, err
			}
			record.Note = string(note)
		}
		records = append(records, record)
	}
	return records, nil
}
