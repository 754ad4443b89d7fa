package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

// A row is a locked row. If its table has no identity, its key holds only until it changes.
type row struct {
	key []sqldb.Value
	// values are those of the columns that were asked for.
	values []sqldb.Value
	digest sqldb.Digest
}

func (r row) id() string { return joined(r.key) }

func joined(values []sqldb.Value) string {
	var text strings.Builder
	for _, v := range values {
		text.WriteString(string(v))
		text.WriteByte(0)
	}
	return text.String()
}

// A query asks for rows of one table.
type query struct {
	table *catalog.Table
	where string
	// limit is 0 for none.
	limit   int
	columns []*catalog.Column
	// watched are the columns to digest, if digested is set.
	watched  []*catalog.Column
	digested bool
	// unnamed leaves out the rows' keys.
	unnamed bool
}

func (w *work) keyOf(t *catalog.Table) []*catalog.Column {
	if t.Identity != nil {
		return t.Identity
	}
	locator, _ := w.Locator(t)
	return locator
}

// twins reports whether a key may name several rows of the table, all alike.
func (w *work) twins(t *catalog.Table) bool {
	if t.Identity != nil {
		return false
	}
	_, twins := w.Locator(t)
	return twins
}

// visit locks the rows of a query and visits them, until that returns false.
func (w *work) visit(q query, visit func(row) bool) {
	key := w.keyOf(q.table)
	if q.unnamed {
		key = nil
	}
	columns := slices.Concat(key, q.columns)
	selected, limit := w.read(columns), ""
	if q.digested {
		selected = strings.TrimPrefix(selected+", "+w.Digest(q.watched), ", ")
	}
	if q.limit > 0 {
		limit = fmt.Sprint(" LIMIT ", q.limit)
	}
	w.Scan("SELECT "+selected+" FROM "+q.table.From+" WHERE "+q.where+limit+w.ForUpdate(), columns, func(values []sqldb.Value, digest sqldb.Digest) bool {
		return visit(row{values[:len(key):len(key)], values[len(key):], digest})
	})
}

// lock returns the rows of a query. It never parts twins, since no statement could.
func (w *work) lock(q query) (rows []row) {
	w.visit(q, func(r row) bool {
		rows = append(rows, r)
		return true
	})
	if q.limit > 0 && len(rows) == q.limit && !q.unnamed && w.twins(q.table) {
		q.where, q.limit = w.only(q.table, q.where, rows), 0
		return w.lock(q)
	}
	return rows
}

func (w *work) read(columns []*catalog.Column) string {
	return sqldb.List(columns, func(c *catalog.Column) string { return w.Read(c, c.SQL) })
}

// update returns a statement that makes the assignments, and leaves ON UPDATE timestamps as they are.
func (w *work) update(t *catalog.Table, set []assignment, where string) string {
	for _, c := range t.Columns {
		if c.OnUpdate && !slices.ContainsFunc(set, func(a assignment) bool { return a.Column == c }) {
			set = append(slices.Clip(set), assignment{Column: c, SQL: c.SQL})
		}
	}
	return "UPDATE" + w.Strictly() + " " + t.From + " SET " + sqldb.List(set, func(a assignment) string { return a.Column.SQL + " = " + a.SQL }) + " WHERE " + where
}

func pick[T any](items []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}

func without(columns []*catalog.Column, unwanted ...*catalog.Column) []*catalog.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *catalog.Column) bool { return slices.Contains(unwanted, c) })
}
