package audit

import (
	"strconv"

	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

// EraseNotesThat empties some of the notes on a subject that many people share.
func EraseNotesThat(tx *store.Tx, keys *vault.Vault, subject string, match func(note string) bool) error {
	const pageRecords = 1000
	search := store.AuditSearch{Subject: subject, Before: store.AuditPlace{At: tick.Never}, OldestFirst: true}
	for page := tx.SearchAudit(search, pageRecords); len(page) > 0; page = tx.SearchAudit(search, pageRecords) {
		for _, seen := range page {
			if search.After = (store.AuditPlace{At: seen.At, Seq: seen.Seq}); len(seen.Note) == 0 {
				continue
			}
			note, err := keys.Open(NotePurpose, strconv.FormatInt(seen.Seq, 10), seen.Note)
			if err != nil {
				return err
			}
			if match(string(note)) {
				record := tx.Audit.Get(seen.Seq)
				record.Note = nil
				tx.Audit.Put(record)
			}
		}
	}
	return nil
}
