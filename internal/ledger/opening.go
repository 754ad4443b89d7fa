package ledger

import (
	"context"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

// BringIn commits opening facts in order, and creates the accounts that they name. An event with no
// data only creates its account. It returns how many accounts are new.
func (l *Ledger) BringIn(ctx context.Context, events []*event.Event) (outcomes []Outcome, accounts int) {
	outcomes, ops := make([]Outcome, len(events)), make([]Op, len(events))
	created := make([]bool, len(events))
	for i, e := range events {
		send := Op{Want: func(tx *Tx) { tx.WantRepresentative(e.Account) }, Run: func(*Tx) error { return nil }}
		if e.Data != nil {
			send = l.sending(e, &outcomes[i])
		}
		ops[i] = Op{Want: send.Want, Run: func(tx *Tx) error {
			created[i] = tx.Ensure(e.Account)
			return send.Run(tx)
		}}
	}
	for i, err := range l.Commit(ctx, ops...) {
		if err != nil {
			outcomes[i].Err = err
		} else if created[i] {
			accounts++
		}
	}
	return outcomes, accounts
}

func (a *application) openOrder(data *event.PastOrder) {
	facts := func(o *orders.Order) {
		o.Cancelled = o.Cancelled || data.Cancelled
		if data.Refunded != nil {
			o.NoteRefund(orders.Refund{Total: *data.Refunded, At: tick.Or(data.RefundedAt, 0)})
		}
		if data.Outcome != 0 {
			o.NoteDispute(data.Dispute, data.Outcome)
		}
	}
	if order := a.order(data.Order); order.Payment == nil {
		past := &orders.Order{Facts: orders.Facts{Payment: &orders.Payment{Amount: *data.Amount, Currency: data.Currency}}}
		facts(past)
		order.Open(past)
		order.Origin, order.Owner, order.Tick = a.event.Account, a.to.ID, a.at
		a.Orders.Put(order)
	}
	a.note(data.Order, facts)
}

// openLot grants the lot whole and books what had left it, so that its entries sum to its
// remainder. If a payment has brought in its order's points already, it does nothing.
func (a *application) openLot(data *event.PastLot) {
	origin := a.event.Account
	var order *orders.Order
	if data.Order != "" {
		if order = a.order(data.Order); order.Lot != 0 {
			return
		}
		origin = order.Origin
	}
	lot := a.Grant(a.posting, origin, data.Wallet, data.Amount, tick.Or(data.ExpiresAt, tick.Never))
	gone := data.Amount - data.Remaining
	if order != nil {
		gone = order.Adopt(a.posting, lot, gone)
	}
	if gone > 0 {
		a.posting.Take(points.Opening, origin, data.Wallet, gone, lot.LotID)
	}
	if order != nil {
		order.Settle(a.posting)
		a.Orders.Put(order)
	}
}

func (a *application) checkPastLot(data *event.PastLot, order *orders.Order) error {
	if data.Order != "" && (order.Payment == nil || a.Representative(order.Origin) != a.to) {
		return problem.Invalid("order %q is not a paid order of account %q: load the order first", data.Order, a.event.Account)
	}
	return a.CheckGrant(a.event.Account, data.Wallet, data.Amount)
}
