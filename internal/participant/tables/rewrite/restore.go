package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

// refuse gives up the Attempt in progress.
func refuse() { sqldb.Fail(sqldb.ErrRefused) }

// restore inserts again those of the deleted rows that still fit, and returns how many.
func (w *work) restore(image removed) int {
	places := make([]int, len(image.Rows))
	for i := range places {
		places[i] = i
	}
	restored := halving(w, places, func(places []int) { w.insert(image, pick(image.Rows, places)) })
	w.noteRemoved(image, slices.DeleteFunc(slices.Clone(places), func(i int) bool { return slices.Contains(restored, i) }))
	w.budget -= len(places)
	return len(restored)
}

func (w *work) insert(image removed, rows [][]sqldb.Value) {
	t, lists := w.named(image.Table, image.Columns)
	if t == nil {
		refuse()
	}
	columns := lists[0]
	tuples := sqldb.List(rows, func(values []sqldb.Value) string { return "(" + sqldb.List(values, w.Literal) + ")" })
	w.Exec("INSERT" + w.Strictly() + " INTO " + t.SQL + " (" + sqldb.Columns(columns) + ")" + w.Verbatim() + " VALUES " + tuples)
	valuesOf := func(wanted []*catalog.Column) (tuples [][]sqldb.Value) {
		var places []int
		for _, c := range wanted {
			if places = append(places, slices.Index(columns, c)); !slices.Contains(columns, c) {
				return nil
			}
		}
		for _, values := range rows {
			tuples = append(tuples, pick(values, places))
		}
		return tuples
	}
	// SQLite may defer a foreign key to the commit, which would then fail for ever.
	for _, fk := range t.Parents {
		held := slices.DeleteFunc(valuesOf(fk.Columns), func(tuple []sqldb.Value) bool { return slices.Contains(tuple, sqldb.Null) })
		if len(held) > 0 && w.Any(t.From+" onefold_own WHERE "+w.oneOf(fk.Columns, held)+" AND NOT "+w.parentExists(fk, nil)) {
			refuse()
		}
	}
	if keys := valuesOf(t.Identity); t.Identity != nil && keys != nil {
		w.overruleTriggers(t, columns, keys, rows)
	}
}

// overruleTriggers puts back the values that an INSERT trigger replaced, such as a creation time.
func (w *work) overruleTriggers(t *catalog.Table, columns []*catalog.Column, keys, rows [][]sqldb.Value) {
	wanted := map[string][]sqldb.Value{}
	for i, key := range keys {
		wanted[joined(key)] = rows[i]
	}
	inserted := w.lock(query{table: t, where: w.oneOf(t.Identity, keys), columns: columns})
	if len(inserted) != len(rows) {
		refuse()
	}
	for _, r := range inserted {
		var set []assignment
		for i, v := range wanted[r.id()] {
			if v != r.values[i] {
				set = append(set, assignment{Column: columns[i], SQL: w.Literal(v)})
			}
		}
		if set != nil {
			w.Allowed(func() { w.updateOne(t, set, "", r) })
		}
	}
}

// unfold takes back edits and restores the row that they came from, all or nothing, so that value is
// neither made nor lost. It returns how many rows it put back.
func (w *work) unfold(e entry) int {
	rows := len(e.Edited)
	if w.Allowed(func() {
		for _, edit := range slices.Backward(e.Edited) {
			w.unedit(edit)
		}
		if e.Removed != nil {
			if !w.addToSuccessor(e) {
				w.insert(*e.Removed, e.Removed.Rows)
			}
			rows += len(e.Removed.Rows)
		}
	}) {
		return rows
	}
	if e.Removed != nil {
		w.noteRemoved(*e.Removed, []int{0})
	} else {
		w.noteRest(e.Edited[0].found, nil)
	}
	return 0
}

// addToSuccessor gives what a deleted row had added to a sum to the row that its holder has had in its
// place since, such as one that a sweep took and undo has put back. It reports whether there is one.
func (w *work) addToSuccessor(e entry) bool {
	t, lists := w.named(e.Removed.Table, e.Removed.Columns)
	if t == nil || len(e.Removed.Rows) != 1 || w.plan.Of(t).OnConflict == policy.KeepSource {
		return false
	}
	image := map[*catalog.Column]sqldb.Value{}
	for i, c := range lists[0] {
		image[c] = e.Removed.Rows[0][i]
	}
	var set []assignment
	for _, change := range e.Edited[0].Changes {
		if c := t.Column(change.Column); change.Sum {
			set = append(set, assignment{Column: c, SQL: fmt.Sprintf("COALESCE(%s, 0) + (%s)", c.SQL, w.Literal(image[c]))})
		}
	}
	// A key that does not say whose the row is, such as a serial number, may be a stranger's by now.
	for _, key := range w.plan.Colliding()[t] {
		var same []string
		for _, c := range key.Columns() {
			if v, known := image[c]; known && v != sqldb.Null {
				same = append(same, w.is(c, v))
			}
		}
		if set == nil || len(same) != len(key.Terms) {
			continue
		}
		if rows := w.lock(query{table: t, where: and(same...)}); len(rows) == 1 {
			w.updateOne(t, set, "", rows[0])
			return true
		}
	}
	return false
}

func (w *work) unedit(e edited) {
	var names []string
	for _, c := range e.Changes {
		names = append(names, c.Column)
	}
	t, lists := w.named(e.Table, names)
	if t == nil {
		refuse()
	}
	now := w.find(e.found, "", lists[0]).rows
	if len(now) == 0 {
		refuse()
	}
	var set []assignment
	for i, c := range e.Changes {
		column, value := lists[0][i], w.Literal(c.Before)
		if clock := column.OnUpdate || column.Stamped && column.Kind == catalog.Time; now[0].values[i] != c.After && !clock {
			if !c.Sum || now[0].values[i] == sqldb.Null {
				refuse()
			}
			value = w.subtraction(t, column, c, now[0])
		}
		set = append(set, assignment{Column: column, SQL: value})
	}
	w.updateOne(t, set, "", now[0])
}

// subtraction takes a summed amount out of a column that has changed since. If the amount has been
// spent, so that the result would be a new debt, it refuses.
func (w *work) subtraction(t *catalog.Table, column *catalog.Column, c changed, r row) string {
	zero := sqldb.Number("0")
	if c.Before == sqldb.Null {
		c.Before = zero
	}
	result := fmt.Sprintf("%s + (%s) - (%s)", column.SQL, w.Literal(c.Before), w.Literal(c.After))
	if !strings.HasPrefix(c.Before.String(), "-") &&
		w.Any(fmt.Sprintf("%s WHERE %s AND %s < %s AND %[3]s < %[5]s", t.From, w.only(t, "", []row{r}), result, w.Literal(zero), column.SQL)) {
		refuse()
	}
	return result
}
