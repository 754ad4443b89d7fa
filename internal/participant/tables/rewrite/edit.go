package rewrite

import (
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

// A setting is a value for a column.
type setting struct {
	column *catalog.Column
	value  sqldb.Value
}

// sideBySide returns a FROM clause with two rows of a table, named source and target.
func (w *work) sideBySide(t *catalog.Table, source, target string) string {
	side := "(SELECT " + sqldb.Columns(t.Columns) + " FROM " + t.From + " WHERE "
	return side + source + ") source, " + side + target + ") target"
}

func sums(columns []*catalog.Column) (set []assignment) {
	for _, c := range columns {
		set = append(set, assignment{Column: c, SQL: fmt.Sprintf("COALESCE(target.%s + source.%[1]s, target.%[1]s, source.%[1]s)", c.SQL)})
	}
	return set
}

// evaluate computes assignments on the first row of a FROM clause.
func (w *work) evaluate(set []assignment, from string) (settings []setting) {
	if len(set) == 0 {
		return nil
	}
	columns := make([]*catalog.Column, len(set))
	for i, a := range set {
		columns[i] = a.Column
	}
	selected := sqldb.List(set, func(a assignment) string { return w.Read(a.Column, a.SQL) })
	for _, values := range w.Values("SELECT "+selected+" FROM "+from+" LIMIT 1", columns) {
		for i, c := range columns {
			settings = append(settings, setting{c, values[i]})
		}
	}
	return settings
}

// edit sets columns of the one row that meets the condition. It returns what changed, if anything.
func (w *work) edit(t *catalog.Table, where string, settings []setting, summed []*catalog.Column) []edited {
	if len(settings) == 0 {
		return nil
	}
	columns := make([]*catalog.Column, len(settings))
	for i, s := range settings {
		columns[i] = s.column
	}
	// A row without identity is found again by its other columns.
	key, watched := t.Identity, t.Identity
	if key == nil {
		watched = w.watched(t, columns)
		key = slices.DeleteFunc(slices.Clone(watched), func(c *catalog.Column) bool { return c.Kind != catalog.Integer && c.Kind != catalog.UUID })
	}
	rows := w.lock(query{table: t, where: where, columns: slices.Concat(columns, key), watched: watched, digested: true})
	if len(rows) == 0 {
		return nil
	}
	before := rows[0]
	var set []assignment
	for i, s := range settings {
		if s.value != before.values[i] {
			set = append(set, assignment{Column: s.column, SQL: w.Literal(s.value)})
		}
	}
	if set == nil {
		return nil
	}
	w.updateOne(t, set, "", before)

	// What the column now holds may be rounded, or spelled another way.
	e := edited{found: found{t.Name, catalog.Names(key), before.values[len(columns):], catalog.Names(watched), []sqldb.Digest{before.digest}}}
	after := w.find(e.found, "", columns)
	expect(len(after.rows) == 1)
	action := Updated
	for i, c := range columns {
		if now := after.rows[0].values[i]; now != before.values[i] {
			e.Changes = append(e.Changes, changed{c.Name, before.values[i], now, slices.Contains(summed, c)})
			if slices.Contains(summed, c) {
				action = Summed
			}
		}
	}
	if e.Changes == nil {
		return nil
	}
	w.count(t, action, 1)
	w.budget -= singleCost
	return []edited{e}
}

// updateOne changes one row, and not its twins.
func (w *work) updateOne(t *catalog.Table, set []assignment, met string, r row) {
	statement := w.update(t, set, w.only(t, met, []row{r}))
	if w.twins(t) {
		statement += " LIMIT 1"
	}
	expect(w.Exec(statement) == 1)
}
