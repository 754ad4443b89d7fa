package linking

import (
	"context"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

// A LegacyOrder is an order of a legacy system, as its export had it.
type LegacyOrder struct {
	System    link.System       `json:"system"`
	OrderID   string            `json:"order_id"`
	Status    string            `json:"status"`
	OrderedAt time.Time         `json:"ordered_at,omitzero"`
	Total     *int64            `json:"total,omitzero" doc:"In the currency's smallest unit."`
	Currency  string            `json:"currency,omitempty"`
	Items     []LegacyItem      `json:"items"`
	Columns   map[string]string `json:"columns,omitempty" doc:"The export's other columns."`
	LinkKey   link.Key          `json:"link_key,omitempty"`
	Notes     []Note            `json:"notes,omitempty" doc:"Returns and support notes, oldest first."`

	LegacyID  match.ID   `json:"legacy_id,omitempty" doc:"In a look-up by number, if the order is anyone's."`
	AccountID id.Account `json:"account_id,omitempty" doc:"In a look-up by number, if it has a link."`
}

// A LegacyItem is a line of an order, with the values in which it differs from the order.
type LegacyItem struct {
	Name    string            `json:"name"`
	Status  string            `json:"status,omitempty"`
	Total   *int64            `json:"total,omitzero"`
	Columns map[string]string `json:"columns,omitempty"`
}

func orderView(system link.System, o link.Order, key link.Key, notes []Note) LegacyOrder {
	whole := itemView(link.Item{Details: o.Details})
	view := LegacyOrder{
		System: system, OrderID: o.ID, Status: o.Status, Total: whole.Total, Currency: o.Currency,
		Items: convert(o.Items, itemView), Columns: whole.Columns, LinkKey: key, Notes: notes,
	}
	if o.OrderedAt != 0 {
		view.OrderedAt = time.Unix(o.OrderedAt, 0).UTC()
	}
	return view
}

func itemView(item link.Item) LegacyItem {
	view := LegacyItem{Name: item.Name, Status: item.Status, Columns: map[string]string{}}
	if item.Priced {
		view.Total = &item.Total
	}
	for _, column := range item.Columns {
		view.Columns[column.Name] = column.Value
	}
	return view
}

// Order looks a legacy order up by its number, on record.
func (s *Links) Order(ctx context.Context, caller access.Caller, system link.System, orderID string) (LegacyOrder, error) {
	return through(ctx, s, caller, "legacy.read_order", func(tx *session, entry *audit.Record) (LegacyOrder, []*link.Link, error) {
		entry.Subject, entry.Note = string(tx.hash.order(system, orderID)), string(system)+" "+orderID
		return tx.findOrder(system, orderID)
	})
}

// findOrder also returns the order's link, if it has one in use.
func (tx *session) findOrder(system link.System, orderID string) (LegacyOrder, []*link.Link, error) {
	row := tx.LegacyOrders.Get(tx.hash.order(system, orderID))
	if row == nil {
		return LegacyOrder{}, nil, errUnknownOrder
	}
	order := tx.openOrder(row)
	view := orderView(system, order, "", tx.notesOn(row.Hash)[row.Hash])
	if row.Holder == "" {
		return view, nil, nil
	}
	view.LegacyID = order.Account
	l := tx.Links.Get(row.Holder)
	user := tx.userOf(l)
	if user == nil {
		return view, nil, nil
	}
	view.LinkKey, view.AccountID = tx.LinkKey(l.Ref()), user.ID
	return view, []*link.Link{l}, nil
}
