package ledger

import (
	"context"
	"strconv"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/store"
)

// Disclose returns what a read found only once the audit log durably says who saw it.
func Disclose[T any](ctx context.Context, l *Ledger, entry audit.Record, found T, err error) (T, error) {
	if err == nil {
		err = l.Submit(ctx, Op{Run: func(tx *Tx) error {
			tx.Record(entry)
			return nil
		}})[0]
	}
	if err != nil {
		var nothing T
		return nothing, err
	}
	return found, nil
}

// AuditLog lists the audit log, oldest first.
func (l *Ledger) AuditLog(ctx context.Context, caller access.Caller, at PageAt) (Page[audit.Record], error) {
	if err := caller.May(access.ReadAudit); err != nil {
		return Page[audit.Record]{}, err
	}
	after, err := strconv.ParseInt("0"+string(at.After), 10, 64)
	if err != nil {
		return Page[audit.Record]{}, store.ErrBadCursor
	}
	return Read(ctx, l, func(tx *Tx) (Page[audit.Record], error) {
		entries, err := audit.After(tx.Tx, l.Vault, after, at.Limit+1)
		return PageOf(entries, at,
			func(e audit.Record) store.Cursor { return store.Cursor(strconv.FormatInt(e.Seq, 10)) },
			func(e audit.Record) audit.Record { return e }), err
	})
}
