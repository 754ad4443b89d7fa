package export

import (
	"context"
	"errors"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/currency"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/payment"
)

// The fields of an export of orders.
const (
	OrderID Field = iota
	OrderAccountID
	OrderedAt
	OrderStatus
	OrderTotal
	OrderCurrency
	OrderItem
)

var orderSchema = Schema{
	OrderID:        {"order_id", strings.Fields("order_number order_no id 주문번호"), true},
	OrderAccountID: optional("account_id customer_id user_id member_id 주문자ID 주문자아이디 회원아이디 아이디 회원번호"),
	OrderedAt:      optional("ordered_at order_date created_at date 주문일시 주문일자 주문일"),
	OrderStatus:    optional("status order_status 주문상태"),
	OrderTotal:     optional("total order_total total_price amount 총주문금액 주문금액 결제금액"),
	OrderCurrency:  optional("currency order_currency 통화"),
	OrderItem:      optional("item lineitem_name product_name product 상품명 주문상품명"),
}

// MinorUnits is money in its currency's smallest unit.
type MinorUnits int64

// An Order is a row of an export of orders. An order with several items has a row for each.
type Order struct {
	ID        string
	Account   match.ID  // empty for a guest
	OrderedAt time.Time // zero if blank
	Status    string
	Total     MinorUnits
	Currency  string
	Item      string
	Row       *Row
}

// Orders is an open export of orders.
type Orders struct {
	*File
	orderedAt DateColumn
	zone      *time.Location
}

// OpenOrders opens an export of orders. Times that name no offset are in zone.
func OpenOrders(path string, options Options, zone *time.Location) (*Orders, error) {
	file, err := Open(path, orderSchema, options)
	if err != nil {
		return nil, err
	}
	return &Orders{file, file.DateColumn(OrderedAt), zone}, nil
}

// RequireAccounts refuses a file with no column of accounts. Call it once the file is read.
func (f *Orders) RequireAccounts() error {
	if f.Has(OrderAccountID) {
		return nil
	}
	return invalidAt(f.path, 1, "%s", missingColumn(orderSchema[OrderAccountID]))
}

// ReadOrders is Read for orders. An Order's Row is valid during its turn of the loop.
func ReadOrders[T any](ctx context.Context, f *Orders, work func(iter.Seq[*Order]) (T, error), collect func(T) error) error {
	return readAs(ctx, f.File, f.parse, work, collect)
}

func (f *Orders) parse(r *Row, o *Order) (err error) {
	*o = Order{Row: r, Status: r.Raw(OrderStatus), Item: r.Raw(OrderItem), Currency: strings.ToUpper(r.Get(OrderCurrency))}
	if o.ID, err = r.ID(OrderID); err != nil {
		return err
	}
	if !contact.IsBlank(r.Get(OrderAccountID)) {
		account, err := r.ID(OrderAccountID)
		if o.Account = match.ID(account); err != nil {
			return err
		}
	}
	if o.OrderedAt, err = f.orderedAt.Time(r, f.zone); errors.Is(err, dates.ErrUnreadable) {
		return r.Invalid(OrderedAt, "this is not a date: write it like 2024-01-31 09:30:00, or leave it empty")
	} else if err != nil {
		return err
	}
	var ok bool
	if o.Total, ok = parseMoney(r.Get(OrderTotal), o.Currency); !ok {
		return r.Invalid(OrderTotal, "this is not an amount in the row's currency: write it like 1234.50, with no more decimals than the currency has")
	}
	return nil
}

// A comma only ever parts thousands here, so 12,50 is refused and not read as 1250.
var moneyPattern = regexp.MustCompile(`^(-?)[₩$€£¥]? ?(\d+|\d{1,3}(?:,\d{3})+)(?:\.(\d+))? ?원?$`)

// parseMoney reads whole units of a currency, as shops export them: 12.5 dollars is 1250.
func parseMoney(text, code string) (MinorUnits, bool) {
	if contact.IsBlank(text) {
		return 0, true
	}
	decimals := 0
	if _, err := currency.ParseISO(code); err == nil {
		decimals = payment.Decimals(code)
	}
	whole, fraction := text, ""
	if strings.Trim(text, "0123456789") != "" {
		m := moneyPattern.FindStringSubmatch(text)
		if m == nil || len(m[3]) == 3 && decimals != 3 { // 245.000 may be thousands
			return 0, false
		}
		whole, fraction = m[1]+strings.ReplaceAll(m[2], ",", ""), strings.TrimRight(m[3], "0")
	}
	if len(fraction) > decimals {
		return 0, false
	}
	amount, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", decimals-len(fraction)), 10, 64)
	return MinorUnits(amount), err == nil
}
