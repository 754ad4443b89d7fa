package merging

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/orders"
)

// Later returns the standing merges that must be undone before a merge can be, newest first.
func (s *Merges) Later(ctx context.Context, caller access.Caller, mergeID id.Merge) ([]id.Merge, error) {
	return read(ctx, s, caller, mergeID, func(tx *ledger.Tx, m *merge.Merge) (later []id.Merge, _ error) {
		if m.Reservation == nil || m.Undo != nil {
			return nil, nil
		}
		for _, newer := range laterMerges(tx, m) {
			later = append(later, newer.ID)
		}
		return later, nil
	})
}

// A ContestedOrder was paid during a takeover.
type ContestedOrder struct {
	ID id.Order
	// Holder is the account that has it now.
	Holder   id.Account
	Amount   orders.Money
	Currency string
}

// ContestedOrders describes those that a merge's details name.
func (s *Merges) ContestedOrders(ctx context.Context, caller access.Caller, d Details) ([]ContestedOrder, error) {
	return read(ctx, s, caller, d.ID, func(tx *ledger.Tx, _ *merge.Merge) (list []ContestedOrder, _ error) {
		for _, orderID := range d.Contested {
			tx.Orders.Want(orderID)
		}
		for _, orderID := range d.Contested {
			order := tx.Orders.Get(orderID)
			if order == nil {
				continue // purged
			}
			contested := ContestedOrder{ID: orderID, Holder: tx.Representative(order.Origin).ID}
			if paid := order.Payment; paid != nil {
				contested.Amount, contested.Currency = paid.Amount, paid.Currency
			}
			list = append(list, contested)
		}
		return list, nil
	})
}
