package rewrite

import (
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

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
