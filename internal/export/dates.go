package export

import (
	"errors"
	"time"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
)

// A DateColumn reads one field as dates or times. Its methods return the zero value for a blank,
// dates.ErrUnreadable for what is no date, and a problem where day and month cannot be told apart.
type DateColumn struct {
	field    Field
	orders   dates.Order
	inferred bool
}

// DateColumn returns a reader for the field. Unless the options give the order of day and month,
// it allows the orders in which all of the first rows are dates.
func (f *File) DateColumn(field Field) DateColumn {
	if f.options.DateOrder != 0 {
		return DateColumn{field: field, orders: f.options.DateOrder}
	}
	c := DateColumn{field, dates.AnyOrder, true}
	f.sample(func(r *Row) {
		if possible := dates.Orders(r.Get(field)); possible != 0 {
			c.orders &= possible
		}
	})
	if c.orders == 0 { // The rows contradict each other, so each must be clear by itself.
		c.orders = dates.AnyOrder
	}
	return c
}

// Date reads the field as a day.
func (c DateColumn) Date(r *Row) (dates.Date, error) {
	text := r.Get(c.field)
	if contact.IsBlank(text) {
		return 0, nil
	}
	date, err := dates.Parse(text, c.orders)
	return date, c.explain(r, err)
}

// Time reads the field as an instant. One that names no offset is in zone.
func (c DateColumn) Time(r *Row, zone *time.Location) (time.Time, error) {
	text := r.Get(c.field)
	if contact.IsBlank(text) {
		return time.Time{}, nil
	}
	t, err := dates.ParseTime(text, c.orders, zone)
	return t, c.explain(r, err)
}

func (c DateColumn) explain(r *Row, err error) error {
	const remedy = "give --date-order dmy, mdy or ymd"
	switch {
	case err == nil:
		return nil
	case errors.Is(err, dates.ErrAmbiguous):
		return r.Invalid(c.field, "day and month cannot be told apart: "+remedy)
	}
	if possible := dates.Orders(r.Get(c.field)); c.inferred && possible != 0 && possible&c.orders == 0 {
		return r.Invalid(c.field, "day and month are in another order than in the first rows: "+remedy)
	}
	return err
}
