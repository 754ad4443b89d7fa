package rewrite

import (
	"cmp"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

const (
	largePage = 1000
	// wholeRows bounds a move that is done in one statement.
	wholeRows = 250_000
)

type assignment = plan.Assignment

// A change gives a column another value.
type change struct {
	column   *catalog.Column
	from, to sqldb.Value
}

// A move repoints rows: from the source to the target, from a parent that goes to the one that
// stays, or to nothing.
type move struct {
	table   *catalog.Table
	changes []change
	// where narrows the rows that hold the old values.
	where string
	// swap, if set, takes the one change's new value, and gives its own in return.
	swap   *catalog.Column
	action Action
	// reversed says that the rows are the target's, and those in their way the source's.
	reversed bool
}

// A batch is the rows of a move that are in hand.
type batch struct {
	move
	rows []row
	// parent is the foreign key by which the rows were reached from their parents, if they were.
	parent *catalog.ForeignKey
}

func (m move) columns() (columns []*catalog.Column) {
	for _, c := range m.changes {
		columns = append(columns, c.column)
	}
	return columns
}

func (w *work) pending(m move) string {
	conditions := []string{m.where}
	for _, c := range m.changes {
		conditions = append(conditions, w.is(c.column, c.from))
	}
	return and(conditions...)
}

func (w *work) inHand(b batch) string { return w.only(b.table, w.pending(b.move), b.rows) }

// assignments are in the order that MySQL needs, where a later one sees an earlier one's result.
func (w *work) assignments(m move) (set []assignment) {
	if m.swap != nil {
		return []assignment{{Column: m.changes[0].column, SQL: m.swap.SQL}, {Column: m.swap, SQL: w.Literal(m.changes[0].to)}}
	}
	for _, c := range m.changes {
		set = append(set, assignment{Column: c.column, SQL: w.Literal(c.to)})
	}
	return set
}

// move does as much of a move as the budget allows, and reports whether that was all.
func (w *work) move(m move) bool {
	if w.budget > 0 && w.moveWhole(m) {
		return true
	}
	hopeful := !slices.ContainsFunc(w.plan.Of(m.table).Keys, func(k *catalog.Key) bool { return k.Declared })
	for range w.rounds {
		page := w.take(m, w.pending(m), min(w.budget, PageRows))
		if len(page.rows) == 0 {
			return true
		}
		family, tied := w.family(page)
		// Looking for collisions adds a third to a large page, so its indexes are left to find the first.
		if hopeful = hopeful && !tied && len(page.rows) >= largePage; hopeful {
			hopeful = w.Allowed(func() { w.shift(family, false) })
		}
		if !hopeful {
			if slices.ContainsFunc(family, w.spares) {
				return true
			}
			if slices.ContainsFunc(family, w.settle) {
				continue // the rows in hand have changed
			}
			w.shift(family, tied)
		}
		w.moved(family)
	}
	return false
}

func (w *work) moved(family []batch) {
	if w.journal != nil {
		w.record(entry{Moved: w.describe(family)})
	}
	for _, b := range family {
		w.count(b.table, b.action, len(b.rows))
	}
}

// moveWhole does a move in one statement, where naming a page of rows would take a scan of them all,
// and nothing else needs their names. It reports whether it could.
func (w *work) moveWhole(m move) bool {
	t := m.table
	if !w.twins(t) || len(t.Children) > 0 || len(w.plan.Of(t).Keys) > 0 ||
		slices.ContainsFunc(t.Parents, func(fk *catalog.ForeignKey) bool {
			return fk.Parent != w.plan.Accounts && carried(m.changes, fk.Columns, fk.ParentColumns) != nil
		}) {
		return false
	}
	q := w.taking(m, w.pending(m), wholeRows+1)
	q.unnamed = true
	rows := w.lock(q)
	if len(rows) > wholeRows {
		return false
	}
	if len(rows) > 0 {
		expect(w.Exec(w.update(t, w.assignments(m), q.where)) == len(rows))
		w.moved([]batch{{move: m, rows: rows}})
	}
	return true
}

// take locks rows for a move, and reads what its journal entry needs.
func (w *work) take(m move, where string, limit int) batch {
	return batch{move: m, rows: w.lock(w.taking(m, where, limit))}
}

func (w *work) taking(m move, where string, limit int) query {
	return query{table: m.table, where: where, limit: limit, columns: spelled(m), watched: w.watched(m.table, m.columns()), digested: true}
}

// shift makes the changes. Tied batches refer to each other, and change as one.
func (w *work) shift(family []batch, tied bool) {
	if !tied {
		for _, b := range family {
			expect(w.Exec(w.update(b.table, w.assignments(b.move), w.inHand(b))) == len(b.rows))
		}
	} else {
		depth := func(b batch) int { return plan.Depth(b.table, b.changes[0].column) }
		var updates []string
		for _, b := range slices.SortedStableFunc(slices.Values(family), func(a, b batch) int { return cmp.Compare(depth(b), depth(a)) }) {
			updates = append(updates, w.update(b.table, w.assignments(b.move), w.inHand(b)))
		}
		w.Together(updates)
	}
	if first := family[0]; first.table.Identity != nil {
		expect(!w.Any(first.table.From + " WHERE " + and(w.pending(first.move), w.only(first.table, "", first.rows[:1]))))
	}
}
