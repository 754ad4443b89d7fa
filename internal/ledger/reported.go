package ledger

import (
	"cmp"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
)

// Report applies or holds a payment provider's fact about an order. One that names no account goes
// to the order's origin. If the order has none yet, it is noted on the order, and binds whoever turns
// out to have paid.
func (tx *Tx) Report(e *event.Event) error {
	if order := tx.Orders.Get(event.OrderOf(e.Data)); order != nil && e.Account == "" {
		if e.Account = order.Origin; len(order.Spends) > 0 {
			// Points may go back to a spender, whose account must be ready for that.
			e.Account = cmp.Or(order.Origin, order.Spends[0].Use.Origin)
		}
	}
	checked := *e
	checked.Account = cmp.Or(e.Account, "nobody yet")
	if err := checked.Normalize(); err != nil {
		return err
	}
	data := e.Canonical(nil) // a fact about an order holds no personal data
	if e.Account != "" {
		_, err := tx.accept(e, data)
		return err
	}
	if tx.Events.Get(e.ID) != nil {
		return problem.New(problem.EventConflict, "event %q exists already: keep IDs that start with a provider's name for its webhooks", e.ID)
	}
	a := application{Tx: tx, event: e, to: new(account.Account), posting: tx.Posting(e.ID)}
	if err := a.checkLimits(); err != nil {
		return err
	}
	a.run()
	tx.Events.Put(&event.Record{ID: e.ID, Type: e.Type, Data: data, Status: event.Applied, Tick: tx.Now})
	return nil
}
