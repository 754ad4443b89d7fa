package rewrite

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// Rehearse does a whole merge without a journal. The caller rolls it back.
func Rehearse(tx *sqldb.Tx, p *plan.Plan, source, target id.Account) Tally {
	w := newWork(tx, p, math.MaxInt)
	side, survivor := w.accounts(participant.Call{Source: source, Target: target})
	for i, a := range []account{side[0], survivor} {
		if a == nil {
			sqldb.Fail(problem.Invalid("the %s is not in %s: give a value of its column %s", []string{"source", "target"}[i], p.Accounts.Name, p.ID.Name))
		}
	}
	if side[0][p.ID] == survivor[p.ID] {
		sqldb.Fail(problem.Invalid("the source and the target are the same account: give two"))
	}
	w.failIfBlocked(side[0], survivor)
	w.run(w.merging(side, survivor), "")
	forecast := newWork(tx, p, 0)
	for _, t := range p.Schema.Sorted() {
		forecast.forecast(t, side, survivor)
		if kept := (Effect{t, Kept}); forecast.tally[kept] > 0 {
			w.tally[kept] = forecast.tally[kept]
		}
	}
	return w.tally
}

// Forecast counts what a merge would do to the rows that name the side, by the conditions that the
// merge itself uses. It writes and locks nothing.
func Forecast(tx *sqldb.Tx, p *plan.Plan, call participant.Call) (Tally, []merge.Notice) {
	w := newWork(tx, p, 0)
	side, target := w.accounts(call)
	blockers := w.blockers(side[0], target)
	if side = slices.DeleteFunc(side, func(a account) bool { return a == nil }); target != nil {
		for _, t := range p.Schema.Sorted() {
			sqldb.At(t.Name, func() { w.forecast(t, side, target) })
		}
	}
	return w.tally, blockers
}

// forecast counts each row once, under the first thing that would happen to it.
func (w *work) forecast(t *catalog.Table, side []account, target account) {
	conditions := map[Action][]string{}
	add := func(action Action, condition string) { conditions[action] = append(conditions[action], condition) }
	var moves []move
	for _, r := range w.plan.Rules {
		if r.Table != t {
			continue
		}
		if r.BothSides {
			add(Revoked, w.held(r, target))
		}
		for _, source := range side {
			m, ties := w.moveOf(r, source, target)
			if c := m.changes[0]; r.Rule == policy.Revoke {
				add(Revoked, w.held(r, source))
			} else if add(Kept, w.held(r, source)); r.Rule == policy.Move && c.from != sqldb.Null && c.to != sqldb.Null {
				for _, tie := range ties {
					if tie.OnSelf == policy.DropSelf {
						add(SelfTie, and(w.pending(m), w.between(tie)))
					} else if tie.OnSelf == policy.ClearSelf && tie.Columns[1] == r.Column {
						add(Cleared, and(w.pending(m), w.between(tie)))
					}
				}
				for _, part := range w.split(m, ties) {
					add(Moved, w.pending(part))
					moves = append(moves, part)
				}
			}
		}
	}
	var earlier []string
	for _, action := range []Action{Revoked, SelfTie, Cleared, Moved, Kept} {
		if conditions[action] == nil {
			continue
		}
		rest := not(or(earlier...))
		rows := w.Count(t.From + " WHERE " + and(or(conditions[action]...), rest))
		if action == Moved && rows > 0 && t != w.plan.Accounts {
			duplicates := w.duplicates(t, moves, rest)
			w.count(t, Duplicate, int(duplicates))
			rows -= duplicates
		}
		w.count(t, action, int(rows))
		earlier = append(earlier, conditions[action]...)
	}
}

// duplicates counts the rows that meet the condition and would collide, unless demotion may save them.
func (w *work) duplicates(t *catalog.Table, moves []move, where string) int64 {
	keys := make([]string, len(w.keyOf(t)))
	for i := range keys {
		keys[i] = fmt.Sprint("moving.k", i)
	}
	var selects []string
	for _, m := range moves {
		certain, _ := w.keysInTheWay(m)
		for _, key := range certain {
			selects = append(selects, "SELECT DISTINCT "+strings.Join(keys, ", ")+" FROM "+w.collisionsOn(key, m, and(w.pending(m), where)))
		}
	}
	if selects == nil {
		return 0
	}
	return w.Count("(" + strings.Join(selects, " UNION ") + ") onefold_duplicates")
}

// Probe has the database read the policy's own SQL, without running it on any row.
func Probe(tx *sqldb.Tx, p *plan.Plan) (faults policy.Faults) {
	w := newWork(tx, p, 0)
	for _, probe := range p.Probes {
		from := probe.Table.From
		if probe.Paired {
			from = w.sideBySide(probe.Table, or(), or())
		}
		if err := w.Attempt(func() {
			if probe.Into == nil {
				w.Any(from + " WHERE " + and(plan.Term(probe.Text), not(and())))
			} else {
				w.evaluate([]assignment{{Column: probe.Into, SQL: plan.Term(probe.Text)}}, from+" WHERE "+or())
			}
		}); err != nil {
			faults = append(faults, policy.Fault{Line: probe.Line, Message: fmt.Sprintf("the database cannot read this SQL: %s: correct it", strings.Join(strings.Fields(err.Error()), " "))})
		}
	}
	return faults
}
