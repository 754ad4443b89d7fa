package link

import (
	"cmp"
	"slices"

	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/wire"
)

// An OrderHash stands for a legacy order as a Legacy does for an account.
type OrderHash string

// An Order is a legacy order, or one line of an export of them. Zero values are unknown.
type Order struct {
	ID string
	// Account is the legacy ID that the export names. A guest's order has none.
	Account match.ID
	// OrderedAt is in Unix seconds.
	OrderedAt int64
	Currency  string
	Details
	Items []Item
}

// An Item is a line of an order. Its details are those in which it differs from the order.
type Item struct {
	Name string
	Details
}

// Details is what both an order and each of its lines may say.
type Details struct {
	Status string
	// Total is in the currency's smallest unit, and counts only if Priced.
	Total   int64
	Priced  bool
	Columns []Column
}

// A Column is one of the export's other columns.
type Column struct{ Name, Value string }

// Fold makes one order of its lines. The first to give a value gives the order's. It reports false
// if they name different accounts.
func Fold(lines []Order) (order Order, ok bool) {
	if len(lines) == 1 {
		return lines[0], true
	}
	for _, line := range slices.Backward(lines) {
		if line.Account != "" && order.Account != "" && line.Account != order.Account {
			return order, false
		}
		order.Account = cmp.Or(line.Account, order.Account)
		order.take(&line)
	}
	for _, line := range lines {
		item := Item{Details: line.without(order.Details)}
		if len(line.Items) > 0 {
			item.Name = line.Items[0].Name
		}
		if item.Name != "" || item.Status != "" || item.Priced || len(item.Columns) > 0 {
			order.Items = append(order.Items, item)
		}
	}
	return order, true
}

// Update returns the order after a newer export of it. What that leaves out stays, lines included.
func (o Order) Update(newer *Order) Order {
	o.Columns, o.Account = slices.Clone(o.Columns), newer.Account
	o.take(newer)
	named := map[string]int{}
	for _, item := range newer.Items {
		named[item.Name]++
	}
	o.Items = slices.Concat(newer.Items, slices.DeleteFunc(slices.Clone(o.Items), func(item Item) bool {
		named[item.Name]--
		return named[item.Name] >= 0
	}))
	return o
}

func (o *Order) take(from *Order) {
	o.ID, o.OrderedAt = from.ID, cmp.Or(from.OrderedAt, o.OrderedAt)
	o.Currency, o.Status = cmp.Or(from.Currency, o.Currency), cmp.Or(from.Status, o.Status)
	if from.Priced {
		o.Total, o.Priced = from.Total, true
	}
	for _, column := range from.Columns {
		if at := slices.IndexFunc(o.Columns, func(c Column) bool { return c.Name == column.Name }); at >= 0 {
			o.Columns[at] = column
		} else {
			o.Columns = append(o.Columns, column)
		}
	}
}

func (d Details) without(shared Details) Details {
	if d.Status == shared.Status {
		d.Status = ""
	}
	if d.Total == shared.Total {
		d.Total, d.Priced = 0, false
	}
	d.Columns = slices.DeleteFunc(slices.Clone(d.Columns), func(c Column) bool { return slices.Contains(shared.Columns, c) })
	return d
}

// Anonymous returns what a company's books need of the order. The export's other columns could hold
// anything, so they go.
func (o Order) Anonymous() Order {
	o.Account, o.Columns, o.Items = "", nil, slices.Clone(o.Items)
	for i := range o.Items {
		o.Items[i].Columns = nil
	}
	return o
}

// Encode appends the order to w.
func (o *Order) Encode(w wire.Writer) wire.Writer {
	w = o.encode(w.Text(o.ID).Text(string(o.Account)).Number(o.OrderedAt).Text(o.Currency)).Number(int64(len(o.Items)))
	for _, item := range o.Items {
		w = item.encode(w.Text(item.Name))
	}
	return w
}

func (d *Details) encode(w wire.Writer) wire.Writer {
	w = w.Text(d.Status).Number(d.Total).Flag(d.Priced).Number(int64(len(d.Columns)))
	for _, column := range d.Columns {
		w = w.Text(column.Name).Text(column.Value)
	}
	return w
}

// DecodeOrder reverses Encode.
func DecodeOrder(in wire.Reader) Order {
	o := Order{ID: in.Text(), Account: match.ID(in.Text()), OrderedAt: in.Number(), Currency: in.Text(), Details: decodeDetails(&in)}
	for range in.Count() {
		o.Items = append(o.Items, Item{in.Text(), decodeDetails(&in)})
	}
	return o
}

func decodeDetails(in *wire.Reader) Details {
	d := Details{Status: in.Text(), Total: in.Number(), Priced: in.Flag()}
	for range in.Count() {
		d.Columns = append(d.Columns, Column{in.Text(), in.Text()})
	}
	return d
}
