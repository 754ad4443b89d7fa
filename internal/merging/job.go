package merging

import (
	"slices"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/store"
)

// A step is one part of a merge's work, done a page at a time.
type step struct {
	name merge.StepName
	// want, if set, asks for the start of the step's next page.
	want func(*job, *merge.Step)
	// run does a page, and reports whether the step is done.
	run func(*job) bool
	// abandonable says that the books still add up if the step is left half done.
	abandonable bool
}

// steps has every step, by name.
var steps = map[merge.StepName]step{}

func init() {
	splitStep.run = splitAndRelease // set here because it plans steps, itself among them
	for _, s := range slices.Concat(transferSteps, rebookSteps, takeoverSteps, returnSteps, []step{splitStep, awaitStep, reconcileStep}) {
		steps[s.name] = s
	}
}

func namesOf(plan []step) []merge.StepName {
	names := make([]merge.StepName, len(plan))
	for i, s := range plan {
		names[i] = s.name
	}
	return names
}

// A job is one transaction's work on one merge.
type job struct {
	*ledger.Tx
	merge *merge.Merge
	step  *merge.Step
	// budget is how many more items this transaction may handle.
	budget int
	// blocked says that the step must wait for another merge.
	blocked bool
	oneStep bool
	pages   map[pageKind]*merge.Page
}

type pageKind struct {
	step   merge.StepName
	action merge.Action
	origin id.Account
}

// advance runs steps until the budget is spent or one is a participant's, and finishes the merge after the last.
func (j *job) advance() {
	m := j.merge
	for j.step = m.Current(); j.step != nil; j.step = m.Current() {
		if m.HandOver(j.Now) {
			return
		}
		j.step.State, j.step.Failures, j.step.Error = merge.StepRunning, 0, ""
		if !steps[j.step.Name].run(j) {
			return
		}
		j.step.State, j.step.Cursor = merge.StepDone, ""
		if j.oneStep && m.Current() != nil {
			return
		}
	}
	j.unreserve()
	j.wakeEarlierUndos()
	if m.Finish(); m.State == merge.Completed {
		j.Announce(feed.OfMerge(feed.Completed, m))
	}
}

// unreserve frees the accounts for other merges.
func (j *job) unreserve() {
	for _, side := range rowsOf(j.Tx, []id.Account{j.merge.Source, j.merge.Target}) {
		if side.Running == j.merge.ID {
			side.Running = ""
			j.Accounts.Put(side)
		}
	}
}

// walk visits the range's rows from the step's cursor on, within the budget. It reports whether it
// reached the end.
func walk[K comparable, R any](j *job, rows *store.Rows[K, R], r store.Range[K, R], visit func(*R)) bool {
	var last *R
	for row := range rows.Scan(r.From(store.Cursor(j.step.Cursor))) {
		if j.budget > 0 {
			visit(row)
		}
		if j.budget <= 0 || j.blocked {
			if last != nil {
				j.step.Cursor = string(r.Index.Cursor(last))
			}
			return false
		}
		j.budget--
		last = row
	}
	return true
}

// journal records what the step did to an item, in the transaction that did it.
func (j *job) journal(action merge.Action, origin id.Account, item merge.ItemID) {
	kind := pageKind{j.step.Name, action, origin}
	page := j.pages[kind]
	if page == nil {
		j.merge.Pages++
		page = &merge.Page{PageID: merge.PageID{Merge: j.merge.ID, Number: j.merge.Pages}, Step: kind.step, Action: action, Origin: origin}
		if j.pages == nil {
			j.pages = map[pageKind]*merge.Page{}
		}
		j.pages[kind] = page
	}
	page.Items = append(page.Items, item)
	j.Journal.Put(page)
	j.step.Items++
}

func (j *job) target() *account.Account { return j.Accounts.Get(j.merge.Target) }

// membersOf returns the IDs on one side of the merge, which must be the target's newest.
func (j *job) membersOf(side id.Account) []id.Account {
	if side == j.merge.Source {
		return j.merge.Reservation.Side
	}
	return slices.DeleteFunc(j.target().Members(), func(member id.Account) bool { return j.merge.SideOf(member) != side })
}
