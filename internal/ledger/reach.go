package ledger

import (
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/restrictions"
)

// reach returns every ID whose items the event can change, and so locks their accounts.
func (tx *Tx) reach(e *event.Event) []id.Account {
	reached := []id.Account{e.Account}
	if lift, ok := e.Data.(*event.Lift); ok {
		return append(reached, tx.bound(e.Account, lift.Name)...)
	}
	about := event.OrderOf(e.Data)
	if about == "" {
		return reached
	}
	order := tx.Orders.Get(about)
	if order == nil {
		return reached
	}
	if order.Origin != "" {
		reached = append(reached, order.Origin)
	}
	if !e.Type.IsDecision() {
		for _, spend := range order.Spends {
			reached = append(reached, tx.Bearers(spend.Use)...)
		}
	}
	return reached
}

// FirstMoving returns the first of the IDs whose account's assets are moving, or "".
func (tx *Tx) FirstMoving(members ...id.Account) id.Account {
	for _, member := range members {
		if tx.Representative(member).Moving {
			return member
		}
	}
	return ""
}

// firstNotReady returns an ID that the new event must wait for, or "". Facts held for the accounts
// that it reaches go first, and may widen its reach.
func (tx *Tx) firstNotReady(e *event.Event) id.Account {
	for drained := true; drained; {
		reached := tx.reach(e)
		if moving := tx.FirstMoving(reached...); moving != "" {
			return moving
		}
		drained = false
		for _, member := range reached {
			if representative := tx.Representative(member); representative.Backlog {
				if tx.Drain(representative); representative.Backlog {
					return member
				}
				drained = true
			}
		}
	}
	return ""
}

// wantFor asks for the rows that the event is likely to need.
func (tx *Tx) wantFor(e *event.Event) {
	tx.Events.Want(e.ID)
	representative, _ := tx.WantRepresentative(e.Account)
	if about := event.OrderOf(e.Data); about != "" {
		if order, _ := tx.Orders.Want(about); order != nil {
			tx.wantOrder(order, e.Type == event.OrderRefunded || e.Type == event.OrderCancelled || e.Type == event.OrderDisputeLost)
		}
	}
	if representative == nil || representative.Moving {
		return
	}
	if e.Type.IsDecision() && representative.Sanctioned {
		tx.Sanctions.WantRange(sanctionsOf(representative))
	}
	switch data := e.Data.(type) {
	case *event.Grant:
		tx.wantDebts(representative, data.Wallet)
	case *event.Payment:
		tx.wantDebts(representative, data.Wallet)
		for _, product := range data.Products {
			tx.Entitlements.Want(orders.EntitlementID{Origin: e.Account, Order: data.Order, Product: product})
		}
	case *event.EntitlementGrant:
		tx.Entitlements.Want(orders.EntitlementID{Origin: e.Account, Order: data.Order, Product: data.Product})
	case *event.Spend:
		tx.Lots.WantRange(tx.liveLots(representative, data.Wallet))
	case *event.CouponGrant:
		tx.Coupons.Want(restrictions.CouponID{Origin: e.Account, Code: data.Code})
	case *event.Redemption:
		tx.wantCoupon(representative, data.Code)
	case *event.PastCouponUse:
		tx.wantCoupon(representative, data.Code)
	case *event.Imposition:
		tx.wantSanction(representative, data.Name)
	case *event.Lift:
		tx.wantSanction(representative, data.Name)
	case *event.Credential:
		tx.Logins.WantRange(LoginsOf(representative))
		tx.WantLoginHolder(tx.LoginFingerprint(*data))
	}
}

func (tx *Tx) wantDebts(representative *account.Account, wallet points.Wallet) {
	if representative.Wallets.Total(wallet).Debt > 0 {
		tx.Uses.WantRange(walletDebts(representative, wallet))
		tx.Lots.WantRange(tx.liveLots(representative, wallet))
	}
}

func (tx *Tx) wantOrder(order *orders.Order, reversing bool) {
	if order.Origin != "" {
		tx.WantRepresentative(order.Origin)
	}
	if reversing && order.Lot != 0 {
		tx.Lots.Want(order.LotID())
	}
	for _, clawback := range order.Clawbacks {
		tx.Uses.Want(clawback)
	}
	for _, spend := range order.Spends {
		if use, _ := tx.Uses.Want(spend.Use); use != nil && reversing {
			for _, draw := range use.Draws {
				tx.Lots.Want(draw.Lot)
			}
		}
	}
}

func (tx *Tx) wantCoupon(representative *account.Account, code restrictions.Code) {
	for _, member := range representative.Members() {
		tx.Coupons.Want(restrictions.CouponID{Origin: member, Code: code})
	}
}

func (tx *Tx) wantSanction(representative *account.Account, name restrictions.Name) {
	for _, member := range representative.Members() {
		tx.Sanctions.Want(restrictions.SanctionID{Origin: member, Name: name})
	}
}
