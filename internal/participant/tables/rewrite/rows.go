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

// only returns the condition that picks those rows. Where their key has no index, it helps to know a
// condition that they meet.
func (w *work) only(t *catalog.Table, met string, rows []row) string {
	keys := make([][]sqldb.Value, len(rows))
	for i, r := range rows {
		keys[i] = r.key
	}
	if !w.twins(t) {
		met = ""
	}
	return and(met, w.oneOf(w.keyOf(t), keys))
}

// oneOf returns the condition that the columns hold one of the tuples, of which there must be some.
func (w *work) oneOf(columns []*catalog.Column, tuples [][]sqldb.Value) string {
	var conditions []string
	var varying []int
	for i, c := range columns {
		if slices.ContainsFunc(tuples, func(tuple []sqldb.Value) bool { return tuple[i] != tuples[0][i] }) {
			varying = append(varying, i)
		} else {
			conditions = append(conditions, w.is(c, tuples[0][i]))
		}
	}
	if len(varying) == 0 {
		return and(conditions...)
	}
	var choices []string
	literals := make([][]string, 0, len(tuples))
	for _, tuple := range tuples {
		if slices.ContainsFunc(varying, func(i int) bool { return tuple[i] == sqldb.Null }) { // which IN never finds
			choices = append(choices, w.oneOf(columns, [][]sqldb.Value{tuple}))
			continue
		}
		written := make([]string, len(varying))
		for place, i := range varying {
			written[place] = w.Literal(tuple[i])
		}
		literals = append(literals, written)
	}
	if len(literals) > 0 && len(varying) == 1 {
		choices = append(choices, columns[varying[0]].SQL+" IN ("+sqldb.List(literals, func(l []string) string { return l[0] })+")")
	} else if len(literals) > 0 {
		choices = append(choices, w.In(pick(columns, varying), literals))
	}
	return and(append(conditions, or(choices...))...)
}

func (w *work) is(c *catalog.Column, v sqldb.Value) string {
	if v == sqldb.Null {
		return c.SQL + " IS NULL"
	}
	return c.SQL + " = " + w.Literal(v)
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

// and joins the conditions that are not empty.
func and(conditions ...string) string {
	conditions = slices.DeleteFunc(slices.Clone(conditions), func(c string) bool { return c == "" })
	if len(conditions) == 0 {
		return "1 = 1"
	}
	return strings.Join(conditions, " AND ")
}

func or(conditions ...string) string {
	if len(conditions) == 0 {
		return "1 = 0"
	}
	return "(" + strings.Join(conditions, " OR ") + ")"
}

// not is true of a condition that is NULL, too.
func not(condition string) string { return "(" + condition + ") IS NOT TRUE" }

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
