package ledger

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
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

// An AuditFilter narrows the audit log. Texts are compared exactly, and an empty field admits all.
type AuditFilter struct {
	Actor, Action, Subject string
	// Since is included, and Until is not.
	Since, Until time.Time
	OldestFirst  bool
}

const auditCursor = "%d.%d"

// SearchAudit lists the records that pass a filter, by their time, newest first unless it says otherwise.
func (l *Ledger) SearchAudit(ctx context.Context, caller access.Caller, f AuditFilter, at PageAt) (Page[audit.Record], error) {
	err := cmp.Or(caller.May(access.ReadAudit),
		id.CheckOptional("actor", f.Actor), id.CheckOptional("action", f.Action), id.CheckOptional("subject", f.Subject))
	if err != nil {
		return Page[audit.Record]{}, err
	}
	search := store.AuditSearch{
		Actor: f.Actor, Action: f.Action, Subject: f.Subject, OldestFirst: f.OldestFirst,
		After: store.AuditPlace{At: tick.Of(f.Since)}, Before: store.AuditPlace{At: tick.Never},
	}
	if !f.Until.IsZero() {
		search.Before.At = tick.Of(f.Until)
	}
	from := &search.Before
	if f.OldestFirst {
		from = &search.After
	}
	if _, err := fmt.Sscanf(string(at.After), auditCursor, &from.At, &from.Seq); at.After != "" && err != nil {
		return Page[audit.Record]{}, store.ErrBadCursor
	}
	return Read(ctx, l, func(tx *Tx) (Page[audit.Record], error) {
		records, err := audit.Open(l.Vault, tx.SearchAudit(search, at.Limit+1))
		return PageOf(records, at,
			func(r audit.Record) store.Cursor { return store.Cursor(fmt.Sprintf(auditCursor, tick.Of(r.At), r.Seq)) },
			func(r audit.Record) audit.Record { return r }), err
	})
}
