// Package merging is the use cases of a merge: proposing, proving, previewing and confirming it,
// carrying it out in steps, and undoing and reconciling it.
package merging

import (
	"cmp"
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
)

// DefaultGoodwillCap is the most points that support may grant in one reconciliation, unless set.
const DefaultGoodwillCap points.Amount = 10_000

// Merges runs the merges of one ledger. It is safe for concurrent use.
type Merges struct {
	GoodwillCap points.Amount
	// Wake gets a signal when there is new work, so that a worker in this process need not poll.
	Wake chan struct{}
	// OnReserve runs in the transaction that confirms a merge.
	OnReserve func(*ledger.Tx, access.Caller, *merge.Merge) error

	ledger   *ledger.Ledger
	registry registry.Registry
}

// New returns the merges of a ledger.
func New(l *ledger.Ledger) *Merges {
	return &Merges{
		GoodwillCap: DefaultGoodwillCap, Wake: make(chan struct{}, 1), ledger: l,
		OnReserve: func(*ledger.Tx, access.Caller, *merge.Merge) error { return nil },
	}
}

// A change is an action on one merge.
type change struct {
	caller     access.Caller
	permission access.Permission
	merge      id.Merge
	// action and note go into the audit log, unless the call turns out to be a repeat.
	action, note string
	// apply returns an error before it changes anything, or reports whether it did.
	apply func(*ledger.Tx, *merge.Merge) (changed bool, err error)
}

// commit authorizes a change, locks its merge, applies it and audits it.
func (s *Merges) commit(ctx context.Context, c change, invalid ...error) (Merge, error) {
	if err := cmp.Or(c.caller.May(c.permission), cmp.Or(invalid...)); err != nil {
		return Merge{}, err
	}
	due := false
	want := func(tx *ledger.Tx) {
		if m := wantMerge(tx, c.merge); m != nil && c.action == confirmAction {
			wantAssessment(tx, m)
		}
	}
	view, err := ledger.Write(ctx, s.ledger, want, func(tx *ledger.Tx) (Merge, error) {
		m, err := find(tx, c.merge)
		if err != nil {
			return Merge{}, err
		}
		changed, err := c.apply(tx, m)
		if err != nil {
			return Merge{}, err
		}
		if due = changed && m.State != merge.Proposed; changed {
			tx.Merges.Put(m)
			tx.Record(c.caller.Did(c.action, string(m.ID), c.note))
		}
		return viewOf(m), nil
	})
	if due {
		select {
		case s.Wake <- struct{}{}:
		default:
		}
	}
	return view, err
}

// wantMerge asks for a merge, then for its accounts. It returns the merge once all have loaded.
func wantMerge(tx *ledger.Tx, mergeID id.Merge) *merge.Merge {
	m, _ := tx.Merges.Want(mergeID)
	if m == nil {
		return nil
	}
	_, source := tx.WantRepresentative(m.Source)
	if _, target := tx.WantRepresentative(m.Target); !source || !target {
		return nil
	}
	return m
}

func find(tx *ledger.Tx, mergeID id.Merge) (*merge.Merge, error) {
	m := tx.Merges.Get(mergeID)
	if m == nil {
		return nil, problem.New(problem.UnknownMerge, "merge %q does not exist: propose it with POST /v1/merges", mergeID)
	}
	return m, nil
}

// read authorizes a read, and gives it a merge in a snapshot.
func read[T any](ctx context.Context, s *Merges, caller access.Caller, mergeID id.Merge, work func(*ledger.Tx, *merge.Merge) (T, error)) (none T, err error) {
	if err := caller.May(access.ReadMerges); err != nil {
		return none, err
	}
	return ledger.Read(ctx, s.ledger, func(tx *ledger.Tx) (T, error) {
		m, err := find(tx, mergeID)
		if err != nil {
			return none, err
		}
		return work(tx, m)
	})
}

// pair returns two accounts if a merge of them could start now.
func pair(tx *ledger.Tx, sourceID, targetID id.Account) (source, target *account.Account, err error) {
	tx.Accounts.Want(targetID)
	source, sourceRepresentative, sourceErr := tx.Resolve(sourceID)
	target, targetRepresentative, targetErr := tx.Resolve(targetID)
	if err := cmp.Or(sourceErr, targetErr); err != nil {
		return nil, nil, err
	}
	return source, target, merge.CheckPair(source, sourceRepresentative, target, targetRepresentative)
}

// rowsOf returns the accounts' rows, loaded together.
func rowsOf(tx *ledger.Tx, members []id.Account) []*account.Account {
	for _, member := range members {
		tx.Accounts.Want(member)
	}
	rows := make([]*account.Account, len(members))
	for i, member := range members {
		rows[i] = tx.Accounts.Get(member)
	}
	return rows
}

func putAccounts(tx *ledger.Tx, rows ...*account.Account) {
	for _, row := range rows {
		tx.Accounts.Put(row)
	}
}
