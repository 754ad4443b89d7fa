package rewrite

import (
	"errors"
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/rules/merge"
)

// The codes of the blockers.
const (
	BlockedByPolicy = "policy_blocker"
	UnfitTarget     = "unfit_target"
)

// blockers returns why two accounts cannot be merged here. A source without a row has nothing here.
func (w *work) blockers(source, target account) (blockers []merge.Notice) {
	p := w.plan
	switch {
	case source == nil:
		return nil
	case target == nil:
		return []merge.Notice{{Code: UnfitTarget, Message: "The account to keep is not known here."}}
	case source[p.ID] == target[p.ID]:
		return []merge.Notice{{Code: UnfitTarget, Message: "Both IDs name the same account here."}}
	}
	blockers = w.policyBlockers(source, target)
	for _, r := range p.Rules {
		if c, where := w.changeOf(r, source, target); r.Rule == policy.Move && c.from != sqldb.Null && c.to == sqldb.Null &&
			w.Any(r.Table.From+" WHERE "+and(where, w.is(c.column, c.from))) {
			blockers = append(blockers, merge.Notice{Code: UnfitTarget, Subject: r.Table.Name + "." + r.Column.Name,
				Message: fmt.Sprintf("%s cannot move, because the account to keep has no fitting %s.", p.Of(r.Table).Label, r.To.Name)})
		}
	}
	return blockers
}

// policyBlockers returns those of the policy's own blockers that hold for two accounts with rows.
func (w *work) policyBlockers(source, target account) (blockers []merge.Notice) {
	for i, b := range w.plan.Blockers {
		sqldb.At(fmt.Sprintf("the blocker on line %d", b.When.Line), func() {
			if w.Any(w.sideBySide(w.plan.Accounts, w.rowOf(source), w.rowOf(target)) + " WHERE " + plan.Term(b.When.Text)) {
				blockers = append(blockers, merge.Notice{Code: BlockedByPolicy, Subject: fmt.Sprint(i + 1), Message: b.Message.Text})
			}
		})
	}
	return blockers
}

// ErrBlocked wraps a blocker that stops a merge from starting, or a sweep from settling a collision.
var ErrBlocked = errors.New("the merge is blocked")

func blockedBy(blockers []merge.Notice) error {
	return fmt.Errorf("%w: %s", ErrBlocked, sqldb.List(blockers, func(b merge.Notice) string { return b.Message }))
}

func (w *work) failIfBlocked(source, target account) {
	if blockers := w.blockers(source, target); blockers != nil {
		sqldb.Fail(blockedBy(blockers))
	}
}

// heedBlockers prepares a sweep. It is too late to refuse the merge, and a blocker may hold just
// because the merge was made. So one that holds only keeps rows from losing a collision.
func (w *work) heedBlockers(side []account, target account) {
	for _, source := range side {
		if source != nil && target != nil && w.heeded == nil {
			w.heeded = w.policyBlockers(source, target)
		}
	}
}

// spares reports whether a blocker keeps the rows where they are, and notes that.
func (w *work) spares(b batch) bool {
	if w.heeded == nil {
		return false
	}
	certain, avoidable := w.keysInTheWay(b.move)
	if !slices.ContainsFunc(slices.Concat(certain, avoidable), func(key *catalog.Key) bool { return w.collisions(b, key, false) != nil }) {
		return false
	}
	w.spared = fmt.Errorf("late rows of %s collide with the target's, and stay with the old ID while %w", b.table.Name, blockedBy(w.heeded))
	return true
}
