package loading

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/rules/dates"
	"github.com/onefold/onefold/internal/rules/orders"
)

const (
	typeField export.Field = iota
	accountField
	idField
	walletField
	amountField
	remainingField
	expiresAtField
	orderField
	currencyField
	refundedField
	refundedAtField
	statusField
	disputeField
	productField
	codeField
	kindField
	untilField
	reasonField
	providerField
	subjectField
)

var schema = export.Schema{
	typeField:       {Name: "type", Required: true},
	accountField:    {Name: "account_id", Required: true},
	idField:         {Name: "id", Aliases: []string{"lot_id", "sanction_id"}},
	walletField:     {Name: "wallet"},
	amountField:     {Name: "amount"},
	remainingField:  {Name: "remaining"},
	expiresAtField:  {Name: "expires_at"},
	orderField:      {Name: "order_id"},
	currencyField:   {Name: "currency"},
	refundedField:   {Name: "refunded", Aliases: []string{"refunded_total"}},
	refundedAtField: {Name: "refunded_at"},
	statusField:     {Name: "status"},
	disputeField:    {Name: "dispute_id"},
	productField:    {Name: "product"},
	codeField:       {Name: "code"},
	kindField:       {Name: "kind"},
	untilField:      {Name: "until"},
	reasonField:     {Name: "reason"},
	providerField:   {Name: "provider"},
	subjectField:    {Name: "subject"},
}

// A row reads the fields of one line. It keeps the first error, and which fields were read, so
// that a value which its type has no use for is refused instead of lost.
type row struct {
	*export.Row
	path  string
	times map[export.Field]export.DateColumn
	zone  *time.Location
	read  uint32
	err   error
}

func (r *row) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *row) text(field export.Field) string {
	r.read |= 1 << field
	return strings.Clone(r.Get(field))
}

// word reads a field whose case does not count.
func (r *row) word(field export.Field) string { return strings.ToLower(r.text(field)) }

func (r *row) id(field export.Field) string {
	_, err := r.ID(field)
	if r.Get(field) == "" {
		err = r.Invalid(field, "this row needs a value here: give one")
	}
	r.fail(err)
	return r.text(field)
}

func (r *row) optionalID(field export.Field) string {
	if r.Get(field) == "" {
		return ""
	}
	return r.id(field)
}

func (r *row) number(field export.Field) (int64, bool) {
	r.read |= 1 << field
	number, given, err := r.Whole(field)
	r.fail(err)
	return number, given
}

func (r *row) money(field export.Field) *orders.Money {
	if number, given := r.number(field); given {
		return new(orders.Money(number))
	}
	return nil
}

func (r *row) time(field export.Field) *time.Time {
	r.read |= 1 << field
	t, err := r.times[field].Time(r.Row, r.zone)
	if errors.Is(err, dates.ErrUnreadable) {
		err = r.Invalid(field, "this is not a time: write it like 2027-01-31T00:00:00+09:00, or leave it empty")
	}
	if r.fail(err); t.IsZero() {
		return nil
	}
	return &t
}

func (r *row) refuseUnread(itemType Type) {
	for field := range export.Field(len(schema)) {
		if r.read&(1<<field) == 0 && r.Get(field) != "" {
			r.fail(r.Invalid(field, "a row of type %s has no use for this column: leave it empty", itemType))
		}
	}
	for column := range r.Others() {
		r.fail(invalid(r.path, r.Line, "column %q is not known: correct its name, name it with --map, or remove it", column))
	}
}
