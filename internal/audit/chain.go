package audit

import (
	"bytes"
	"strconv"

	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

func sealOf(keys *vault.Vault, previous []byte, r *store.AuditRecord) []byte {
	return keys.Hash(SealPurpose, string(previous), strconv.FormatInt(r.Seq, 10), strconv.FormatInt(int64(r.At), 10),
		r.Actor, r.Role, r.Action, r.Subject, string(r.NoteHash))
}

// A Check is how far the chain was followed.
type Check struct {
	// Through is the last record that was found sound.
	Through int64
	// Broken says that the record after it is changed or missing. Whole says that it is the chain's end.
	Broken, Whole bool
}

// Follow checks up to limit records after the given one, which it trusts, and the mark if it gets there.
func Follow(tx *store.Tx, keys *vault.Vault, after int64, limit int) Check {
	var previous []byte
	if trusted := tx.Audit.Get(after); trusted != nil {
		previous = trusted.Seal
	}
	records := tx.AuditAfter(after, limit)
	for _, r := range records {
		if r.Seq != after+1 || !bytes.Equal(r.Seal, sealOf(keys, previous, r)) {
			return Check{Through: after, Broken: true}
		}
		after, previous = r.Seq, r.Seal
	}
	if len(records) == limit {
		return Check{Through: after}
	}
	head := tx.PeekMark(HeadMark)
	whole := head.Number == after && bytes.Equal(head.Value, keys.Hash(HeadPurpose, string(previous)))
	return Check{Through: after, Broken: !whole, Whole: whole}
}
