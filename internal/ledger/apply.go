package ledger

import (
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

// An application is one event on its way into a ledger that is ready for it.
type application struct {
	*Tx
	event *event.Event
	// to is the addressee's representative.
	to      *account.Account
	at      tick.Time
	posting *points.Posting
}

// apply applies or refuses the event, and records which. If the event is past a limit, it changes
// nothing and returns the problem.
func (tx *Tx) apply(e *event.Event, record *event.Record) error {
	a := application{Tx: tx, event: e, to: tx.Representative(e.Account), posting: tx.Posting(e.ID)}
	if err := a.checkLimits(); err != nil {
		return err
	}
	a.at = tx.Tick(e.Account)
	record.Status, record.Tick = event.Refused, a.at
	if record.Reason = a.run(); record.Reason == "" {
		record.Status, record.AppliedTo, record.Generation = event.Applied, a.to.ID, a.to.Generation
	}
	a.posting.Close()
	tx.Events.Put(record)
	return nil
}

// run returns why a decision is refused, or "".
func (a *application) run() problem.Code {
	if a.event.Type.IsDecision() {
		if a.to.Frozen {
			return problem.Frozen
		}
		if a.banned() {
			return problem.Sanctioned
		}
	}
	switch data := a.event.Data.(type) {
	case *event.Grant:
		a.Grant(a.posting, a.event.Account, data.Wallet, data.Amount, tick.Or(data.ExpiresAt, tick.Never))
	case *event.Spend:
		return a.spend(data)
	case *event.Payment:
		a.pay(data)
	case *event.Refund:
		a.note(data.Order, func(o *orders.Order) {
			o.NoteRefund(orders.Refund{Total: *data.Total, At: tick.Or(a.event.OccurredAt, 0)})
		})
	case *event.Cancellation:
		a.note(data.Order, func(o *orders.Order) { o.Cancelled = true })
	case *event.Dispute:
		a.note(data.Order, func(o *orders.Order) { o.NoteDispute(data.Dispute, disputeOutcomes[a.event.Type]) })
	case *event.EntitlementGrant:
		a.Entitle(orders.EntitlementID{Origin: a.event.Account, Order: data.Order, Product: data.Product}, a.at)
	case *event.CouponGrant:
		a.grantCoupon(data)
	case *event.Redemption:
		return a.redeem(data)
	case *event.Imposition:
		a.impose(data)
	case *event.Lift:
		a.lift(data)
	case *event.Credential:
		if a.to.Erasure != account.Intact {
			break
		}
		if a.event.Type != event.LoginRemoved {
			return a.addLogin(data)
		}
		a.removeLogin(data)
	case *event.PastOrder:
		a.openOrder(data)
	case *event.PastLot:
		a.openLot(data)
	case *event.PastDebt:
		a.posting.Take(points.Opening, a.event.Account, data.Wallet, data.Amount)
	case *event.PastCouponUse:
		a.useCoupon(a.coupons(data.Code))
	}
	return ""
}

var disputeOutcomes = map[event.Type]orders.Outcome{
	event.OrderDisputed: orders.Opened, event.OrderDisputeWon: orders.Won, event.OrderDisputeLost: orders.Lost,
}

// Grant adds a lot that CheckGrant has allowed.
func (tx *Tx) Grant(posting *points.Posting, origin id.Account, wallet points.Wallet, amount points.Amount, expiresAt tick.Time) *points.Lot {
	row := tx.Accounts.Get(origin)
	row.Issued += amount
	tx.Accounts.Put(row)
	return posting.Grant(origin, wallet, amount, expiresAt)
}

// CheckGrant refuses points that would take an account past a limit.
func (tx *Tx) CheckGrant(origin id.Account, wallet points.Wallet, amount points.Amount) error {
	if tx.Accounts.Get(origin).Issued+amount > points.MaxIssued {
		return problem.Invalid("the points would take all that account %q was ever granted past %d: check the amount", origin, points.MaxIssued)
	}
	if amount > 0 && !tx.Representative(origin).Wallets.Admits(wallet) {
		return problem.Invalid("account %q has %d wallets already: use one of those", origin, points.MaxWallets)
	}
	return nil
}

func (a *application) checkLimits() error {
	var order orders.Order
	if about := event.OrderOf(a.event.Data); about != "" {
		order = *a.order(about)
	}
	switch data := a.event.Data.(type) {
	case *event.Grant:
		return a.CheckGrant(a.event.Account, data.Wallet, data.Amount)
	case *event.PastLot:
		return a.checkPastLot(data, &order)
	case *event.Payment:
		if order.Payment == nil {
			return a.CheckGrant(a.event.Account, data.Wallet, data.Points)
		}
	case *event.Spend:
		if len(order.Spends) >= orders.MaxParts {
			return problem.Invalid("order %q has %d spends already: check data.order_id", order.ID, orders.MaxParts)
		}
	case *event.Dispute:
		if len(order.Disputes) >= orders.MaxParts && order.Disputes[data.Dispute] == 0 {
			return problem.Invalid("order %q has %d disputes already: check data.order_id", order.ID, orders.MaxParts)
		}
	case *event.Credential:
		if a.event.Type != event.LoginRemoved && len(a.LoginsHeld(a.to)) >= logins.MaxPerAccount {
			return problem.Invalid("account %q has %d logins already: remove one first", a.to.ID, logins.MaxPerAccount)
		}
	}
	return nil
}
