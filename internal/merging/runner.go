package merging

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/tick"
)

const (
	// pageItems is how many items one transaction handles, shared among its merges. It bounds
	// memory, and how long other writes wait.
	pageItems = 1024
	// Each merge gets at least leastItems, so that a usual one ends in its first transaction.
	leastItems   = 48
	commitMerges = 64
	// Commits run side by side, so that the database works on one while another is prepared.
	commitsAtOnce = 2
	roundMerges   = 8 * commitMerges
	blockedPause  = 250 * time.Millisecond
)

// A Runner is one worker's hold on the merges that it is carrying out. It is not safe for
// concurrent use; any number of runners may share a database.
type Runner struct {
	// PageItems may be lowered, so that tests reach many pages with few items.
	PageItems int

	ledger *ledger.Ledger
	held   []claim
}

// A claim is a merge that the runner saw at a lease number. If it is not the holder yet, it takes
// the next number with its first page.
type claim struct {
	merge          id.Merge
	source, target id.Account
	lease          merge.Lease
	holder         bool
	// oneStep confines a transaction to the current step, so that a failure is that step's.
	oneStep bool
}

// NewRunner returns a runner that holds nothing yet.
func (s *Merges) NewRunner() *Runner { return &Runner{PageItems: pageItems, ledger: s.ledger} }

// Round does a page of work on each merge that the runner holds or can take. It reports
// whether there were any.
func (r *Runner) Round(ctx context.Context) (worked bool, err error) {
	claims, err := r.claim(ctx)
	if err != nil {
		return false, err
	}
	kept, ops := make([]*claim, len(claims)), make([]ledger.Op, len(claims))
	budget := min(r.PageItems, max(leastItems, r.PageItems/max(1, len(claims))))
	for i, c := range claims {
		ops[i] = ledger.Op{Want: c.want, Run: func(tx *ledger.Tx) error {
			kept[i] = c.work(tx, budget)
			return nil
		}}
	}
	r.held = nil
	for i, failure := range r.commit(ctx, ops...) {
		switch c := claims[i]; {
		case failure == nil && kept[i] != nil:
			r.held = append(r.held, *kept[i])
		case failure == nil:
		case ledger.Transient(failure):
			r.held, err = append(r.held, c), failure
		case !c.oneStep:
			c.oneStep = true
			r.held = append(r.held, c)
		default:
			err = errors.Join(err, fmt.Errorf("merge %q: %w", c.merge, failure), r.fail(ctx, c, failure))
		}
	}
	return len(claims) > 0, err
}

// Pending reports whether any merge has work left, even work that is leased or waiting to be retried.
func (r *Runner) Pending(ctx context.Context) (bool, error) {
	return ledger.Read(ctx, r.ledger, func(tx *ledger.Tx) (bool, error) {
		return len(tx.DueMerges(tick.Never, 1)) > 0 || callsPending(tx), nil
	})
}

// claim adds merges that are due to those that the runner holds.
func (r *Runner) claim(ctx context.Context) ([]claim, error) {
	return ledger.Read(ctx, r.ledger, func(tx *ledger.Tx) ([]claim, error) {
		claims, taken := r.held, map[id.Merge]bool{}
		for _, c := range claims {
			taken[c.merge] = true
		}
		for _, m := range tx.DueMerges(tx.Now, roundMerges-len(claims)) {
			if !taken[m.ID] {
				claims = append(claims, claim{merge: m.ID, source: m.Source, target: m.Target, lease: m.Lease})
			}
		}
		return claims, nil
	})
}

// stands is the fence: once anyone else has taken the merge, or undone it, the claim writes nothing.
func (c claim) stands(tx *ledger.Tx, m *merge.Merge) bool {
	return m.Lease == c.lease && m.Due != 0 && m.Calling == "" && (c.holder || m.Due <= tx.Now)
}

func (c claim) want(tx *ledger.Tx) {
	tx.Accounts.Want(c.source)
	tx.Accounts.Want(c.target)
	m := wantMerge(tx, c.merge)
	if m == nil || c.oneStep || !c.stands(tx, m) {
		return
	}
	for i, planned := range m.Steps {
		if want := steps[planned.Name].want; want != nil && !planned.Ended() {
			want(&job{Tx: tx, merge: m}, &m.Steps[i])
		}
	}
}

// work does a page, and returns the claim to go on with, if any.
func (c claim) work(tx *ledger.Tx, budget int) *claim {
	m := tx.Merges.Get(c.merge)
	if !c.stands(tx, m) {
		return nil
	}
	if !c.holder {
		m.Lease++
	}
	if m.State == merge.Reserved {
		m.Enter(merge.Transferring)
	}
	m.Due = tx.Now.Add(merge.LeaseTime)
	defer tx.Merges.Put(m)
	j := &job{Tx: tx, merge: m, budget: budget, oneStep: c.oneStep}
	if j.advance(); j.blocked {
		m.Due = tx.Now.Add(blockedPause)
	}
	if j.blocked || m.Due == 0 || m.Calling != "" {
		return nil
	}
	c.lease, c.holder = m.Lease, true
	return &c
}

func (r *Runner) fail(ctx context.Context, c claim, cause error) error {
	return r.ledger.Commit(ctx, ledger.Op{Run: func(tx *ledger.Tx) error {
		if m := tx.Merges.Get(c.merge); c.stands(tx, m) && m.Current() != nil {
			m.Fail(cause.Error(), tx.Now)
			tx.Merges.Put(m)
		}
		return nil
	}})[0]
}
