package api

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
)

func (s *server) changeRoutes() {
	const summary = "List merges, undos, links and revocations in commit order; every page has a next_cursor to poll with"
	handleList(s, route{"GET /v1/changes", "listChanges", summary, access.ReadChanges, 0},
		func(ctx context.Context, caller access.Caller, _ *Paged, at ledger.PageAt) (ledger.Page[ledger.Change], error) {
			return s.Ledger.Changes(ctx, caller, at)
		})
}
