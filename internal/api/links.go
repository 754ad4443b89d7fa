package api

import (
	"context"
	"net/http"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

// InSystem is a path that names a legacy system.
type InSystem struct {
	System link.System `path:"system"`
}

// AtLegacyAccount is a path that names a legacy account.
type AtLegacyAccount struct {
	InSystem
	LegacyID match.ID `path:"legacy_id" doc:"Percent-encoded."`
}

// AtLink is a path that names a link.
type AtLink struct {
	Key link.Key `path:"link_key"`
}

// AtLegacyOrder is a path that names a legacy order.
type AtLegacyOrder struct {
	OrderID string `path:"order_id" doc:"Percent-encoded."`
}

// A HandLink links a legacy account by hand.
type HandLink struct {
	AccountID id.Account `json:"account_id"`
	Justification
}

// A SearchQuery travels in a body, because URLs end up in logs.
type SearchQuery struct {
	Query string `json:"query" minLength:"1" maxLength:"320" doc:"A whole email, phone, legacy or current ID, order number or link key."`
}

func (s *server) linkRoutes() {
	handleList(s, route{"GET /v1/accounts/{id}/history", "listHistory", "List its legacy orders, newest first, on record", access.ReadLinks, 0},
		func(ctx context.Context, caller access.Caller, in *listOf[id.Account], at ledger.PageAt) (ledger.Page[linking.LegacyOrder], error) {
			return s.Links.History(ctx, caller, in.ID, at)
		})
	handleList(s, route{"GET /v1/accounts/{id}/links", "listLinks", "List its linked legacy accounts, on record", access.ReadLinks, 0},
		func(ctx context.Context, caller access.Caller, in *listOf[id.Account], at ledger.PageAt) (ledger.Page[linking.LegacyAccount], error) {
			return s.Links.LinksOf(ctx, caller, in.ID, at)
		})

	type historyQuery struct {
		AtLink
		Paged
	}
	handleList(s, route{"GET /v1/links/{link_key}/history", "listLinkHistory", "List a link's legacy orders, newest first, on record", access.ReadLinks, 0},
		func(ctx context.Context, caller access.Caller, in *historyQuery, at ledger.PageAt) (ledger.Page[linking.LegacyOrder], error) {
			return s.Links.LinkHistory(ctx, caller, in.Key, at)
		})
	type noteRequest struct {
		AtLink
		AtLegacyOrder
		Body linking.NewNote
	}
	handle(s, route{"POST /v1/links/{link_key}/orders/{order_id}/notes", "addNote", "Record a return or a note against a legacy order", access.AnnotateLinks, http.StatusCreated},
		func(ctx context.Context, caller access.Caller, in *noteRequest) (linking.Note, error) {
			return s.Links.AddNote(ctx, caller, in.Key, in.OrderID, in.Body)
		})
	type unlinkRequest struct {
		AtLink
		Body *Justification
	}
	handle(s, route{"DELETE /v1/links/{link_key}", "unlink", "End a link, and learn who read its history", access.ReviewLinks, 0},
		func(ctx context.Context, caller access.Caller, in *unlinkRequest) (linking.Unlinking, error) {
			if in.Body == nil {
				in.Body = &Justification{}
			}
			return s.Links.Unlink(ctx, caller, in.Key, in.Body.Reason)
		})
	s.legacyRoutes()
	s.reviewRoutes()
	s.batchRoutes()
}

func (s *server) legacyRoutes() {
	const path = "/v1/legacy/{system}"
	handle(s, route{"GET " + path + "/accounts/{legacy_id}", "getLegacyAccount", "Read a legacy account's outcome and link key, on record", access.ReadLinks, 0},
		func(ctx context.Context, caller access.Caller, in *AtLegacyAccount) (linking.LegacyAccount, error) {
			return s.Links.LegacyAccount(ctx, caller, in.System, in.LegacyID)
		})
	type linkRequest struct {
		AtLegacyAccount
		Body HandLink
	}
	handle(s, route{"POST " + path + "/accounts/{legacy_id}/link", "linkByHand", "Link a legacy account by hand", access.ReviewLinks, 0},
		func(ctx context.Context, caller access.Caller, in *linkRequest) (linking.LegacyAccount, error) {
			return s.Links.Link(ctx, caller, in.System, in.LegacyID, in.Body.AccountID, in.Body.Reason)
		})
	type exportQuery struct {
		InSystem
		Paged
	}
	handleList(s, route{"GET " + path + "/accounts", "exportLegacyAccounts", "List a system's outcomes and link keys, on record", access.RunMigration, 0},
		func(ctx context.Context, caller access.Caller, in *exportQuery, at ledger.PageAt) (ledger.Page[linking.LegacyAccount], error) {
			return s.Links.LegacyAccounts(ctx, caller, in.System, at)
		})
	type orderQuery struct {
		InSystem
		AtLegacyOrder
	}
	handle(s, route{"GET " + path + "/orders/{order_id}", "getLegacyOrder", "Read a legacy order, on record", access.ReadLinks, 0},
		func(ctx context.Context, caller access.Caller, in *orderQuery) (linking.LegacyOrder, error) {
			return s.Links.Order(ctx, caller, in.System, in.OrderID)
		})
	handle(s, route{"POST /v1/legacy/search", "searchLegacy", "Find accounts and legacy orders, on record", access.ReviewLinks, 0},
		func(ctx context.Context, caller access.Caller, in *struct{ Body SearchQuery }) (linking.Found, error) {
			return s.Links.Search(ctx, caller, in.Body.Query)
		})
}
