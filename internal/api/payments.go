package api

import (
	"context"
	"io"
	"net/http"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/payments"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/payment"
)

// A Payer is the account that a provider's customer or payment belongs to.
type Payer struct {
	AccountID id.Account `json:"account_id"`
}

type payerOf struct {
	Provider payment.Provider `path:"provider" enum:"stripe,shopify,toss"`
	Named[string]
	Body Payer
}

func (s *server) paymentRoutes(mux *http.ServeMux) {
	handle(s, route{"PUT /v1/payments/{provider}/customers/{id}", "mapCustomer", "Say whose a provider's customer is", access.UseEvents, 0},
		func(ctx context.Context, caller access.Caller, in *payerOf) (payments.Mapping, error) {
			return payments.MapCustomer(ctx, s.Ledger, caller, in.Provider, in.ID, in.Body.AccountID)
		})
	handle(s, route{"PUT /v1/payments/{provider}/orders/{id}", "assignOrder", "Say whose one payment is", access.UseEvents, 0},
		func(ctx context.Context, caller access.Caller, in *payerOf) (payments.Acknowledgement, error) {
			return payments.AssignOrder(ctx, s.Ledger, caller, payment.Key{Order: id.Order(in.ID), Provider: in.Provider}, in.Body.AccountID)
		})
	handleList(s, route{"GET /v1/payments/waiting", "listWaitingPayments", "List the payments that wait for an account", access.ReadAccounts, 0},
		func(ctx context.Context, caller access.Caller, _ *Paged, at ledger.PageAt) (ledger.Page[payments.WaitingPayment], error) {
			return payments.Waiting(ctx, s.Ledger, caller, at)
		})
	mux.HandleFunc("POST /webhooks/{name}", s.receivePayment)
}

// receivePayment takes no key: the provider's signature over the body's exact bytes stands for one.
func (s *server) receivePayment(w http.ResponseWriter, r *http.Request) {
	// The server has bounded the body, and a large order needs all of that room.
	body, err := io.ReadAll(r.Body)
	if err != nil && problem.CodeOf(err) == "" {
		err = problem.Invalid("the body did not arrive in time: send it again")
	}
	if err != nil {
		WriteProblem(w, r, err)
		return
	}
	acknowledgement, err := payments.Receive(r.Context(), s.Ledger, r.PathValue("name"), r.Header, body)
	if err != nil {
		WriteProblem(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = jsonFormat.Marshal(w, acknowledgement) // fails only if the provider has gone
}
