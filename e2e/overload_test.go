package e2e

import (
	"net/http"
	"sync"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/testdb"
)

// The balancer sends again only after a 503 that has Retry-After.
func TestOverloadIsRefusedNotQueued(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		const batches = 24
		server := s.serve()
		api := balance(t, server.Client)
		api.Create("a")
		var senders sync.WaitGroup
		defer senders.Wait()
		// While the account is locked, its writes pile up.
		check(t, s.open().Write(t.Context(), func(tx *store.Tx) error {
			tx.Accounts.Get("a")
			for range batches {
				senders.Go(func() {
					events := make([]apitest.JSON, ledger.MaxBatch)
					for i := range events {
						events[i] = apitest.Event("a", "points.granted", apitest.JSON{"amount": 1})
					}
					api.Call(http.MethodPost, "/v1/events/batch", apitest.JSON{"events": events}).Expect(http.StatusOK)
				})
			}
			api.awaitSetback("overloaded")
			server.Call(http.MethodGet, "/healthz", nil).Expect(http.StatusOK)
			expectBalance(server.Client, "a", 0)
			return nil
		}))
		senders.Wait()
		expectBalance(server.Client, "a", batches*ledger.MaxBatch)
		s.verify()
	})
}

// open connects the test itself to the site's database.
func (s *site) open() *store.DB {
	db, err := store.Open(s.t.Context(), s.db)
	check(s.t, err)
	s.t.Cleanup(func() { check(s.t, db.Close()) })
	return db
}

func TestALockedAccountHoldsUpOnlyItself(t *testing.T) {
	t.Parallel()
	s := newSite(t, testdb.Postgres(t))
	api := s.serve("--workers", "0")
	locked, free := newPair(api.Client, 0), newPair(api.Client, 0)
	locked.reserve()
	free.reserve()
	grant := locked.grant(locked.source, 7)
	check(t, s.open().Write(t.Context(), func(tx *store.Tx) error {
		// This stands for an administrator's open transaction, which nothing ends.
		tx.Exec("SET LOCAL idle_in_transaction_session_timeout = 0")
		tx.Accounts.Get(id.Account(locked.source))
		s.start("worker")
		together(
			func() { locked.Post(grant).Refused(http.StatusServiceUnavailable, "unavailable") },
			func() { accepted(free.Client, free.Post(free.grant(free.source, 7))) },
			func() { free.await(merge.Completed) })
		return nil
	}))
	accepted(api.Client, api.Post(grant))
	locked.await(merge.Completed)
	locked.expect(607, 607)
	free.expect(607, 607)
	s.verify()
}
