package ledger

import (
	"context"
	"errors"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/restrictions"
	"github.com/onefold/onefold/internal/store"
)

// A holder is a merged account in a snapshot.
type holder struct {
	*Tx
	representative *account.Account
	members        []id.Account
}

func readAccount[T any](ctx context.Context, l *Ledger, caller access.Caller, member id.Account, read func(holder) (T, error)) (none T, err error) {
	if err := caller.May(access.ReadAccounts); err != nil {
		return none, err
	}
	return Read(ctx, l, func(tx *Tx) (T, error) {
		_, representative, err := tx.Resolve(member)
		if err != nil {
			return none, err
		}
		return read(holder{tx, representative, representative.Members()})
	})
}

// owners has both sides of a merge that is moving their items.
func (h holder) owners() store.Owners {
	if !h.representative.Moving {
		return Only(h.representative.ID)
	}
	return store.Owners{h.representative.ID, h.Merges.Get(h.representative.Running).Source}
}

// An Order is an order's present state.
type Order struct {
	OrderID  id.Order      `json:"order_id"`
	Origin   id.Account    `json:"origin"`
	Amount   orders.Money  `json:"amount"`
	Currency string        `json:"currency,omitempty"`
	Refunded orders.Money  `json:"refunded"`
	Status   orders.Status `json:"status" enum:"charged_back,cancelled,refunded,disputed,pending,partially_refunded,paid"`
}

// Orders lists the merged account's orders, by ID.
func (l *Ledger) Orders(ctx context.Context, caller access.Caller, member id.Account, at PageAt) (Page[Order], error) {
	return readAccount(ctx, l, caller, member, func(h holder) (Page[Order], error) {
		rows := take(h.Orders.Scan(store.AllOrders.Of(h.members, store.Filter{}).From(at.After)), at)
		return PageOf(rows, at, store.AllOrders.Cursor, func(o *orders.Order) Order {
			shown := Order{OrderID: o.ID, Origin: o.Origin, Refunded: o.Refunded(), Status: o.Status()}
			if o.Payment != nil {
				shown.Amount, shown.Currency = o.Payment.Amount, o.Payment.Currency
			}
			return shown
		}), nil
	})
}

// An Entitlement is a right to a product.
type Entitlement struct {
	OrderID id.Order                 `json:"order_id"`
	Product orders.Product           `json:"product"`
	Status  orders.EntitlementStatus `json:"status" enum:"active,suspended,revoked"`
}

// Entitlements lists the merged account's entitlements, one for each order and product.
func (l *Ledger) Entitlements(ctx context.Context, caller access.Caller, member id.Account, at PageAt) (Page[Entitlement], error) {
	return readAccount(ctx, l, caller, member, func(h holder) (Page[Entitlement], error) {
		rows := h.Entitlements.Scan(store.OwnedEntitlements.Of(h.members, store.Filter{Owners: h.owners()}).From(at.After))
		bare := func(e *orders.Entitlement) Entitlement { return Entitlement{OrderID: e.Order, Product: e.Product} }
		page := pageFrom(fold(rows, bare, func(same []*orders.Entitlement) (Entitlement, bool) {
			h.Orders.Want(same[0].Order)
			return bare(same[0]), true
		}), at, store.OwnedEntitlements.Cursor)
		for i, e := range page.Items {
			page.Items[i].Status = orders.Entitles(h.Orders.Get(e.OrderID))
		}
		return page, nil
	})
}

// A Coupon is a one-time code.
type Coupon struct {
	Code      restrictions.Code         `json:"code"`
	Status    restrictions.CouponStatus `json:"status" enum:"available,used,expired"`
	ExpiresAt time.Time                 `json:"expires_at,omitzero"`
}

// Coupons lists the merged account's coupons, one for each code.
func (l *Ledger) Coupons(ctx context.Context, caller access.Caller, member id.Account, at PageAt) (Page[Coupon], error) {
	return readAccount(ctx, l, caller, member, func(h holder) (Page[Coupon], error) {
		rows := h.Coupons.Scan(store.AllCoupons.Of(h.members, store.Filter{}).From(at.After))
		code := func(c *restrictions.Coupon) restrictions.Code { return c.Code }
		return pageFrom(fold(rows, code, func(same []*restrictions.Coupon) (Coupon, bool) {
			status, expiresAt := restrictions.FoldCoupons(same, h.owners().Has, h.TimeOf(h.representative))
			return Coupon{same[0].Code, status, expiresAt.UTC()}, status != ""
		}), at, store.AllCoupons.Cursor), nil
	})
}

// A Sanction is a restriction that the company imposed.
type Sanction struct {
	SanctionID restrictions.Name `json:"sanction_id"`
	Kind       restrictions.Kind `json:"kind"`
	Active     bool              `json:"active"`
	Until      time.Time         `json:"until,omitzero"`
}

// SanctionOf shows a standing.
func SanctionOf(s restrictions.Standing) Sanction {
	return Sanction{s.Name, s.Kind, s.Active, s.Until.UTC()}
}

// Sanctions lists the merged account's sanctions, in force or not.
func (l *Ledger) Sanctions(ctx context.Context, caller access.Caller, member id.Account, at PageAt) (Page[Sanction], error) {
	return readAccount(ctx, l, caller, member, func(h holder) (Page[Sanction], error) {
		return mapItems(pageFrom(h.Standings(h.representative, at.After), at, store.AllSanctions.Cursor), SanctionOf), nil
	})
}

// Logins lists the merged account's logins, on record.
func (l *Ledger) Logins(ctx context.Context, caller access.Caller, member id.Account, at PageAt) (Page[Login], error) {
	page, err := readAccount(ctx, l, caller, member, func(h holder) (_ Page[Login], failures error) {
		rows := take(h.Logins.Scan(store.OwnedLogins.Of(h.members, store.Filter{Owners: h.owners()}).From(at.After)), at)
		page := PageOf(rows, at, store.OwnedLogins.Cursor, func(row *logins.Login) Login {
			login, err := h.Reveal(row)
			failures = errors.Join(failures, err)
			return login
		})
		return page, failures
	})
	return Disclose(ctx, l, caller.Did("account.read_logins", string(member), ""), page, err)
}
