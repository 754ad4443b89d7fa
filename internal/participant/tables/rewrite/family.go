package rewrite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

// maxFamily bounds the rows that must change in one transaction, and so the memory that it takes.
const maxFamily = 1_000_000

// A member is one row of a family.
type member struct {
	table *catalog.Table
	id    string
}

// kin is the rows that foreign keys tie to some batches. Where a foreign key holds the very value
// that changes, as one to profiles (user_id) does, neither parent nor child can change first.
type kin struct {
	order   []member
	rows    map[member]row
	changes map[member][]change
	// tied says that some of the rows refer to others.
	tied bool
}

// family returns a page together with the rows that must change with it, and whether there are ties.
func (w *work) family(page batch) ([]batch, bool) {
	k := w.kin([]batch{page})
	if !k.tied {
		return []batch{page}, false
	}
	family := k.batches(func(member) bool { return true })
	for i, b := range family {
		b.action, b.reversed = page.action, page.reversed
		family[i] = w.take(b.move, w.inHand(b), 0)
	}
	return family, true
}

// batches groups some of the members by the columns that change.
func (k kin) batches(wanted func(member) bool) (batches []batch) {
	filling := map[string]int{}
	for _, m := range k.order {
		if !wanted(m) {
			continue
		}
		group := move{table: m.table, changes: k.changes[m]}
		slices.SortFunc(group.changes, func(a, b change) int { return cmp.Compare(a.column.Name, b.column.Name) })
		name := m.table.Name + "\x00" + strings.Join(catalog.Names(group.columns()), "\x00")
		at, known := filling[name]
		if !known || len(batches[at].rows) == PageRows {
			at, filling[name], batches = len(batches), len(batches), append(batches, batch{move: group})
		}
		batches[at].rows = append(batches[at].rows, k.rows[m])
	}
	return batches
}

func (w *work) kin(seeds []batch) kin {
	k := kin{rows: map[member]row{}, changes: map[member][]change{}}
	// add returns the rows for which the batch's changes are news.
	add := func(b batch) (news []row) {
		for _, r := range b.rows {
			m := member{b.table, r.id()}
			known := k.changes[m]
			if known == nil {
				k.order, k.rows[m] = append(k.order, m), row{key: r.key}
			}
			for _, c := range b.changes {
				if !slices.ContainsFunc(known, func(had change) bool { return had.column == c.column }) {
					k.changes[m] = append(k.changes[m], c)
				}
			}
			if len(k.changes[m]) > len(known) {
				news = append(news, r)
			}
		}
		if len(k.order) > maxFamily {
			sqldb.Fail(fmt.Errorf("foreign keys tie more than %d rows to those of %s, too many for one transaction: give the target a row of its own there, then resume", maxFamily, b.table.Name))
		}
		return news
	}
	for pending := slices.Clone(seeds); len(pending) > 0; pending = pending[1:] {
		for _, relatives := range w.relatives(pending[0]) {
			if !k.tied {
				for _, seed := range seeds {
					add(seed)
				}
			}
			k.tied = true
			for rows := range slices.Chunk(add(relatives), PageRows) {
				pending = append(pending, batch{relatives.move, rows, relatives.parent})
			}
		}
	}
	return k
}

// relatives returns the children of a batch's rows that hold a changing value, and their parents
// that do, unless a parent with the new value exists already.
func (w *work) relatives(b batch) (relatives []batch) {
	if b.swap != nil || len(b.rows) == 0 {
		return nil
	}
	reach := func(t *catalog.Table, columns, own []*catalog.Column, changes []change, among string, parent *catalog.ForeignKey) {
		m := move{table: t, changes: changes}
		where := "(" + sqldb.Columns(columns) + ") IN (SELECT " + sqldb.Columns(own) + " FROM " + b.table.From + " onefold_own WHERE " + and(w.inHand(b), among) + ")"
		if rows := w.lock(query{table: t, where: where, limit: maxFamily + 1}); len(rows) > 0 {
			if slices.Contains(m.columns(), w.plan.ID) {
				sqldb.Fail(fmt.Errorf("an account's own row is tied by its ID to a row of %s that has to move: clear that reference, then resume", b.table.Name))
			}
			relatives = append(relatives, batch{m, rows, parent})
		}
	}
	for _, fk := range b.table.Children {
		if changes := carried(b.changes, fk.ParentColumns, fk.Columns); changes != nil {
			reach(fk.Child, fk.Columns, fk.ParentColumns, changes, "", fk)
		}
	}
	for _, fk := range b.table.Parents {
		changes := carried(b.changes, fk.Columns, fk.ParentColumns)
		if changes == nil || fk == b.parent || fk.Parent == w.plan.Accounts || slices.ContainsFunc(changes, func(c change) bool { return c.to == sqldb.Null }) {
			continue
		}
		if orphaned := "NOT " + w.parentExists(fk, changes); len(changes) < len(fk.Columns) || w.Any("(SELECT 1) onefold_once WHERE "+orphaned) {
			reach(fk.Parent, fk.ParentColumns, fk.Columns, changes, orphaned, nil)
		}
	}
	return relatives
}

// parentExists is the condition that the row onefold_own has a parent, once the key's values have changed.
func (w *work) parentExists(fk *catalog.ForeignKey, changes []change) string {
	conditions := make([]string, len(fk.Columns))
	for i, c := range fk.ParentColumns {
		conditions[i] = "onefold_parent." + c.SQL + " = onefold_own." + fk.Columns[i].SQL
		if at := slices.IndexFunc(changes, func(changed change) bool { return changed.column == c }); at >= 0 {
			conditions[i] = "onefold_parent." + w.is(c, changes[at].to)
		}
	}
	return "EXISTS (SELECT 1 FROM " + fk.Parent.From + " onefold_parent WHERE " + and(conditions...) + ")"
}

// carried returns the changes that one end of a foreign key passes to the other.
func carried(changes []change, here, there []*catalog.Column) (passed []change) {
	for _, c := range changes {
		if i := slices.Index(here, c.column); i >= 0 {
			passed = append(passed, change{there[i], c.from, c.to})
		}
	}
	return passed
}
