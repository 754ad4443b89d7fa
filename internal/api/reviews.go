package api

import (
	"context"
	"net/http"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/link"
)

// OfSystem is the query of a route that can keep to one legacy system.
type OfSystem struct {
	System link.System `query:"system"`
}

func (s *server) reviewRoutes() {
	type queueQuery struct {
		OfSystem
		Paged
	}
	handleList(s, route{"GET /v1/reviews", "listReviews", "List the open cases, most urgent first, on record", access.ReviewLinks, 0},
		func(ctx context.Context, caller access.Caller, in *queueQuery, at ledger.PageAt) (ledger.Page[linking.Review], error) {
			return s.Links.Reviews(ctx, caller, in.System, at)
		})
	handle(s, route{"POST /v1/reviews/next", "takeReview", "Take the next free case for ten minutes", access.ReviewLinks, 0},
		func(ctx context.Context, caller access.Caller, in *OfSystem) (linking.Case, error) {
			return s.Links.TakeNext(ctx, caller, in.System)
		})
	handle(s, route{"GET /v1/reviews/{id}", "getReview", "Read a case with its evidence, on record", access.ReviewLinks, 0},
		func(ctx context.Context, caller access.Caller, in *Named[link.Legacy]) (linking.Case, error) {
			return s.Links.Case(ctx, caller, in.ID)
		})
	handle(s, route{"POST /v1/reviews/{id}/decision", "decideReview", "Link a case's legacy accounts to an account, or to none", access.ReviewLinks, 0},
		func(ctx context.Context, caller access.Caller, in *with[link.Legacy, linking.Decision]) (linking.Review, error) {
			return s.Links.Decide(ctx, caller, in.ID, in.Body)
		})
	register(s, s.operation(route{"POST /v1/reviews/{id}/ask", "askForReview", "Put a case first, because its customer has asked", access.AnnotateLinks, http.StatusNoContent}),
		func(ctx context.Context, caller access.Caller, in *Named[link.Legacy]) (*struct{}, error) {
			return &struct{}{}, s.Links.Ask(ctx, caller, in.ID)
		})
}
