package ledger

import (
	"context"
	"errors"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/store"
)

const (
	holdPurpose = store.HoldPurpose
	// drainPage is the most held facts that one op applies.
	drainPage       = 1000
	backlogAccounts = 16
)

// hold keeps a fact until the account of waitsOn is ready. One for a retired ID waits for an operator.
func (tx *Tx) hold(e *event.Event, record *event.Record, waitsOn id.Account, reason problem.Code) {
	if tx.Accounts.Get(waitsOn) == nil {
		// The row is what the account's creation will lock, so neither can miss the other.
		tx.Accounts.Put(account.New(waitsOn))
	}
	hold := &event.Hold{Event: e.ID, Tick: tx.Tick(waitsOn), Sealed: tx.Vault.Seal(holdPurpose, string(e.ID), e.JSON())}
	record.Tick = hold.Tick
	tx.held++
	tx.enqueue(hold, record, waitsOn, reason)
}

// HasOnlyHeldFacts reports whether facts wait for an ID that was never created.
func (tx *Tx) HasOnlyHeldFacts(member id.Account) bool {
	row := tx.Accounts.Get(member)
	return row != nil && !row.Known && row.LastEvent != ""
}

func (tx *Tx) enqueue(hold *event.Hold, record *event.Record, waitsOn id.Account, reason problem.Code) {
	hold.WaitsOn, hold.Parked = waitsOn, reason == problem.RetiredAccount
	record.Status, record.Reason = event.Held, reason
	if !hold.Parked {
		representative := tx.Representative(waitsOn)
		representative.Backlog = true
		tx.Accounts.Put(representative)
	}
	tx.Holds.Put(hold)
	tx.Events.Put(record)
}

// Drain applies a page of the facts held for those of the representatives that are ready, in order
// of arrival. It reports whether there is more that it could apply.
func (tx *Tx) Drain(representatives ...*account.Account) (more bool) {
	return !tx.leaveHolds && tx.drain(representatives, drainPage)
}

func (tx *Tx) drain(representatives []*account.Account, limit int) (more bool) {
	var ready []*account.Account
	var origins []id.Account
	for _, representative := range representatives {
		if representative.Backlog && representative.Known && !representative.Moving {
			ready, origins = append(ready, representative), append(origins, representative.Members()...)
		}
	}
	if len(ready) == 0 {
		return false
	}
	*tx.drained = true
	var page []*event.Hold
	var events []*event.Event
	for hold := range tx.Holds.Scan(store.WaitingHolds.Of(origins, store.Filter{})) {
		if more = len(page) == limit; more {
			break
		}
		if e, err := tx.unseal(hold); Transient(err) {
			panic(store.Abort{Err: err}) // this process lacks the key, which is no fault of the fact's
		} else if err != nil {
			tx.park(hold, err)
		} else {
			page, events = append(page, hold), append(events, e)
		}
	}
	tx.load(func() {
		for _, e := range events {
			tx.wantFor(e)
		}
	})
	for i, hold := range page {
		tx.release(hold, events[i])
	}
	for _, representative := range ready {
		representative.Backlog = more
		tx.Accounts.Put(representative)
	}
	return more
}

func (tx *Tx) unseal(hold *event.Hold) (*event.Event, error) {
	text, err := tx.Vault.Open(holdPurpose, string(hold.Event), hold.Sealed)
	if err != nil {
		return nil, err
	}
	return event.ParseHeld(text)
}

// release applies a held fact, unless it reaches another account that is not ready.
func (tx *Tx) release(hold *event.Hold, e *event.Event) {
	record := tx.Events.Get(hold.Event)
	if moving := tx.FirstMoving(tx.reach(e)...); moving != "" {
		tx.enqueue(hold, record, moving, event.Merging)
	} else if err := tx.apply(e, record); err != nil {
		tx.park(hold, err) // it is past a limit, and would be next time too
	} else {
		tx.Holds.Delete(hold)
	}
}

func (tx *Tx) park(hold *event.Hold, cause error) {
	hold.Attempts, hold.Error, hold.Parked = hold.Attempts+1, cause.Error(), true
	tx.Holds.Put(hold)
}

// ApplyBacklog applies a page of held facts for each of some accounts that are ready for them. It
// reports whether it found any.
func (l *Ledger) ApplyBacklog(ctx context.Context) (found bool, err error) {
	accounts, err := Read(ctx, l, func(tx *Tx) ([]*account.Account, error) { return tx.AccountsWithBacklog(backlogAccounts), nil })
	for _, a := range accounts {
		failure := l.drainAlone(ctx, a.ID, drainPage)
		if failure != nil && !Transient(failure) {
			failure = l.findFailingHold(ctx, a.ID)
		}
		err = errors.Join(err, failure)
	}
	return len(accounts) > 0, err
}

func (l *Ledger) drainAlone(ctx context.Context, member id.Account, limit int) error {
	_, err := l.transact(ctx, []Op{{Run: func(tx *Tx) error {
		tx.drain([]*account.Account{tx.Representative(member)}, limit)
		return nil
	}}}, make([]error, 1), false)
	return err
}

// findFailingHold applies the facts that precede the one which failed a page, in ever smaller
// pages, and counts an attempt against that one.
func (l *Ledger) findFailingHold(ctx context.Context, member id.Account) error {
	var failure error
	for limit := drainPage / 2; limit > 0; limit /= 2 {
		if failure = l.drainAlone(ctx, member, limit); Transient(failure) {
			return failure
		}
	}
	if failure == nil {
		return nil
	}
	return l.Commit(ctx, Op{Run: func(tx *Tx) error {
		for hold := range tx.Holds.Scan(store.WaitingHolds.Of(tx.Representative(member).Members(), store.Filter{})) {
			tx.park(hold, failure)
			hold.Parked = hold.Attempts >= event.MaxAttempts
			break
		}
		return nil
	}})[0]
}
