package ledger

import (
	"context"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/store"
)

// A HeldFact is a fact that waits.
type HeldFact struct {
	ID        id.Event     `json:"id"`
	Type      event.Type   `json:"type"`
	AccountID id.Account   `json:"account_id"`
	Status    event.Status `json:"status" enum:"held"`
	Reason    problem.Code `json:"reason" enum:"merging,unknown_account,retired_account"`
	HeldAt    time.Time    `json:"held_at"`
	Parked    bool         `json:"parked" doc:"The fact waits for an operator to retry or reroute it."`
	Attempts  int          `json:"attempts,omitzero"`
	Error     string       `json:"error,omitempty" doc:"Why it last failed."`
}

// HeldFacts lists the facts that wait, oldest first. Those that send events may list them all, and
// operators the parked ones.
func (l *Ledger) HeldFacts(ctx context.Context, caller access.Caller, onlyParked bool, at PageAt) (Page[HeldFact], error) {
	permission := access.UseEvents
	if onlyParked {
		permission = access.RetryHolds
	}
	if err := caller.May(permission); err != nil {
		return Page[HeldFact]{}, err
	}
	return Read(ctx, l, func(tx *Tx) (Page[HeldFact], error) {
		holds := tx.HoldsByAge(onlyParked, at.After, at.Limit+1)
		for _, hold := range holds {
			tx.Events.Want(hold.Event)
		}
		return PageOf(holds, at, store.WaitingHolds.Cursor, tx.heldFact), nil
	})
}

// HeldFact returns a fact that waits.
func (l *Ledger) HeldFact(ctx context.Context, caller access.Caller, eventID id.Event) (HeldFact, error) {
	if err := caller.May(access.RetryHolds); err != nil {
		return HeldFact{}, err
	}
	return Read(ctx, l, func(tx *Tx) (HeldFact, error) {
		hold := tx.Holds.Get(eventID)
		if hold == nil {
			return HeldFact{}, problem.New(problem.WrongState, "event %q is not held: read its status", eventID)
		}
		return tx.heldFact(hold), nil
	})
}

func (tx *Tx) heldFact(hold *event.Hold) HeldFact {
	r := tx.Events.Get(hold.Event)
	return HeldFact{r.ID, r.Type, r.Account, r.Status, r.Reason, hold.Tick.UTC(), hold.Parked, hold.Attempts, hold.Error}
}

// Retry applies a parked fact as it was addressed, even to a retired ID.
func (l *Ledger) Retry(ctx context.Context, caller access.Caller, eventID id.Event, reason string) (Receipt, error) {
	if err := caller.May(access.RetryHolds); err != nil {
		return Receipt{}, err
	}
	return l.redeliver(ctx, eventID, "", func(tx *Tx) { tx.Record(caller.Did("event.retry", string(eventID), reason)) })
}

// Reroute applies a held fact to another account, which becomes the origin of what it creates.
func (l *Ledger) Reroute(ctx context.Context, caller access.Caller, eventID id.Event, to id.Account, reason string) (Receipt, error) {
	if err := caller.May(access.RerouteHolds); err != nil {
		return Receipt{}, err
	}
	if err := id.Check("account_id", to); err != nil {
		return Receipt{}, err
	}
	return l.redeliver(ctx, eventID, to, func(tx *Tx) {
		tx.Record(caller.Did("event.reroute", string(eventID), "to "+string(to)+": "+reason))
	})
}

func (l *Ledger) redeliver(ctx context.Context, eventID id.Event, to id.Account, audit func(*Tx)) (Receipt, error) {
	return Write(ctx, l, func(tx *Tx) { tx.Holds.Want(eventID) }, func(tx *Tx) (Receipt, error) {
		hold := tx.Holds.Get(eventID)
		if hold != nil {
			tx.Representative(hold.WaitsOn) // its lock guards the hold against a drain
		}
		record := tx.Events.Get(eventID)
		switch {
		case record == nil:
			return Receipt{}, problem.New(problem.UnknownEvent, "event %q was never accepted: send it", eventID)
		case hold == nil || to == "" && !hold.Parked:
			receipt := receiptOf(record)
			receipt.Replayed = true
			return receipt, nil
		}
		e, err := tx.unseal(hold)
		if err != nil {
			return Receipt{}, err
		}
		if to != "" {
			row, _, err := tx.Resolve(to)
			if err == nil {
				err = row.CheckIntact()
			}
			if err != nil {
				return Receipt{}, err
			}
			tx.unchain(record)
			e.Account, record.Reroute = to, to
			tx.chain(record)
			hold.Sealed = tx.Vault.Seal(holdPurpose, string(e.ID), e.JSON())
		}
		audit(tx)
		hold.Attempts, hold.Error = 0, ""
		tx.enqueue(hold, record, e.Account, event.Merging)
		// Unlike a drain on the way, this must fail if the fact does.
		tx.drain([]*account.Account{tx.Representative(e.Account)}, drainPage)
		return receiptOf(record), nil
	})
}
