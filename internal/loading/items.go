package loading

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/restrictions"
	"github.com/onefold/onefold/internal/vault"
)

// A Type is what a row holds.
type Type string

// Types lists the types of row.
var Types = []Type{"account", "order", "lot", "debt", "entitlement", "coupon", "sanction", "login"}

const namePurpose vault.Purpose = "loaded item"

// An item is a row as an event. Its ID comes from what identifies the item, not from where the row
// stands, so that no file, however it was sorted or cut, can bring it in twice.
type item struct {
	*event.Event
	of   Type
	line int
}

func (r *row) item(keys *vault.Vault) (item, error) {
	it := item{Event: &event.Event{Account: id.Account(r.id(accountField))}, of: Type(r.word(typeField)), line: r.Line}
	account := string(it.Account)
	var name []string
	switch it.of {
	case "account":
	case "order":
		order := r.order()
		it.Type, it.Data, name = event.OpeningOrder, order, []string{string(order.Order)}
	case "lot":
		lot, lotID := r.lot(), r.optionalID(idField)
		it.Type, it.Data, name = event.OpeningLot, lot, []string{account, string(lot.Wallet), lotID}
		if lot.Order != "" {
			name = []string{string(lot.Order)} // an order earns one lot
		}
	case "debt":
		amount, _ := r.number(amountField)
		wallet := r.wallet()
		it.Type, it.Data, name = event.OpeningDebt, &event.PastDebt{Amount: points.Amount(amount), Wallet: wallet}, []string{account, string(wallet)}
	case "entitlement":
		order, product := r.id(orderField), r.id(productField)
		it.Type, it.Data, name = event.EntitlementGranted, &event.EntitlementGrant{Order: id.Order(order), Product: orders.Product(product)}, []string{account, order, product}
	case "coupon":
		it.Type, it.Data = r.coupon()
		name = []string{account, r.text(codeField), string(it.Type)}
	case "sanction":
		sanction := &event.Imposition{Name: restrictions.Name(r.id(idField)), Kind: restrictions.Kind(r.id(kindField)), Until: r.time(untilField), Reason: r.text(reasonField)}
		if strings.EqualFold(string(sanction.Kind), string(restrictions.Ban)) {
			sanction.Kind = restrictions.Ban
		}
		it.Type, it.Data, name = event.SanctionImposed, sanction, []string{account, string(sanction.Name)}
	case "login":
		provider, subject := r.id(providerField), r.id(subjectField)
		it.Type, it.Data = event.OpeningLogin, &event.Credential{Provider: logins.Provider(provider), Subject: logins.Subject(subject)}
		name = []string{keys.Fingerprint(namePurpose, provider, subject)}
	default:
		return it, r.Invalid(typeField, "this is not a type of row: write one of %v", Types)
	}
	if r.refuseUnread(it.of); r.err != nil || it.Data == nil {
		return it, r.err
	}
	it.ID = eventID(keys, it.of, name...)
	if err := it.Normalize(); err != nil {
		return it, invalid(r.path, r.Line, "%s", strings.ReplaceAll(err.Error(), "data.", ""))
	}
	return it, nil
}

func eventID(keys *vault.Vault, of Type, name ...string) id.Event {
	text := "load/" + string(of)
	for _, part := range name {
		text += "/" + url.PathEscape(part)
	}
	if len(text) > id.MaxBytes {
		text = "load/" + string(of) + ":" + keys.Fingerprint(namePurpose, name...)
	}
	return id.Event(text)
}

func (r *row) wallet() points.Wallet {
	return cmp.Or(points.Wallet(r.text(walletField)), points.DefaultWallet)
}

func (r *row) lot() *event.PastLot {
	amount, _ := r.number(amountField)
	remaining, given := r.number(remainingField)
	if !given {
		remaining = amount
	}
	lot := &event.PastLot{
		Amount: points.Amount(amount), Remaining: points.Amount(remaining), ExpiresAt: r.time(expiresAtField),
		Order: id.Order(r.optionalID(orderField)), Wallet: r.wallet(),
	}
	if lot.Order == "" && r.Get(idField) == "" {
		r.fail(r.Invalid(idField, "a lot needs an id or an order_id, so that it is never loaded twice: give one"))
	}
	return lot
}

func (r *row) order() *event.PastOrder {
	order := &event.PastOrder{
		Order: id.Order(r.id(orderField)), Amount: r.money(amountField), Currency: r.id(currencyField),
		Refunded: r.money(refundedField), RefundedAt: r.time(refundedAtField),
	}
	if order.Refunded != nil && *order.Refunded == 0 {
		order.Refunded = nil
	}
	switch orders.Status(r.word(statusField)) {
	case "", orders.Paid:
	case orders.PartiallyRefunded:
		if order.Refunded == nil {
			r.fail(r.Invalid(refundedField, "the order is partially refunded: give the amount"))
		}
	case orders.Refunded:
		order.Refunded = cmp.Or(order.Refunded, order.Amount)
	case orders.Cancelled, "canceled":
		order.Cancelled = true
	case orders.Disputed:
		order.Dispute, order.Outcome = orders.DisputeID(r.id(disputeField)), orders.Opened
	case orders.ChargedBack:
		order.Dispute, order.Outcome = orders.DisputeID(cmp.Or(r.optionalID(disputeField), "loaded")), orders.Lost
	default:
		r.fail(r.Invalid(statusField, "this is not an order's status: write paid, partially_refunded, refunded, cancelled, disputed or charged_back"))
	}
	return order
}

func (r *row) coupon() (event.Type, event.Data) {
	code, expiresAt := restrictions.Code(r.id(codeField)), r.time(expiresAtField)
	switch restrictions.CouponStatus(r.word(statusField)) {
	case restrictions.Used:
		return event.OpeningCouponUse, &event.PastCouponUse{Code: code}
	case "", restrictions.Available, "unused":
	case restrictions.Expired:
		if expiresAt == nil {
			r.fail(r.Invalid(expiresAtField, "the coupon is expired: say when"))
		}
	default:
		r.fail(r.Invalid(statusField, "this is not a coupon's status: write available, used or expired"))
	}
	return event.CouponGranted, &event.CouponGrant{Code: code, ExpiresAt: expiresAt}
}
