package payments

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/store"
)

const releasePage = 100

// A Mapping says whose a provider's customer is.
type Mapping struct {
	AccountID id.Account `json:"account_id"`
	Released  int        `json:"released" doc:"How many waiting payments this call gave to the account."`
}

// MapCustomer gives a customer's waiting and future payments to an account. Those that have reached
// another account stay there.
func MapCustomer(ctx context.Context, l *ledger.Ledger, caller access.Caller, at payment.Provider, customer string, to id.Account) (Mapping, error) {
	if err := cmp.Or(caller.May(access.UseEvents), id.Check("the customer", customer), id.Check("account_id", to)); err != nil {
		return Mapping{}, err
	}
	key, mapping := customerID(l.Vault, at, customer), Mapping{AccountID: to}
	// Each page ends the wait of all that it finds, and nothing waits for a mapped customer anew.
	for {
		released, err := ledger.Write(ctx, l, func(tx *ledger.Tx) { tx.Customers.Want(key) }, func(tx *ledger.Tx) (int, error) {
			if _, _, err := tx.Resolve(to); err != nil {
				return 0, err
			}
			if row := cmp.Or(tx.Customers.Get(key), &payment.Customer{ID: key}); row.Account != to {
				row.Account = to
				tx.Customers.Put(row)
				tx.Record(caller.Did("payment.map_customer", string(to), string(at)))
			}
			waiting := tx.PaymentsWaitingFor(key, releasePage)
			for _, seen := range waiting {
				tx.Payments.Want(seen.Key)
				tx.Orders.Want(seen.Order)
			}
			for _, seen := range waiting {
				if _, err := settle(tx, recordOf(tx, seen.Key)); err != nil {
					return 0, err
				}
			}
			return len(waiting), nil
		})
		if mapping.Released += released; released < releasePage || err != nil {
			return mapping, err
		}
	}
}

// AssignOrder names the account of one payment, before or after it is reported.
func AssignOrder(ctx context.Context, l *ledger.Ledger, caller access.Caller, key payment.Key, to id.Account) (Acknowledgement, error) {
	if err := cmp.Or(caller.May(access.UseEvents), id.Check("the order", key.Order), id.Check("account_id", to)); err != nil {
		return Acknowledgement{}, err
	}
	return ledger.Write(ctx, l, func(tx *ledger.Tx) { tx.Payments.Want(key) }, func(tx *ledger.Tx) (Acknowledgement, error) {
		if _, _, err := tx.Resolve(to); err != nil {
			return Acknowledgement{}, err
		}
		r := recordOf(tx, key)
		if r.Reports.Account != to {
			if r.Told.Paid {
				return Acknowledgement{}, problem.New(problem.WrongState, "order %q has been addressed to another account: if its order.paid is held, reroute that event", r.Order)
			}
			r.Reports.Account = to
			tx.Record(caller.Did("payment.assign_order", string(to), string(key.Provider)+" "+string(key.Order)))
		}
		return settle(tx, r)
	})
}

// A WaitingPayment has been made by nobody that onefold knows yet.
type WaitingPayment struct {
	Provider    payment.Provider `json:"provider"`
	OrderID     id.Order         `json:"order_id"`
	Amount      orders.Money     `json:"amount"`
	Currency    string           `json:"currency"`
	HasCustomer bool             `json:"has_customer" doc:"The provider named a customer, who is not mapped."`
	Since       time.Time        `json:"since"`
}

// Waiting lists the payments that wait for an account, by order. A page leaves out those that the
// company has since sent as order.paid itself, so it may be short.
func Waiting(ctx context.Context, l *ledger.Ledger, caller access.Caller, at ledger.PageAt) (ledger.Page[WaitingPayment], error) {
	if err := caller.May(access.ReadAccounts); err != nil {
		return ledger.Page[WaitingPayment]{}, err
	}
	from, order, _ := strings.Cut(string(at.After), ":")
	if cmp.Or(id.CheckOptional("cursor", from), id.CheckOptional("cursor", order)) != nil {
		return ledger.Page[WaitingPayment]{}, store.ErrBadCursor
	}
	return ledger.Read(ctx, l, func(tx *ledger.Tx) (ledger.Page[WaitingPayment], error) {
		records := tx.WaitingPayments(payment.Key{Order: id.Order(order), Provider: payment.Provider(from)}, at.Limit+1)
		page := ledger.PageOf(records, at,
			func(r *payment.Record) store.Cursor { return store.Cursor(string(r.Provider) + ":" + string(r.Order)) },
			func(r *payment.Record) WaitingPayment {
				tx.Orders.Want(r.Order)
				return WaitingPayment{r.Provider, r.Order, r.Reports.Paid.Amount, r.Reports.Paid.Currency, r.Customer != "", r.WaitingSince.UTC()}
			})
		page.Items = slices.DeleteFunc(page.Items, func(p WaitingPayment) bool {
			order := tx.Orders.Get(p.OrderID)
			return order != nil && order.Payment != nil
		})
		return page, nil
	})
}
