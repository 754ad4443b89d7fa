package loading

import (
	"context"
	"crypto/sha256"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/erasure"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/points"
)

// A digest stands for an ID in memory, so that a long one costs no more.
type digest [16]byte

func digestOf(parts ...string) digest {
	var text []byte
	for _, part := range parts {
		text = append(append(text, part...), 0)
	}
	sum := sha256.Sum256(text)
	return digest(sum[:len(digest{})])
}

// A check finds the rows that contradict each other or the database.
type check struct {
	*load
	lines map[digest]int
	// orders has each order of the file with its account. awaited has those that lots name.
	orders  map[digest]bool
	awaited map[digest]int
	issued  map[digest]points.Amount
	logins  map[digest]int
}

func newCheck(ld *load) *check {
	return &check{
		load: ld, lines: map[digest]int{}, orders: map[digest]bool{}, awaited: map[digest]int{},
		issued: map[digest]points.Amount{}, logins: map[digest]int{},
	}
}

// earnedBy returns the order of a lot that has one.
func earnedBy(it item) id.Order {
	if lot, ok := it.Data.(*event.PastLot); ok {
		return lot.Order
	}
	return ""
}

// stored is what the database says about one row.
type stored struct {
	erased, loaded, conflicts bool
	status                    event.Status // of one that is loaded
	// paid says that the row's order is paid, and foreign that it, or its login, is another account's.
	paid, foreign, earned bool
	issued                points.Amount
}

func (c *check) page(ctx context.Context, page []item) error {
	found, err := ledger.Read(ctx, c.ledger, func(tx *ledger.Tx) ([]stored, error) {
		anyErased := tx.AnyErased(erasure.Current)
		for _, it := range page {
			if it.Data != nil {
				tx.Events.Want(it.ID)
			}
			if anyErased {
				tx.Accounts.Want(it.Account)
			}
		}
		tx.Fetch()
		for _, it := range page {
			if it.Data != nil && tx.Events.Get(it.ID) == nil {
				wantForNew(tx, it)
			}
		}
		tx.Fetch()
		found := make([]stored, len(page))
		for i, it := range page {
			if found[i].erased = anyErased && isErased(tx, it); !found[i].erased {
				found[i] = c.lookUp(tx, it)
			}
		}
		return found, nil
	})
	for i := 0; err == nil && i < len(page); i++ {
		switch err = c.row(page[i], found[i]); {
		case err != nil:
		case found[i].erased:
			entry(c.totals.Rows, page[i].of).Erased++
		case found[i].loaded:
			c.totals.written(page[i], ledger.Receipt{Status: found[i].status, Replayed: true})
		default:
			err = c.queue(page[i])
		}
	}
	return err
}

// isErased is true of an erased account's logins, and of all its rows once its books have gone.
func isErased(tx *ledger.Tx, it item) bool {
	row := tx.Accounts.Get(it.Account)
	return row != nil && (row.Erasure == account.Purged || row.Erasure == account.Erased && it.Type == event.OpeningLogin)
}

func wantForNew(tx *ledger.Tx, it item) {
	if order := event.OrderOf(it.Data); order != "" {
		tx.Orders.Want(order)
	}
	if it.Type == event.OpeningLot {
		tx.Accounts.Want(it.Account)
	}
	if login, ok := it.Data.(*event.Credential); ok {
		tx.WantLoginHolder(tx.LoginFingerprint(*login))
	}
}

func (c *check) lookUp(tx *ledger.Tx, it item) (s stored) {
	if it.Data == nil {
		return s
	}
	if record := tx.Events.Get(it.ID); record != nil {
		return stored{loaded: true, status: record.Status, conflicts: !record.Matches(it.Event, c.ledger.Canonical(it.Event))}
	}
	var holder id.Account
	if orderID := event.OrderOf(it.Data); orderID != "" {
		if order := tx.Orders.Get(orderID); order != nil && order.Payment != nil {
			holder, s.paid, s.earned = order.Origin, true, order.Lot != 0
			past, isOrder := it.Data.(*event.PastOrder)
			s.conflicts = isOrder && (*past.Amount != order.Payment.Amount || past.Currency != order.Payment.Currency)
		}
	} else if login, ok := it.Data.(*event.Credential); ok {
		holder = tx.LoginHolder(tx.LoginFingerprint(*login))
	}
	s.foreign = holder != "" && holder != it.Account && tx.Representative(holder) != tx.Representative(it.Account)
	if it.Type != event.OpeningLot {
		return s
	}
	if row := tx.Accounts.Get(it.Account); row != nil {
		s.issued = row.Issued
	}
	return s
}

func (c *check) row(it item, s stored) error {
	c.totals.read(it)
	if it.Data == nil || s.erased {
		return nil
	}
	key := digestOf(string(it.ID))
	switch first, repeated := c.lines[key]; {
	case repeated:
		return invalid(c.Path, it.line, "this %s is on line %d too: keep one of them", it.of, first)
	case s.conflicts:
		return invalid(c.Path, it.line, "this %s was loaded or paid before with other values: remove the row, and send what has changed as events", it.of)
	case s.foreign:
		return invalid(c.Path, it.line, "another account has this row's order or login: correct account_id, or remove the row")
	}
	c.lines[key] = it.line

	switch data := it.Data.(type) {
	case *event.PastOrder:
		key := digestOf(string(data.Order), string(it.Account))
		c.orders[key] = true
		delete(c.awaited, key)
	case *event.PastLot:
		return c.lot(it, data, s)
	case *event.Credential:
		key := digestOf(string(it.Account))
		if c.logins[key]++; c.logins[key] > logins.MaxPerAccount {
			return invalid(c.Path, it.line, "the account has more than %d logins: check account_id", logins.MaxPerAccount)
		}
	}
	return nil
}

func (c *check) lot(it item, lot *event.PastLot, s stored) error {
	if lot.Order != "" {
		if key := digestOf(string(lot.Order), string(it.Account)); !s.loaded && !s.paid && !c.orders[key] {
			c.awaited[key] = it.line
		}
	}
	if s.earned {
		c.totals.AlreadyEarned++
	}
	if s.loaded || s.earned {
		return nil
	}
	key := digestOf(string(it.Account))
	if c.issued[key] += lot.Amount; s.issued+c.issued[key] > points.MaxIssued {
		return invalid(c.Path, it.line, "the account's lots add up to more than %d points: check the amounts", points.MaxIssued)
	}
	return nil
}

func (c *check) finish() error {
	first := 0
	for _, line := range c.awaited {
		if first == 0 || line < first {
			first = line
		}
	}
	if first != 0 {
		return invalid(c.Path, first, "this lot's order is not an order of that account, here or in the database: add a row for the order, or leave order_id empty")
	}
	return nil
}
