package rewrite

import (
	"errors"
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// A state is where a merge stands in this database.
type state string

const (
	unstarted state = "unstarted"
	applying  state = "applying"
	applied   state = "applied"
	reverting state = "reverting"
	reverted  state = "reverted"
	erased    state = "erased"
)

var errUndone = errors.New("this merge has been undone or erased here, and cannot be applied again")

// A Page is one transaction's work on one merge, whose row it holds locked.
type Page struct {
	*work
	call  participant.Call
	state state
	step  string
	// changed and returned are totals over all pages.
	changed, returned int64
}

// Begin locks the merge's row, and fails unless the call's lease is the highest yet.
func Begin(tx *sqldb.Tx, call participant.Call, rows int) *Page {
	p := &Page{work: newWork(tx, nil, rows), call: call}
	p.journal = &journal{merge: call.Merge}
	tx.Exec(fmt.Sprintf("INSERT INTO %s (merge_id, source, target, state, step) VALUES (%s, %s, %s, '%s', '')%s", sqldb.MergesTable,
		tx.Literal(sqldb.Text(call.Merge)), p.literal(call.Source), p.literal(call.Target), unstarted, tx.OrSet("merge_id", "lease = "+sqldb.MergesTable+".lease")))
	var lease merge.Lease
	var source, target id.Account
	tx.Row("SELECT source, target, lease, state, step, entries, undoing, changed, returned FROM "+sqldb.MergesTable+" WHERE "+p.ofMerge()+tx.ForUpdate(),
		&source, &target, &lease, &p.state, &p.step, &p.journal.entries, &p.journal.undoing, &p.changed, &p.returned)
	if source != call.Source || target != call.Target {
		sqldb.Fail(errors.New("this database has seen that merge ID for other accounts: is it shared with another onefold?"))
	}
	if call.Lease < lease {
		sqldb.Fail(participant.ErrStaleLease)
	}
	return p
}

func (p *Page) literal(a id.Account) string { return p.Literal(sqldb.Text(a)) }

// Underway reports whether an earlier page began the work that this one goes on with.
func (p *Page) Underway() bool { return p.state == applying || p.state == reverting }

// Applied reports whether Apply has nothing left to do.
func (p *Page) Applied() bool { return p.state == applied }

func (p *Page) save() {
	for _, rows := range p.tally {
		p.changed += rows
	}
	p.Exec(fmt.Sprintf("UPDATE %s SET lease = %d, generation = %d, state = '%s', step = %s, entries = %d, undoing = %d, changed = %d, returned = %d WHERE %s",
		sqldb.MergesTable, p.call.Lease, p.call.Generation, p.state, p.Literal(sqldb.Text(p.step)), p.journal.entries, p.journal.undoing, p.changed, p.returned, p.ofMerge()))
}

// sideOf returns the source and the IDs that were merged into it.
func sideOf(call participant.Call) []id.Account {
	return append([]id.Account{call.Source}, slices.DeleteFunc(slices.Clone(call.Side), func(a id.Account) bool { return a == call.Source })...)
}

func (w *work) accounts(call participant.Call) (side []account, target account) {
	for _, member := range sideOf(call) {
		side = append(side, w.account(member))
	}
	return side, w.account(call.Target)
}

// Apply does a page of the merge. It needs no plan once the merge is applied.
func (p *Page) Apply(rules *plan.Plan) participant.Progress {
	if p.plan = rules; p.state == reverting || p.state == reverted || p.state == erased {
		sqldb.Fail(errUndone)
	}
	if p.state == unstarted {
		p.redirect(p.call.Target)
	}
	if p.state != applied {
		side, target := p.accounts(p.call)
		if p.state == unstarted || target == nil {
			p.failIfBlocked(side[0], target)
		}
		if p.step, p.state = p.run(p.merging(side, target), p.step), applying; p.step == "" {
			p.state = applied
		}
	}
	p.save()
	return participant.Progress{Done: p.state == applied, Items: p.changed}
}

// Sweep does a page of what was written to the old IDs since the merge was applied.
func (p *Page) Sweep(rules *plan.Plan) participant.Progress {
	done := true
	if p.plan = rules; p.state == applied {
		side, target := p.accounts(p.call)
		p.heedBlockers(side, target)
		p.step = p.run(p.steps(side, target), p.step)
		done = p.step == ""
	}
	p.save()
	return participant.Progress{Done: done, Items: p.changed}
}

// Spared says why Sweep left some rows, if it did. The rest of its work stands.
func (p *Page) Spared() error { return p.spared }

// Revert takes back a page of the journal, newest entry first.
func (p *Page) Revert(rules *plan.Plan) participant.Progress {
	switch p.plan = rules; p.state {
	case unstarted:
		p.state = reverted
	case applying, applied:
		p.state, p.step, p.journal.undoing = reverting, "", p.journal.entries
	}
	for ; p.journal.undoing > 0 && p.budget > 0; p.journal.undoing-- {
		p.returned += int64(p.takeBack(p.entry(p.journal.undoing)))
	}
	if p.state == reverting && p.journal.undoing == 0 && p.budget > 0 {
		p.step = p.run(append(p.signOuts(p.account(p.call.Target), "target", true), p.signOuts(p.account(p.call.Source), "source", true)...), p.step)
		if p.step == "" {
			p.redirect(p.call.Source)
			p.state = reverted
		}
	}
	p.save()
	progress := participant.Progress{Done: p.state == reverted, Items: p.returned}
	if progress.Done {
		progress.Unreversed = p.unreversed()
	}
	return progress
}
