package ledger

import (
	"context"
	"slices"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/store"
)

const tracePage = 10_000

// A Trace is those of one ID's events that matter to an erasure, from its newest at the time.
type Trace struct {
	newest id.Event
	// Personal may hold personal data. Handled may have been retried or rerouted, with a reason.
	Personal, Handled []id.Event
}

func (t *Trace) note(r *event.Record) {
	if r.Type.IsPersonal() {
		t.Personal = append(t.Personal, r.ID)
	}
	t.Handled = append(t.Handled, r.ID)
}

// TraceEvents reads the events of a merged account without a lock, so that Erase, which holds one,
// needs to read only those that came since.
func (l *Ledger) TraceEvents(ctx context.Context, member id.Account) (map[id.Account]*Trace, error) {
	traces, err := Read(ctx, l, func(tx *Tx) (map[id.Account]*Trace, error) {
		traces := map[id.Account]*Trace{}
		if representative := tx.Representative(member); representative != nil {
			for _, member := range representative.Members() {
				traces[member] = &Trace{newest: tx.Accounts.Get(member).LastEvent}
			}
		}
		return traces, nil
	})
	for _, trace := range traces {
		for next := trace.newest; next != "" && err == nil; {
			next, err = Read(ctx, l, func(tx *Tx) (id.Event, error) { return trace.page(tx, next), nil })
		}
	}
	return traces, err
}

func (t *Trace) page(tx *Tx, from id.Event) (next id.Event) {
	var page Trace
	for r := range tx.EventsFrom(from) {
		if page.note(r); len(page.Handled) == tracePage {
			next = r.Previous
			break
		}
	}
	t.Personal, t.Handled = append(t.Personal, page.Personal...), append(t.Handled, tx.AuditedAmong(page.Handled)...)
	return next
}

// Erase removes the personal data that the ledger has of a merged account, and ends its sessions. It
// returns the events that the audit log may have notes on.
func (tx *Tx) Erase(representative *account.Account, traces map[id.Account]*Trace) (handled []id.Event, _ error) {
	members := representative.Members()
	for _, member := range members {
		tx.Accounts.Want(member)
		tx.Profiles.Want(member)
	}
	for _, member := range members {
		row, trace := tx.Accounts.Get(member), Trace{}
		if known := traces[member]; known != nil {
			trace = Trace{known.newest, slices.Clone(known.Personal), slices.Clone(known.Handled)}
		}
		for r := range tx.EventsFrom(row.LastEvent) {
			if r.ID == trace.newest {
				break
			}
			trace.note(r)
		}
		if err := tx.eraseEvents(member, trace.Personal); err != nil {
			return nil, err
		}
		if err := tx.eraseProfile(member); err != nil {
			return nil, err
		}
		row.Erasure, handled = account.Erased, append(handled, trace.Handled...)
		tx.Accounts.Put(row)
	}
	for _, index := range []store.Range[logins.ID, logins.Login]{LoginsOf(representative), store.RemovedLogins.Of(members, store.Filter{})} {
		for _, login := range slices.Collect(tx.Logins.Scan(index)) {
			tx.Logins.Delete(login)
		}
	}
	for _, sanction := range slices.Collect(tx.Sanctions.Scan(sanctionsOf(representative))) {
		sanction.Reason = nil
		tx.Sanctions.Put(sanction)
	}
	representative.SessionsValidAfter = tx.Tick(representative.ID)
	tx.Announce(feed.Revocation(representative), feed.Change{Type: feed.Erased, AccountID: representative.ID, AccountIDs: members})
	return handled, nil
}

func (tx *Tx) eraseProfile(member id.Account) error {
	record, err := tx.ProfileRecord(member)
	if record != nil && err == nil {
		tx.Reindex(link.CurrentSide, string(member), &record.Account, &match.Account{})
		tx.Profiles.Delete(tx.Profiles.Get(member))
	}
	return err
}

func (tx *Tx) eraseEvents(member id.Account, personal []id.Event) error {
	for _, name := range personal {
		tx.Events.Want(name)
	}
	for _, name := range personal {
		record := tx.Events.Get(name)
		if record.Origin() != member {
			continue // it has been rerouted since
		}
		e, err := record.Event()
		if err != nil {
			return err
		}
		record.Data = e.ErasedData()
		if tx.Events.Put(record); record.Status == event.Held {
			hold := tx.Holds.Get(name)
			e.Account = member
			hold.Sealed = tx.Vault.Seal(holdPurpose, string(name), e.Anonymous().JSON())
			tx.Holds.Put(hold)
		}
	}
	return nil
}

// forgetful returns a fact as its account may keep it, which is without personal data once that is erased.
func (tx *Tx) forgetful(e *event.Event, record *event.Record) *event.Event {
	if !e.Type.IsPersonal() {
		return e
	}
	if row := tx.Accounts.Get(e.Account); row == nil || row.Erasure == account.Intact {
		return e
	}
	record.Data = e.ErasedData()
	return e.Anonymous()
}

// refuseErased refuses a decision, since nobody is left to make one, and any fact once the books are gone.
func (tx *Tx) refuseErased(e *event.Event) error {
	if row := tx.Accounts.Get(e.Account); row != nil && (row.Erasure == account.Purged || e.Type.IsDecision()) {
		return row.CheckIntact()
	}
	return nil
}
