package ledger

import (
	"maps"
	"slices"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/store"
)

// Purge removes the amounts, orders and events of erased IDs. Their points must not be entwined with
// any other ID's. It is one transaction, because the books hold only as a whole.
func (tx *Tx) Purge(members []id.Account) error {
	named := map[id.Order][]*event.Record{}
	for _, member := range members {
		row := tx.Accounts.Get(member)
		for record := range tx.EventsFrom(row.LastEvent) {
			e, err := record.Event()
			if err != nil {
				return err
			}
			if record.Status == event.Held {
				tx.Holds.Delete(tx.Holds.Get(record.ID))
			} else if order := event.OrderOf(e.Data); order != "" && record.Status == event.Applied {
				named[order] = append(named[order], record)
				continue
			}
			tx.Events.Delete(record)
		}
		row.Erasure, row.LastEvent, row.Issued, row.Wallets = account.Purged, "", 0, nil
		tx.Accounts.Put(row)
	}
	var own []id.Order
	for order := range tx.Orders.Scan(store.AllOrders.Of(members, store.Filter{})) {
		if own = append(own, order.ID); named[order.ID] == nil {
			named[order.ID] = []*event.Record{}
		}
	}
	for order := range maps.Keys(named) {
		tx.Orders.Want(order)
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		order := tx.Orders.Get(name)
		order.Purge(members)
		tx.Orders.Put(order)
		for _, record := range named[name] {
			tx.purgeOrderEvent(record, order)
		}
	}
	tx.purgePayments(own)
	tx.DeleteHoldings(members)
	return nil
}

// purgeOrderEvent leaves the ID, type and order of a fact that may have moved another account's
// points, because that account's entries name it.
func (tx *Tx) purgeOrderEvent(record *event.Record, order *orders.Order) {
	if order.Origin == "" && len(order.Spends) == 0 || record.Type == event.PointsSpent || record.Type == event.OpeningLot {
		tx.Events.Delete(record)
		return
	}
	onlyOrder := (&event.Event{Data: &event.Cancellation{Order: order.ID}}).Canonical(nil)
	*record = event.Record{ID: record.ID, Type: record.Type, Data: onlyOrder, Status: event.Applied, Tick: record.Tick}
	tx.Events.Put(record)
}

// purgePayments also removes the providers' facts that came before the order had an account.
func (tx *Tx) purgePayments(orders []id.Order) {
	for _, seen := range tx.PaymentsOf(orders) {
		payment := tx.Payments.Get(seen.Key)
		for n := range payment.Told.Events {
			if record := tx.Events.Get(payment.EventID(n + 1)); record != nil && record.Account == "" {
				tx.Events.Delete(record)
			}
		}
		tx.Payments.Delete(payment)
	}
}
