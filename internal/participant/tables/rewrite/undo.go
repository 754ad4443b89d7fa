package rewrite

import (
	"maps"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

// takeBack reverses an entry as far as its rows are as it left them, and notes the rest. It returns
// how many rows it put back.
func (w *work) takeBack(e entry) int {
	w.budget -= singleCost
	switch {
	case e.Final:
		return 0
	case e.Moved != nil:
		return w.moveBack(e.Moved)
	case e.Edited != nil:
		return w.unfold(e)
	case e.Removed != nil:
		return w.restore(*e.Removed)
	}
	return 0
}

// halving attempts work on all the items and, where that is refused, on halves of them. It returns
// those for which it was allowed.
func halving[T any](w *work, items []T, work func([]T)) []T {
	if len(items) == 0 || w.Allowed(func() { work(items) }) {
		return items
	}
	if len(items) == 1 {
		return nil
	}
	half := len(items) / 2
	return slices.Concat(halving(w, items[:half], work), halving(w, items[half:], work))
}

// reverse returns the move that takes a part back. Its table is nil if the schema has lost a name.
func (w *work) reverse(part moved) (m move) {
	var names []string
	for _, c := range part.Changes {
		names = append(names, c.Column)
	}
	if part.Swap != "" {
		names = append(names, part.Swap)
	}
	t, lists := w.named(part.Table, names)
	if m.table = t; t == nil {
		return m
	}
	for i, c := range part.Changes {
		m.changes = append(m.changes, change{lists[0][i], c.After, c.Before})
	}
	if part.Swap != "" {
		m.swap, m.changes[0].column = lists[0][0], lists[0][1]
	}
	return m
}

func (w *work) moveBack(parts []moved) (returned int) {
	batches, crowded := make([]batch, len(parts)), make([][]row, len(parts))
	for i, part := range parts {
		if m := w.reverse(part); m.table != nil && !w.accountGone(m) {
			where := w.pending(m)
			if len(part.Key) > 0 && len(part.Key) == len(m.table.Identity) {
				where = "(" + where + ") IS TRUE" // or SQLite would walk the account's index for every page
			}
			unchanged := w.find(part.found, where, nil)
			batches[i], crowded[i] = batch{move: m, rows: unchanged.rows}, unchanged.crowded
		}
	}
	if w.dropTiedToStrangers(batches) {
		family := slices.DeleteFunc(slices.Clone(batches), func(b batch) bool { return len(b.rows) == 0 })
		if len(family) > 0 && !w.Allowed(func() { w.shift(family, true) }) {
			dropRows(batches)
		}
	} else {
		for i, b := range batches {
			batches[i].rows = halving(w, b.rows, func(rows []row) { w.shift([]batch{{move: b.move, rows: rows}}, false) })
		}
	}
	for i, b := range batches {
		for _, r := range crowded[i] {
			if w.Allowed(func() { w.updateOne(b.table, w.assignments(b.move), w.pending(b.move), r) }) {
				b.rows = append(b.rows, r)
			}
		}
		w.noteRest(parts[i].found, b.rows)
		w.budget -= len(parts[i].Digests)
		returned += len(b.rows)
	}
	return returned
}

func dropRows(batches []batch) {
	for i := range batches {
		batches[i].rows = nil
	}
}

// accountGone reports whether a move leads to an account that has been deleted. SQLite may defer
// that discovery to the commit, which would then fail for ever.
func (w *work) accountGone(m move) bool {
	return slices.ContainsFunc(m.table.Parents, func(fk *catalog.ForeignKey) bool {
		changes := carried(m.changes, fk.Columns, fk.ParentColumns)
		return fk.Parent == w.plan.Accounts && len(changes) == len(fk.Columns) && !w.Any("(SELECT 1) onefold_once WHERE "+w.parentExists(fk, changes))
	})
}

// dropTiedToStrangers takes out the rows that cannot move without one that is not among the
// batches, because it is new or edited. It reports whether those that are left have ties.
func (w *work) dropTiedToStrangers(batches []batch) bool {
	k := w.kin(batches)
	if !k.tied {
		return false
	}
	strangers := maps.Clone(k.changes)
	for _, b := range batches {
		for _, r := range b.rows {
			delete(strangers, member{b.table, r.id()})
		}
	}
	if len(strangers) == 0 {
		return true
	}
	tainted := w.kin(k.batches(func(m member) bool { return strangers[m] != nil }))
	for i, b := range batches {
		batches[i].rows = slices.DeleteFunc(b.rows, func(r row) bool { return tainted.changes[member{b.table, r.id()}] != nil })
	}
	// In MySQL and SQLite nothing else checks the keys of rows that move together, so look again.
	left := w.kin(batches)
	if len(left.order) > countRows(batches) {
		dropRows(batches)
	}
	return left.tied
}

func countRows(batches []batch) (n int) {
	for _, b := range batches {
		n += len(b.rows)
	}
	return n
}
