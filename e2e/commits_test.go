package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/testdb"
	"github.com/onefold/onefold/internal/worker"
)

// These tests run in process, because only there can a failure be placed exactly at a commit.

// A saboteur fails commits of a world whose worker handles one item in each.
type saboteur struct {
	*apitest.World
	// after lets the commit happen before it fails. crash replaces the worker after each failure.
	after, crash bool
	// cause is what the worker's commits fail with.
	cause error

	working, spared atomic.Bool
	commits         int
}

// commit spares the second try of each commit. A worker that crashed after one makes no second try.
func (s *saboteur) commit(commit func() error) error {
	cause, spare := store.ErrUnavailable, s.spared.Load()
	if s.spared.Store(!spare); s.working.Load() {
		cause, spare = s.cause, spare && (!s.after || !s.crash)
		s.commits++
	}
	if spare {
		return commit()
	}
	if s.after {
		return errors.Join(commit(), cause)
	}
	return cause
}

func (s *saboteur) workUntil(p *pair, state merge.State) {
	s.working.Store(true)
	defer s.working.Store(false)
	defer s.spared.Store(false)
	for round := 0; p.Merge(p.merge).State != state; round++ {
		if round == 200 {
			s.T.Fatalf("the merge is stuck: %+v", p.Merge(p.merge))
		}
		s.Worker.Runner.PageItems = 1
		if _, err := s.Worker.Round(s.T.Context()); err != nil && s.crash {
			s.Worker = worker.New(s.App)
		}
		if s.after && s.crash {
			s.Verify() // the other cases pass through the same states
		}
		s.Pass(merge.LeaseTime)
	}
}

func TestEveryCommitOfAMergeAndAnUndoFails(t *testing.T) {
	t.Parallel()
	unknown := errors.New("a failure of no known kind")
	for _, s := range []struct {
		name         string
		after, crash bool
		cause        error
	}{
		{"before, and the worker crashes", false, true, store.ErrUnavailable},
		{"after, and the worker crashes", true, true, store.ErrUnavailable},
		{"before, and the worker goes on", false, false, store.ErrUnavailable},
		{"after, and the worker goes on", true, false, store.ErrUnavailable},
		{"after, for no known reason", true, false, unknown},
	} {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			testdb.Each(t, func(t *testing.T, location string) {
				sabotage(t, &saboteur{World: apitest.NewWorld(t, location), after: s.after, crash: s.crash, cause: s.cause})
			})
		})
	}
}

func sabotage(t *testing.T, s *saboteur) {
	p := newPair(balance(t, s.Client).Client, 3)
	p.Apply(p.source, "entitlement.granted", apitest.JSON{"order_id": p.order, "product": "album"})
	p.Apply(p.source, "coupon.granted", apitest.JSON{"code": "WELCOME"})
	p.Apply(p.source, "sanction.imposed", apitest.JSON{"sanction_id": "s", "kind": "mute"})
	p.Apply(p.source, "login.added", apitest.JSON{"provider": "kakao", "subject": "1"})
	holdings := func(account string) (all string) {
		for _, list := range []string{"/entitlements", "/coupons", "/sanctions", "/logins"} {
			all += fmt.Sprintln(apitest.All[apitest.JSON](p.Client, apitest.AccountPath(account)+list, 10))
		}
		return all
	}
	before := holdings(p.source) + holdings(p.target)
	s.Ledger.DB.AroundCommit = s.commit

	p.reserve()
	p.Post(p.refund(500)).Expect(http.StatusAccepted)
	s.workUntil(p, merge.Completed)
	p.expect(553, 553)

	// The target spends 20 more than it brought.
	p.spend(p.Client, 520)
	p.undo()
	p.Post(p.grant(p.source, 7)).Expect(http.StatusAccepted)
	s.workUntil(p, merge.NeedsReconciliation)
	p.expect(40, 0)
	p.Correct(p.merge, "reconcile", apitest.JSON{"resolution": "collect"}).Expect(http.StatusOK)
	s.workUntil(p, merge.Reconciled)
	p.expect(60, -20)

	const items = 9 // four lots, an order, and one of each of the rest
	p.expectJournal(items)
	if after := holdings(p.source) + holdings(p.target); after != before {
		t.Errorf("the accounts had\n%sand now have\n%s", before, after)
	}
	if s.commits < 2*items {
		t.Errorf("the worker made only %d commits", s.commits)
	}
}

func TestAWorkerThatLostItsLeaseWritesNothing(t *testing.T) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) {
		w := apitest.NewWorld(t, location)
		p := newPair(w.Client, 5)
		p.reserve()
		first, second := w.Merges.NewRunner(), w.Merges.NewRunner()
		first.PageItems, second.PageItems = 1, 1
		expectMoved := func(round func() (bool, error), want int64) {
			t.Helper()
			_, err := round()
			if check(t, err); p.Merge(p.merge).Steps[0].Items != want {
				t.Fatalf("%d lots have moved, want %d", p.Merge(p.merge).Steps[0].Items, want)
			}
		}
		byFirst := func() (bool, error) { return first.Round(t.Context()) }
		bySecond := func() (bool, error) { return second.Round(t.Context()) }
		expectMoved(byFirst, 1)
		expectMoved(bySecond, 1)
		w.Pass(merge.LeaseTime)
		expectMoved(bySecond, 2)
		expectMoved(byFirst, 2)
		expectMoved(bySecond, 3)
		w.Pass(merge.LeaseTime)
		w.Work()
		p.expect(605, 605)
	})
}
