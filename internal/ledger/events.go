package ledger

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/vault"
)

// MaxBatch is the most events that one call may send.
const MaxBatch = 1000

const concealPurpose vault.Purpose = "event data"

// A Receipt says what became of an event.
type Receipt struct {
	ID         id.Event           `json:"id"`
	Status     event.Status       `json:"status" enum:"applied,held,refused"`
	Reason     problem.Code       `json:"reason,omitempty" doc:"Why the event is held, or was refused."`
	AppliedTo  id.Account         `json:"applied_to,omitempty" doc:"The representative whose ledger the event reached."`
	Generation account.Generation `json:"generation,omitzero"`
	Replayed   bool               `json:"replayed" doc:"The event had been accepted before, and this request changed nothing."`
}

func receiptOf(r *event.Record) Receipt {
	return Receipt{ID: r.ID, Status: r.Status, Reason: r.Reason, AppliedTo: r.AppliedTo, Generation: r.Generation}
}

// An Outcome is a receipt, or why there is none.
type Outcome struct {
	Receipt Receipt
	Err     error
}

// A StaleGeneration refuses an event that was meant for the account as it used to be.
type StaleGeneration struct {
	*problem.Problem
	Representative id.Account
	Generation     account.Generation
}

func (s *StaleGeneration) Unwrap() error { return s.Problem }

// Send applies, holds or refuses each of the events, which must be normalized, in order.
func (l *Ledger) Send(ctx context.Context, caller access.Caller, events ...*event.Event) ([]Outcome, error) {
	if err := caller.May(access.UseEvents); err != nil {
		return nil, err
	}
	outcomes, ops := make([]Outcome, len(events)), make([]Op, len(events))
	for i, e := range events {
		ops[i] = l.sending(e, &outcomes[i])
	}
	for i, err := range l.Submit(ctx, ops...) {
		if err != nil {
			outcomes[i] = Outcome{Err: err}
		}
	}
	return outcomes, nil
}

func (l *Ledger) sending(e *event.Event, outcome *Outcome) Op {
	data := l.Canonical(e)
	return Op{
		guess: true,
		Want: func(tx *Tx) {
			tx.GuessNew(e.ID)
			tx.wantFor(e)
		},
		// A refusal is an outcome, not the op's failure: it may have been recorded.
		Run: func(tx *Tx) error {
			outcome.Receipt, outcome.Err = tx.accept(e, data)
			return nil
		},
	}
}

// Canonical returns the event's data as it is recorded.
func (l *Ledger) Canonical(e *event.Event) string {
	return e.Canonical(func(personal string) string { return l.Vault.Fingerprint(concealPurpose, personal) })
}

func (tx *Tx) accept(e *event.Event, data string) (Receipt, error) {
	record := tx.Events.Get(e.ID)
	replayed := record != nil
	if !replayed {
		record = &event.Record{ID: e.ID, Account: e.Account, Type: e.Type, Data: data}
		if err := tx.admit(e, record); err != nil {
			return Receipt{}, err
		}
		tx.chain(record)
	} else if !record.Matches(e, data) {
		if err := tx.refuseErased(e); err != nil {
			return Receipt{}, err // the record has lost what it would match
		}
		return Receipt{}, problem.New(problem.EventConflict, "event %q was sent before with another type, account_id or data: give a new event a new id", e.ID)
	}
	if record.Status == event.Refused {
		return Receipt{}, problem.New(record.Reason, "event %q is refused for good, because %s", e.ID, refusals[record.Reason])
	}
	receipt := receiptOf(record)
	receipt.Replayed = replayed
	return receipt, nil
}

var refusals = map[problem.Code]string{
	problem.InsufficientPoints: "the wallet has too few points: spend fewer, under a new id",
	problem.CouponUnavailable:  "the account has no such coupon that is unused and unexpired",
	problem.LoginTaken:         "another account holds the login: remove it there, then add it under a new id",
	problem.Sanctioned:         "the account is banned: once the ban is lifted, use a new id",
	problem.Frozen:             "support has frozen the account: once it is unfrozen, use a new id",
}

// admit records a new event as applied, held or refused, or returns why it was not recorded.
func (tx *Tx) admit(e *event.Event, record *event.Record) error {
	if err := tx.refuseErased(e); err != nil {
		return err
	}
	e = tx.forgetful(e, record)
	_, representative, err := tx.Resolve(e.Account)
	reason := problem.CodeOf(err)
	if reason == problem.RetiredAccount && tx.outlivesRetirement(e) {
		representative, err = tx.Representative(e.Account), nil
	}
	waitsOn := e.Account
	if err == nil {
		if e.Generation != nil && *e.Generation != representative.Generation {
			return &StaleGeneration{
				problem.New(problem.StaleGeneration, "account %q is at generation %d, not %d: send the event again with that generation",
					e.Account, representative.Generation, *e.Generation),
				representative.ID, representative.Generation,
			}
		}
		if waitsOn = tx.firstNotReady(e); waitsOn == "" {
			return tx.apply(e, record)
		}
		reason, err = event.Merging, Busy(waitsOn)
	}
	if e.Type.IsDecision() {
		return err
	}
	tx.hold(e, record, waitsOn, reason)
	return nil
}

// outlivesRetirement is true of sanctions, and of facts about known orders.
func (tx *Tx) outlivesRetirement(e *event.Event) bool {
	if e.Type == event.SanctionImposed || e.Type == event.SanctionLifted {
		return true
	}
	about := event.OrderOf(e.Data)
	if restored, ok := e.Data.(*event.EntitlementGrant); ok {
		about = restored.Order
	}
	if about == "" || e.Type.IsDecision() {
		return false
	}
	order := tx.Orders.Get(about)
	return order != nil && order.Origin != ""
}

// Event returns the present status of an event.
func (l *Ledger) Event(ctx context.Context, caller access.Caller, eventID id.Event) (Receipt, error) {
	if err := caller.May(access.UseEvents); err != nil {
		return Receipt{}, err
	}
	return Read(ctx, l, func(tx *Tx) (Receipt, error) {
		record := tx.Events.Get(eventID)
		if record == nil {
			return Receipt{}, problem.New(problem.UnknownEvent, "event %q was never accepted: send it", eventID)
		}
		return receiptOf(record), nil
	})
}
