package api

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/words"
)

// A Visitor is the customer for whom a company that draws its own pages is calling.
type Visitor struct {
	Session  string         `json:"session" minLength:"1" maxLength:"200" doc:"Your own ID for the customer's browser. A code counts only in the session that asked for it."`
	ClientIP string         `json:"client_ip,omitempty" doc:"The customer's address. Without it, only the limits per account apply."`
	Language words.Language `json:"language,omitempty" enum:"en,ko" doc:"For messages."`
}

func (s *server) callerFor(caller access.Caller, v Visitor) (_ access.Caller, err error) {
	caller.Browser, caller.Language = s.Ledger.Vault.Fingerprint("session", v.Session), v.Language
	if caller.Client, err = netip.ParseAddr(v.ClientIP); err != nil && v.ClientIP != "" {
		return caller, problem.Invalid("client_ip is not an IP address: send one without a port, or leave it out")
	}
	caller.Client = caller.Client.Unmap()
	return caller, nil
}

// A CodeRequest asks for a code to an account's verified contact.
type CodeRequest struct {
	AccountID id.Account    `json:"account_id"`
	Channel   proof.Channel `json:"channel" enum:"email,sms"`
	Visitor
}

// A TypedCode is what the customer typed.
type TypedCode struct {
	AccountID id.Account `json:"account_id"`
	Code      string     `json:"code" maxLength:"100"`
	Visitor
}

func (s *server) proofRoutes() {
	handle(s, route{"POST " + mergePath + "/invite", "inviteToMerge", "Get the link on which the customer proves, previews and confirms", access.ProposeMerges, 0},
		func(ctx context.Context, caller access.Caller, in *with[id.Merge, *proving.InviteRequest]) (proving.Link, error) {
			return s.Proofs.Invite(ctx, caller, in.ID, *cmp.Or(in.Body, &proving.InviteRequest{}))
		})
	handle(s, route{"GET " + mergePath + "/proofs", "getProofs", "Show which accounts are proven, and how each could be", access.ReadMerges, 0},
		func(ctx context.Context, caller access.Caller, in *Named[id.Merge]) (proving.Checklist, error) {
			return s.Proofs.Checklist(ctx, caller, in.ID)
		})
	handle(s, route{"POST " + mergePath + "/codes", "sendCode", "Send a code to an account's verified contact", access.ActForCustomers, http.StatusAccepted},
		func(ctx context.Context, caller access.Caller, in *with[id.Merge, CodeRequest]) (proving.Way, error) {
			caller, err := s.callerFor(caller, in.Body.Visitor)
			if err != nil {
				return proving.Way{}, err
			}
			return s.Proofs.SendCode(ctx, caller, in.ID, in.Body.AccountID, in.Body.Channel)
		})
	handle(s, route{"POST " + mergePath + "/codes/check", "checkCode", "Prove an account by its code", access.ActForCustomers, 0},
		func(ctx context.Context, caller access.Caller, in *with[id.Merge, TypedCode]) (proving.Checklist, error) {
			caller, err := s.callerFor(caller, in.Body.Visitor)
			if err == nil {
				err = s.Proofs.CheckCode(ctx, caller, in.ID, in.Body.AccountID, in.Body.Code)
			}
			if err != nil {
				return proving.Checklist{}, err
			}
			return s.Proofs.Checklist(ctx, caller, in.ID)
		})
}

func (s *server) caseRoutes() {
	handle(s, route{"POST " + mergePath + "/vouchers", "vouch", "Vouch for an account whose contacts are lost", access.VouchForCustomers, http.StatusCreated},
		func(ctx context.Context, caller access.Caller, in *with[id.Merge, proving.Voucher]) (proving.SupportCase, error) {
			return s.Proofs.Vouch(ctx, caller, in.ID, in.Body)
		})
	list := func(pattern, id, summary string, kind proof.CaseKind) {
		handleList(s, route{pattern, id, summary, access.VouchForCustomers, 0},
			func(ctx context.Context, caller access.Caller, _ *Paged, at ledger.PageAt) (ledger.Page[proving.SupportCase], error) {
				return s.Proofs.OpenCases(ctx, caller, kind, at)
			})
	}
	end := func(pattern, id, summary string, use func(*proving.Proofs, context.Context, access.Caller, proof.CaseID, string) (proving.SupportCase, error)) {
		handle(s, route{pattern, id, summary, access.VouchForCustomers, 0},
			func(ctx context.Context, caller access.Caller, in *with[proof.CaseID, Justification]) (proving.SupportCase, error) {
				return use(s.Proofs, ctx, caller, in.ID, in.Body.Reason)
			})
	}
	list("GET /v1/vouchers", "listVouchers", "List the vouchers that wait for a second operator", proof.Voucher)
	end("POST /v1/vouchers/{id}/approve", "approveVoucher", "Make another operator's voucher a proof", (*proving.Proofs).Approve)
	end("POST /v1/vouchers/{id}/reject", "rejectVoucher", "End a voucher without a proof", (*proving.Proofs).Reject)
	list("GET /v1/reports", "listReports", "List customers' open reports of takeovers", proof.Report)
	end("POST /v1/reports/{id}/close", "closeReport", "Close a report", (*proving.Proofs).CloseReport)
}
