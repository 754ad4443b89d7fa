package rewrite

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

// imageRows and imageBytes bound the whole rows that are in memory at once, but for a single larger one.
const (
	imageRows  = 1000
	imageBytes = 2 << 20
)

// remove deletes as many rows as the budget allows, and reports whether that was all. It sees to
// their children itself, since a cascade would leave nothing in the journal.
func (w *work) remove(t *catalog.Table, where string, action Action) bool {
	for range w.rounds {
		rows := w.lock(query{table: t, where: where, limit: min(w.budget, imageRows)})
		if len(rows) == 0 {
			return true
		}
		page := w.only(t, where, rows)
		if slices.ContainsFunc(t.Children, func(fk *catalog.ForeignKey) bool { return w.release(fk, page, action) }) {
			continue
		}
		if !w.final {
			w.record(entry{Removed: w.delete(t, page, action)})
			continue
		}
		expect(w.Exec("DELETE FROM "+t.From+" WHERE "+page) == len(rows))
		w.recordRevoked(t, rows)
	}
	return false
}

// release deletes or cuts loose the children of some rows, and reports whether there were any.
func (w *work) release(fk *catalog.ForeignKey, parents string, action Action) bool {
	own := ""
	if fk.Child == fk.Parent { // a row that is its own parent goes in one piece
		own = not("(" + sqldb.Columns(fk.Columns) + ") = (" + sqldb.Columns(fk.ParentColumns) + ")")
	}
	children := and(own, "("+sqldb.Columns(fk.Columns)+") IN (SELECT "+sqldb.Columns(fk.ParentColumns)+" FROM "+fk.Parent.From+" WHERE "+parents+")")
	if !w.Any(fk.Child.From + " WHERE " + children) {
		return false
	}
	w.below(fk.Child, func() {
		if survey.GoesAlong(fk, w.plan.Accounts) {
			w.remove(fk.Child, children, action)
			return
		}
		nullable := fk.Nullable()
		if len(nullable) == 0 {
			sqldb.Fail(fmt.Errorf("an account's own row cannot do without its row of %s, which is to be deleted: change that table's rule", fk.Parent.Name))
		}
		for _, parent := range w.parentsAmong(fk, parents) {
			m := move{table: fk.Child, where: own, action: Cleared}
			for i, c := range fk.Columns {
				if c == nullable[len(nullable)-1] { // one NULL is enough, and the first columns tend to be shared
					m.changes = append(m.changes, change{c, parent.values[i], sqldb.Null})
				} else {
					m.where = and(m.where, w.is(c, parent.values[i]))
				}
			}
			if !w.move(m) {
				return
			}
			w.budget -= singleCost
		}
	})
	return true
}

// delete deletes rows that have no children, and returns their image. It may leave some for later.
func (w *work) delete(t *catalog.Table, where string, action Action) *removed {
	image := &removed{Table: t.Name, Columns: catalog.Names(t.Stored())}
	var rows []row
	size := 0
	w.visit(query{table: t, where: where, columns: t.Stored()}, func(r row) bool {
		rows, image.Rows = append(rows, r), append(image.Rows, r.values)
		for _, v := range r.values {
			size += len(v)
		}
		return size < imageBytes || w.twins(t)
	})
	if len(rows) == 0 {
		return nil
	}
	expect(w.Exec("DELETE FROM "+t.From+" WHERE "+w.only(t, where, rows)) == len(rows))
	w.count(t, action, len(rows))
	return image
}

// mark revokes rows by setting columns, and reports whether it is done.
func (w *work) mark(t *catalog.Table, where string, set []assignment) bool {
	for range w.rounds {
		rows := w.lock(query{table: t, where: where, limit: min(w.budget, PageRows)})
		if len(rows) == 0 {
			return true
		}
		before := w.Count(t.From + " WHERE " + where)
		if w.Exec(w.update(t, set, w.only(t, where, rows))); w.Count(t.From+" WHERE "+where) >= before {
			sqldb.Fail(fmt.Errorf("rows of %s still meet the rule's where after its set: make the one end the other", t.Name))
		}
		w.recordRevoked(t, rows)
	}
	return false
}

// recordRevoked keeps no secret: a row is named by its key if that is a number, and else by a digest.
func (w *work) recordRevoked(t *catalog.Table, rows []row) {
	note := &revoked{Table: t.Name}
	for _, r := range rows {
		if len(t.Identity) == 1 && t.Identity[0].Kind == catalog.Integer {
			note.Keys = append(note.Keys, r.key[0].String())
		} else {
			note.Keys = append(note.Keys, fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(r.id()))))
		}
	}
	w.record(entry{Revoked: note})
	w.count(t, Revoked, len(rows))
}
