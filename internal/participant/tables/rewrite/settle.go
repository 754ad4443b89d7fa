package rewrite

import (
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

// settle takes a batch's collisions one stage further: a loser is demoted, or else loses its children,
// and then goes. It reports whether there were any. The caller then looks again.
func (w *work) settle(b batch) bool {
	t, rules := b.table, w.plan.Of(b.table)
	movingWins := t != w.plan.Accounts && rules.OnConflict == policy.KeepSource != b.reversed
	certain, avoidable := w.keysInTheWay(b.move)
	for _, key := range slices.Concat(certain, avoidable) { // a true duplicate goes as it is
		found := w.collisions(b, key, movingWins)
		if len(found) == 0 {
			continue
		}
		targetLoses := movingWins != b.reversed
		switch {
		case t == w.plan.Accounts:
			w.letGo(b, found)
		case slices.Contains(avoidable, key) && w.demote(t, found):
		case w.adopt(t, found, targetLoses):
		default:
			w.fold(t, found, targetLoses)
		}
		return true
	}
	return false
}

func losers(found []collision) []row {
	rows := make([]row, len(found))
	for i, c := range found {
		rows[i] = c.loser
	}
	return rows
}

// letGo settles collisions between accounts' own rows, which never go: the reference does.
func (w *work) letGo(b batch, found []collision) {
	m := move{table: b.table, where: w.only(b.table, "", losers(found)), action: Cleared}
	for _, c := range b.changes {
		if !c.column.Nullable {
			sqldb.Fail(fmt.Errorf("two accounts would share the unique column %s, which cannot be cleared: use keep for it", c.column.Name))
		}
		m.changes = append(m.changes, change{c.column, c.from, sqldb.Null})
	}
	w.below(b.table, func() { w.move(m) })
}

// demote reports whether it changed any loser.
func (w *work) demote(t *catalog.Table, found []collision) (changed bool) {
	set := w.plan.Of(t).Demote
	for _, c := range found {
		if changed && w.budget <= 0 {
			break
		}
		where := w.only(t, "", []row{c.loser})
		if edits := w.edit(t, where, w.evaluate(set, t.From+" WHERE "+where), nil); edits != nil {
			w.record(entry{Edited: edits})
			changed = true
		}
	}
	return changed
}

// adopt passes the losers' children to the winners, and reports whether there were any.
func (w *work) adopt(t *catalog.Table, found []collision, reversed bool) bool {
	winners := map[string]row{}
	for _, c := range found {
		winners[c.loser.id()] = c.winner
	}
	for _, fk := range t.Children {
		adopted := false
		for _, loser := range w.parentsAmong(fk, w.only(t, "", losers(found))) {
			winner := w.lock(query{table: t, where: w.only(t, "", []row{winners[loser.id()]}), columns: fk.ParentColumns})
			if len(winner) == 0 || w.budget <= 0 {
				return true
			}
			if !slices.Equal(loser.values, winner[0].values) {
				w.below(t, func() { w.repoint(fk, loser.values, winner[0].values, reversed) })
				adopted, w.budget = true, w.budget-singleCost
			}
		}
		if adopted {
			return true
		}
	}
	return false
}

// parentsAmong returns those rows that have children by the key, with the values that the children hold.
func (w *work) parentsAmong(fk *catalog.ForeignKey, where string) []row {
	conditions := make([]string, len(fk.Columns))
	for i, c := range fk.Columns {
		conditions[i] = fk.Parent.SQL + "." + fk.ParentColumns[i].SQL + " = onefold_child." + c.SQL
	}
	hasChildren := "EXISTS (SELECT 1 FROM " + fk.Child.From + " onefold_child WHERE " + and(conditions...) + ")"
	return w.lock(query{table: fk.Parent, where: and(where, hasChildren), columns: fk.ParentColumns})
}

// repoint passes one parent's children to another.
func (w *work) repoint(fk *catalog.ForeignKey, from, to []sqldb.Value, reversed bool) {
	m := move{table: fk.Child, action: Adopted, reversed: reversed}
	for i, c := range fk.Columns {
		if from[i] == to[i] {
			m.where = and(m.where, w.is(c, from[i]))
		} else {
			m.changes = append(m.changes, change{c, from[i], to[i]})
		}
	}
	// Two references to the same kind of parent are a pair, as two to accounts are.
	var ties []tie
	for _, other := range fk.Child.Parents {
		if other != fk && len(fk.Columns) == 1 && slices.Equal(other.ParentColumns, fk.ParentColumns) && fk.Child != w.plan.Accounts {
			pair := w.plan.Pair(fk.Child, fk.Columns[0], other.Columns[0])
			if pair.OnSelf == policy.KeepSelf { // with a parent that is about to go
				pair.OnSelf = policy.AllowSelf
			}
			ties = append(ties, tie{Pair: pair, other: change{other.Columns[0], from[0], to[0]}})
		}
	}
	_ = w.untie(m, ties) && w.moveTied(m, ties)
}

// fold deletes the losers, and gives the winners what the policy takes from them.
func (w *work) fold(t *catalog.Table, found []collision, targetLoses bool) {
	rules := w.plan.Of(t)
	if rules.Sum == nil && rules.Set == nil {
		for rows := range slices.Chunk(losers(found), imageRows) {
			w.record(entry{Removed: w.delete(t, w.only(t, "", rows), Duplicate)})
		}
		return
	}
	for i, c := range found {
		if i > 0 && (w.budget <= 0 || t.Identity == nil) { // a winner without identity has lost its key
			return
		}
		winner, loser := w.only(t, "", []row{c.winner}), w.only(t, "", []row{c.loser})
		source, target := loser, winner
		if targetLoses {
			source, target = winner, loser
		}
		w.lock(query{table: t, where: or(winner, loser)})
		values := w.evaluate(append(sums(rules.Sum), rules.Set...), w.sideBySide(t, source, target))
		// The loser goes first, in case the winner takes a unique value from it.
		removed := w.delete(t, loser, Duplicate)
		w.record(entry{Removed: removed, Edited: w.edit(t, winner, values, rules.Sum)})
	}
}
