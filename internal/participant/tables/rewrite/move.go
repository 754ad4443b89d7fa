package rewrite

import (
	"cmp"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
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
	for range w.rounds {
		page := w.take(m, w.pending(m), min(w.budget, PageRows))
		if len(page.rows) == 0 {
			return true
		}
		family, tied := w.family(page)
		if slices.ContainsFunc(family, w.settle) {
			continue // the rows in hand have changed
		}
		w.shift(family, tied)
		w.record(entry{Moved: w.describe(family)})
		for _, b := range family {
			w.count(b.table, b.action, len(b.rows))
		}
	}
	return false
}

// take locks rows for a move, and reads what its journal entry needs.
func (w *work) take(m move, where string, limit int) batch {
	return batch{m, w.lock(query{table: m.table, where: where, limit: limit, columns: spelled(m), watched: w.watched(m.table, m.columns()), digested: true})}
}

// spelled returns the changing columns whose old value a row may spell its own way, in another case
// or with more blanks.
func spelled(m move) []*catalog.Column {
	return slices.DeleteFunc(m.columns(), func(c *catalog.Column) bool { return c.Kind != catalog.Text })
}

// watched returns the columns in which a later difference means that someone edited the row. An
// account's own row changes all the time, so there only the reference counts.
func (w *work) watched(t *catalog.Table, changing []*catalog.Column) []*catalog.Column {
	ignored := w.plan.Of(t).IgnoreEdits
	return slices.DeleteFunc(without(t.Stored(), changing...), func(c *catalog.Column) bool {
		if t == w.plan.Accounts {
			return c != w.plan.ID && !slices.Contains(t.Identity, c)
		}
		return !slices.Contains(t.Identity, c) && (c.Stamped || c.OnUpdate || slices.Contains(ignored, c))
	})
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

// describe writes batches down as they stand after their move.
func (w *work) describe(family []batch) (parts []moved) {
	for _, b := range family {
		changing, text := b.columns(), spelled(b.move)
		// In a swap, what was read from one column is now in the other.
		renamed := func(columns []*catalog.Column) []string {
			if i := slices.Index(columns, b.swap); i >= 0 {
				columns[i] = changing[0]
			}
			return catalog.Names(columns)
		}
		var steady []int
		for i, c := range b.table.Identity {
			if !slices.Contains(changing, c) {
				steady = append(steady, i)
			}
		}
		bySpelling := map[string]int{}
		for _, r := range b.rows {
			at, known := bySpelling[joined(r.values)]
			if !known {
				at, bySpelling[joined(r.values)] = len(parts), len(parts)
				part := moved{found: found{Table: b.table.Name, Key: renamed(pick(b.table.Identity, steady)), Watched: renamed(w.watched(b.table, changing))}}
				for _, c := range b.changes {
					if i := slices.Index(text, c.column); i >= 0 {
						c.from = r.values[i]
					}
					part.Changes = append(part.Changes, changed{Column: c.column.Name, Before: c.from, After: c.to})
				}
				if b.swap != nil {
					part.Swap = b.swap.Name
				}
				parts = append(parts, part)
			}
			part := &parts[at]
			for _, i := range steady {
				part.Keys = append(part.Keys, r.key[i])
			}
			part.Digests = append(part.Digests, r.digest)
		}
	}
	return parts
}
