package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
)

// A ClaimCodeRequest asks for a code to a legacy account's exported contact.
type ClaimCodeRequest struct {
	System        link.System `json:"system,omitempty" doc:"Needed if there are several."`
	LegacyAccount string      `json:"legacy_account" doc:"Its ID, email or phone, as the customer typed it."`
	Visitor
}

// A Claim has one proof: a code, a password with legacy_account, or a login.
type Claim struct {
	System        link.System       `json:"system,omitempty" doc:"Needed if there are several, except with a code."`
	Code          string            `json:"code,omitempty" maxLength:"100"`
	LegacyAccount string            `json:"legacy_account,omitempty" doc:"Its ID, email or phone, as the customer typed it."`
	Password      string            `json:"password,omitempty" maxLength:"1024"`
	Login         *event.Credential `json:"login,omitempty" doc:"One that your backend has just authenticated afresh."`
	Visitor
}

func (s *server) claimRoutes() {
	const path = "POST /v1/accounts/{id}"
	handle(s, route{path + "/handover", "handOver", "Get the link that takes a signed-in customer to the claim pages", access.HandOver, 0},
		func(ctx context.Context, caller access.Caller, in *with[id.Account, *proving.HandoverRequest]) (proving.Link, error) {
			return s.Proofs.Handover(ctx, caller, in.ID, *cmp.Or(in.Body, &proving.HandoverRequest{}))
		})
	register(s, s.operation(route{path + "/claims/codes", "sendClaimCode", "Send a code to a legacy account, if there is one", access.ActForCustomers, http.StatusAccepted}),
		func(ctx context.Context, caller access.Caller, in *with[id.Account, ClaimCodeRequest]) (*struct{}, error) {
			caller, err := s.callerFor(caller, in.Body.Visitor)
			if err != nil {
				return nil, err
			}
			_, err = s.Proofs.SendClaimCode(ctx, caller, proving.Customer{Account: in.ID, System: in.Body.System}, in.Body.LegacyAccount)
			return &struct{}{}, err
		})
	handle(s, route{path + "/claims", "claim", "Claim a legacy account for a signed-in customer", access.ActForCustomers, 0},
		func(ctx context.Context, caller access.Caller, in *with[id.Account, Claim]) (none linking.ClaimOutcome, _ error) {
			caller, err := s.callerFor(caller, in.Body.Visitor)
			if err != nil {
				return none, err
			}
			c, customer := in.Body, proving.Customer{Account: in.ID, System: in.Body.System}
			switch [...]bool{c.Code != "", c.Password != "", c.Login != nil} {
			case [...]bool{true, false, false}:
				return s.Proofs.ClaimByCode(ctx, caller, customer, c.Code)
			case [...]bool{false, true, false}:
				return s.Proofs.ClaimByPassword(ctx, caller, customer, c.LegacyAccount, c.Password)
			case [...]bool{false, false, true}:
				return s.Proofs.ClaimByLogin(ctx, caller, customer, contact.NewLogin(string(c.Login.Provider), string(c.Login.Subject)), true)
			}
			return none, problem.Invalid("a claim has one proof: send code, password or login")
		})
}
