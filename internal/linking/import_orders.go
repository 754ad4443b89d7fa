package linking

import (
	"context"
	"math/big"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// OrderTotals is the control totals of a file of orders.
type OrderTotals struct {
	Path     string
	Bindings []export.Binding
	Rows     int
	Totals
	// Guests name no account, and Orphans one that did not exist. Both belong to nobody.
	Guests, Orphans int
	// Kept and Moved are stored orders that name another account than before, or none.
	Kept, Moved int
	// Skipped are not stored, and come in a file with no column of accounts.
	Skipped int
	// Sums adds up the file's order totals by currency, in minor units.
	Sums map[string]*big.Int
}

func (t *OrderTotals) addSum(currency string, amount *big.Int) {
	if t.Sums == nil {
		t.Sums = map[string]*big.Int{}
	}
	if t.Sums[currency] == nil {
		t.Sums[currency] = new(big.Int)
	}
	t.Sums[currency].Add(t.Sums[currency], amount)
}

func (t *OrderTotals) add(page *OrderTotals) {
	t.Guests, t.Orphans = t.Guests+page.Guests, t.Orphans+page.Orphans
	t.Kept, t.Moved, t.Skipped = t.Kept+page.Kept, t.Moved+page.Moved, t.Skipped+page.Skipped
	t.Totals = Totals{t.New + page.New, t.Changed + page.Changed, t.Unchanged + page.Unchanged, t.Erased + page.Erased}
	for currency, sum := range page.Sums {
		t.addSum(currency, sum)
	}
}

// A pageOrder is an order of the file, with the legacy account that it names.
type pageOrder struct {
	link.Order
	hash  link.OrderHash
	named link.Legacy
	// listed says that the legacy file has that account.
	listed bool
}

func (im *importer) storeOrders(ctx context.Context) error {
	if im.report.Orders == nil {
		return nil
	}
	advance := im.Progress.start("storing orders", int64(im.report.Orders.Rows))
	return eachOrderSheet(im.orders, func(s *orderSheet) error { return im.storeOrderSheet(ctx, s, advance) })
}

func (im *importer) storeOrderSheet(ctx context.Context, s *orderSheet, advance func(int)) error {
	return spread(ctx, len(s.places), rowsPerPage, advance, func(ctx context.Context, from, to int) error {
		if from > 0 {
			from = s.end(from - 1) // An order belongs to the page that has its first line.
		}
		hash, orders := newHashes(im.ledger.Vault), make([]pageOrder, 0, max(to-from, 0))
		for ; from < to; from = s.end(from) {
			o := pageOrder{hash: link.OrderHash(s.key(from))}
			if o.Order, _ = s.order(from, s.end(from)); o.Account != "" {
				o.named = hash.legacy(im.System, o.Account)
				o.listed = im.legacy.has(string(o.named))
			}
			orders = append(orders, o)
		}
		if len(orders) == 0 {
			return nil
		}
		var totals OrderTotals
		if err := im.page(ctx, func(tx *session) { totals = im.writeOrders(tx, orders) }); err != nil {
			return err
		}
		im.mutex.Lock()
		defer im.mutex.Unlock()
		im.report.Orders.add(&totals)
		return nil
	})
}

func (im *importer) writeOrders(tx *session, orders []pageOrder) (totals OrderTotals) {
	occupied := tx.LegacyOrders.HasBetween(string(orders[0].hash), string(orders[len(orders)-1].hash))
	var unlisted []link.Legacy
	for i := range orders {
		if occupied {
			tx.LegacyOrders.Want(orders[i].hash)
		}
		if orders[i].named != "" && !orders[i].listed {
			unlisted = append(unlisted, orders[i].named)
		}
	}
	tx.Fetch()
	exists := tx.LegacyAccountsAmong(unlisted)
	erased := tx.ErasedAmong(func() []link.Legacy { return tx.namedBy(orders) })

	added := make([]store.LegacyOrder, 0, len(orders))
	var encoded []byte
	var amount big.Int
	for i := range orders {
		o := &orders[i]
		row, order, stored := store.LegacyOrder{Hash: o.hash}, o.Order, tx.LegacyOrders.Peek(o.hash)
		if erased[o.named] || im.erasedKin[o.named] || stored != nil && erased[stored.Holder] {
			totals.Erased++
			continue
		}
		if stored == nil && im.noOrderAccounts != nil {
			totals.Skipped++
			continue
		}
		if o.listed || exists[o.named] {
			row.Holder = o.named
		}
		same := false
		if stored != nil {
			before := tx.openOrder(stored)
			switch {
			case before.Account == o.Account:
				if !im.AdoptOrders {
					row.Holder = stored.Holder
				}
			case im.noOrderAccounts != nil:
				row.Holder, order.Account = stored.Holder, before.Account
			case im.MoveOrders:
				totals.Moved++
			default:
				row.Holder, order.Account = stored.Holder, before.Account
				totals.Kept++
			}
			order = before.Update(&order)
			same = row.Holder == stored.Holder && string(order.Encode(nil)) == string(before.Encode(nil))
		}
		if !same {
			encoded = order.Encode(encoded[:0])
			row.Sealed = tx.Vault.Seal(orderPurpose, string(o.hash), encoded)
		}
		switch {
		case stored == nil:
			added = append(added, row)
		case same:
			totals.Unchanged++
		default:
			totals.Changed++
			tx.LegacyOrders.Put(new(row))
		}
		if order.Account == "" {
			totals.Guests++
		} else if row.Holder == "" {
			totals.Orphans++
		}
		if o.Priced {
			totals.addSum(o.Currency, amount.SetInt64(o.Total))
		}
	}
	if totals.New = len(added); !im.DryRun {
		tx.LegacyOrders.Copy(added)
	}
	return totals
}

// namedBy returns whom the orders name, and who has them now.
func (tx *session) namedBy(orders []pageOrder) (holders []link.Legacy) {
	for i := range orders {
		holders = append(holders, orders[i].named)
		if stored := tx.LegacyOrders.Peek(orders[i].hash); stored != nil && stored.Holder != orders[i].named {
			holders = append(holders, stored.Holder)
		}
	}
	return holders
}
