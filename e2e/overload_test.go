package e2e

import (
	"net/http"
	"sync"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/store"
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
