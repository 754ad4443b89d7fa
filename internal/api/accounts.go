package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
)

// either is a response whose status depends on what happened.
type either[T any] struct {
	Status int
	Body   T
}

// alsoAnswers documents a second status, with the body of 200.
func alsoAnswers(op *huma.Operation, status, description string) {
	op.Responses[status] = &huma.Response{Description: description, Content: op.Responses["200"].Content}
}

func (s *server) accountRoutes() {
	const path = "/v1/accounts/{id}"
	register(s, s.operation(route{"PUT " + path, "putAccount", "Create an account or change its profile, and link it if it matches", access.WriteAccounts, 0}),
		func(ctx context.Context, caller access.Caller, in *with[id.Account, *account.ProfileChange]) (*either[ledger.Account], error) {
			var change account.ProfileChange
			if in.Body != nil {
				change = *in.Body
			}
			put, created, err := s.Links.PutAccount(ctx, caller, in.ID, change)
			if created {
				return &either[ledger.Account]{http.StatusCreated, put}, err
			}
			return &either[ledger.Account]{http.StatusOK, put}, err
		})
	alsoAnswers(s.api.OpenAPI().Paths[path].Put, "201", "The account is new.")

	get := route{"GET " + path, "getAccount", "Resolve an ID to its representative", access.ReadAccounts, 0}
	registerBusy(s, get, s.operation(get), validAccount,
		func(ctx context.Context, caller access.Caller, in *Named[id.Account]) (*either[ledger.Account], error) {
			found, err := s.Ledger.Account(ctx, caller, in.ID)
			return &either[ledger.Account]{http.StatusOK, found}, err
		})
	handle(s, route{"GET " + path + "/profile", "getProfile", "Read an ID's profile, on record", access.ReadAccounts, 0},
		func(ctx context.Context, caller access.Caller, in *Named[id.Account]) (account.Profile, error) {
			return s.Ledger.Profile(ctx, caller, in.ID)
		})

	type sessionQuery struct {
		Named[id.Account]
		IssuedAt time.Time `query:"issued_at" required:"true" doc:"When the token was issued."`
	}
	handle(s, route{"GET " + path + "/session", "checkSession", "Check whether a token still stands", access.ReadAccounts, 0},
		func(ctx context.Context, caller access.Caller, in *sessionQuery) (ledger.Session, error) {
			return s.Ledger.Session(ctx, caller, in.ID, in.IssuedAt)
		})

	setFrozen := func(frozen bool) func(context.Context, access.Caller, *with[id.Account, Justification]) (ledger.Account, error) {
		return func(ctx context.Context, caller access.Caller, in *with[id.Account, Justification]) (ledger.Account, error) {
			return s.Ledger.SetFrozen(ctx, caller, in.ID, frozen, in.Body.Reason)
		}
	}
	handle(s, route{"POST " + path + "/freeze", "freezeAccount", "Stop decisions and merges", access.FreezeAccounts, 0}, setFrozen(true))
	handle(s, route{"POST " + path + "/unfreeze", "unfreezeAccount", "Allow decisions and merges again", access.FreezeAccounts, 0}, setFrozen(false))
}
