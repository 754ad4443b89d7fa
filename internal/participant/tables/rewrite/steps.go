package rewrite

import (
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

// A step is one rule's work for one account. It reports whether it is done.
type step struct {
	// name lets the next page skip the steps that are done. The place, for errors, is in it.
	name, place string
	run         func() bool
}

// steps returns what it takes to empty the accounts of a side. Revocations come first, so that no
// credential outlives the first page if that can be helped, and none is ever adopted.
func (w *work) steps(side []account, target account) (steps []step) {
	for _, phase := range []string{"revoke", "withdraw", "untie", "move"} {
		for number, source := range side {
			if source == nil || target == nil || source[w.plan.ID] == target[w.plan.ID] {
				continue
			}
			for _, r := range w.plan.Rules {
				if run := w.stepOf(phase, r, source, target); run != nil {
					steps = append(steps, newStep(fmt.Sprint(phase, " ", number), r, run))
				}
			}
			if phase == "move" {
				steps = append(steps, step{fmt.Sprint("sum ", number), w.plan.Accounts.Name, func() bool {
					w.sumAccounts(source, target)
					return true
				}})
			}
		}
	}
	return steps
}

func newStep(phase string, r *plan.Rule, run func() bool) step {
	place := r.Table.Name + "." + r.Column.Name
	return step{phase + " " + place, place, run}
}

func (w *work) stepOf(phase string, r *plan.Rule, source, target account) func() bool {
	m, ties := w.moveOf(r, source, target)
	switch c := m.changes[0]; {
	case c.from == sqldb.Null:
	case r.Rule == policy.Revoke && (phase == "revoke" && !r.Restore || phase == "withdraw" && r.Restore):
		return func() bool { return w.revoke(r, source) }
	case r.Rule != policy.Move || c.to == sqldb.Null || c.to == c.from:
	case phase == "untie" && ties != nil:
		return func() bool { return w.untie(m, ties) }
	case phase == "move":
		return func() bool { return w.moveTied(m, ties) }
	}
	return nil
}

func (w *work) moveOf(r *plan.Rule, source, target account) (m move, ties []tie) {
	c, where := w.changeOf(r, source, target)
	for _, partner := range w.plan.Partners(r) {
		t := tie{Pair: w.plan.Pair(r.Table, r.Column, partner.Column)}
		if t.other, t.where = w.changeOf(partner, source, target); partner.Column == w.plan.ID {
			t.other.from = sqldb.Null // the source's own row is not the survivor
		}
		ties = append(ties, t)
	}
	return move{table: r.Table, changes: []change{c}, where: where, action: Moved}, ties
}

// held is the condition for an account's rows under a rule.
func (w *work) held(r *plan.Rule, holder account) string {
	c, where := w.changeOf(r, holder, nil)
	if c.from == sqldb.Null {
		return or()
	}
	return and(where, w.is(c.column, c.from))
}

func (w *work) revoke(r *plan.Rule, holder account) bool {
	w.final = !r.Restore
	defer func() { w.final = false }()
	if r.Set != nil {
		return w.mark(r.Table, w.held(r, holder), r.Set)
	}
	return w.remove(r.Table, w.held(r, holder), Revoked)
}

// signOuts returns the steps that revoke an account's rows under the rules that reach both sides.
// After an undo, those that it restored are spared.
func (w *work) signOuts(holder account, name string, undone bool) (steps []step) {
	for _, r := range w.plan.Rules {
		if r.BothSides && holder != nil && (!undone || !r.Restore) {
			steps = append(steps, newStep("sign out "+name, r, func() bool { return w.revoke(r, holder) }))
		}
	}
	return steps
}

// merging returns every step of a merge.
func (w *work) merging(side []account, target account) []step {
	steps := append(w.signOuts(target, "target", false), w.steps(side, target)...)
	if side[0] == nil || target == nil {
		return steps
	}
	return append(steps, step{"set", w.plan.Accounts.Name, func() bool {
		w.setAccounts(side[0], target)
		return true
	}})
}

// run does steps, from the one so named or else the first. It returns the name of the one that the
// budget did not cover, or "" after the last.
func (w *work) run(steps []step, from string) string {
	for _, s := range steps[max(0, slices.IndexFunc(steps, func(s step) bool { return s.name == from })):] {
		done := false
		if sqldb.At(s.place, func() { done = s.run() }); !done {
			return s.name
		}
	}
	return ""
}
