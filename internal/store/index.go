package store

import (
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

// Owners is the one or two IDs whose items count. Two count while a merge is moving them.
type Owners [2]id.Account

// Has reports whether the ID is one of the owners.
func (o Owners) Has(owner id.Account) bool { return owner == o[0] || owner == o[1] }

// A Filter narrows a scan. Each index says which fields it heeds.
type Filter struct {
	Owners Owners
	Wallet points.Wallet
	Tick   tick.Time
}

// An index is what stands behind an Index.
type index[K comparable, R any] struct {
	table *table[K, R]
	// name is the SQL index, or empty for the primary key.
	name string
	// order must be unique within an origin, and never change for a row.
	order  []string
	origin string
	// where selects the rows, given the owners as $2 and $3, the wallet as $4 and the tick as $5.
	// holds must agree with it: it judges the rows that the transaction has changed.
	where string
	holds func(Filter, *R) bool

	byOrder, byOrderAndOrigin columns[R]
	query                     byDialect
	kinds                     []kind
}

func newIndex[K comparable, R any](x index[K, R]) *Index[K, R] {
	if x.origin == "" {
		x.origin = "origin"
	}
	if x.where == "" {
		x.where, x.holds = "true", func(Filter, *R) bool { return true }
	}
	x.byOrder = x.table.named(x.order...)
	x.byOrderAndOrigin = append(x.table.named(x.order...), x.table.named(x.origin)...)
	x.kinds = append([]kind{textKind, textKind, textKind, textKind, numberKind, numberKind}, x.byOrder.kinds()...)
	rest := fmt.Sprintf("WHERE %s = $1 AND %s AND (%s) >= (%s) ORDER BY %[3]s LIMIT $6",
		x.origin, x.where, commas(x.order), commas(parameters(7, len(x.order))))
	x.query = bulkQuery(x.table.columns.names(), x.table.name, x.name, rest, "", x.kinds)
	x.table.indexes = append(x.table.indexes, &x)
	return &Index[K, R]{&x}
}

func indexOf[K comparable, R any](x *Index[K, R]) *index[K, R] { return x.ordering.(*index[K, R]) }

func (x *index[K, R]) originOf(row *R) id.Account {
	return id.Account(x.byOrderAndOrigin[len(x.order)].get(row).text)
}

// A Cursor is a place in a scan, as text. The empty one is the start.
type Cursor string

type position struct {
	Text   string `json:"t,omitempty"`
	Number int64  `json:"n,omitzero"`
}

func (x *index[K, R]) Cursor(row *R) Cursor {
	var place []position
	for _, c := range x.byOrderAndOrigin.appendCells(nil, row) {
		place = append(place, position{c.text, c.number})
	}
	encoded, err := json.Marshal(place)
	must(err)
	return Cursor(encoded)
}

// rowAt returns a row that sorts where the cursor points.
func (x *index[K, R]) rowAt(cursor Cursor) *R {
	row := new(R)
	if cursor == "" {
		return row
	}
	var place []position
	if json.Unmarshal([]byte(cursor), &place) != nil || len(place) != len(x.byOrderAndOrigin) {
		must(ErrBadCursor)
	}
	for i, c := range x.byOrderAndOrigin {
		if place[i].Text != "" && id.Check("cursor", place[i].Text) != nil {
			must(ErrBadCursor)
		}
		c.set(row, &cell{text: place[i].Text, number: place[i].Number})
	}
	return row
}

// ErrBadCursor refuses a cursor that no list gave out.
var ErrBadCursor = problem.Invalid("cursor is not from this list: send next_cursor as it was given, or none")
