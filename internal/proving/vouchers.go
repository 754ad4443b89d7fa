package proving

import (
	"context"
	"crypto/rand"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
)

// A Voucher is an operator's word that the customer holds an account whose contacts are lost.
type Voucher struct {
	AccountID id.Account `json:"account_id"`
	Evidence  string     `json:"evidence" minLength:"1" maxLength:"2000" doc:"What was checked, for the second operator to judge."`
}

// Vouch opens a voucher, unless the account has one open in that merge. It proves nothing until
// another operator approves it.
func (p *Proofs) Vouch(ctx context.Context, caller access.Caller, mergeID id.Merge, v Voucher) (SupportCase, error) {
	return onAccount(ctx, p, caller, access.VouchForCustomers, mergeID, v.AccountID, func(tx *ledger.Tx, m *merge.Merge, a *account.Account) (SupportCase, error) {
		if err := checkNote("evidence", v.Evidence); err != nil {
			return SupportCase{}, err
		}
		for _, c := range tx.CasesOf(m.ID) {
			if c.Kind != proof.Voucher || c.State != proof.Open || c.Account != a.ID {
				continue
			}
			if view, err := viewOf(tx, c); err != nil || view.OpenedBy == caller.Name && view.Note == v.Evidence {
				return view, err
			}
			return SupportCase{}, problem.New(problem.WrongState, "%q has vouched for account %q already: approve or reject that voucher first", c.OpenedBy, a.ID)
		}
		c := &proof.Case{ID: proof.CaseID(rand.Text()), Kind: proof.Voucher, Merge: m.ID, Account: a.ID, Generation: a.Generation}
		open(tx, caller, c, v.Evidence)
		return viewOf(tx, c)
	})
}

// Approve makes a voucher its account's proof.
func (p *Proofs) Approve(ctx context.Context, caller access.Caller, caseID proof.CaseID, reason string) (SupportCase, error) {
	return p.end(ctx, caller, proof.Voucher, caseID, proof.Approved, reason, func(tx *ledger.Tx, c *proof.Case) error {
		if c.OpenedBy == caller.Name {
			return problem.New(problem.Forbidden, "%q wrote this voucher: another operator must approve it", caller.Name)
		}
		m, pair, err := merging.ProposalOf(tx, c.Merge)
		if err != nil {
			return err
		}
		a := pair.Find(c.Account)
		if a.Generation != c.Generation {
			return problem.New(problem.ProofInvalid, "account %q was merged or split since it was vouched for: reject the voucher, and vouch anew", a.ID)
		}
		return addProof(tx, caller, m, a, merge.Proof{Method: merge.Vouched})
	})
}

// Reject ends a voucher without a proof. Its author may do that too.
func (p *Proofs) Reject(ctx context.Context, caller access.Caller, caseID proof.CaseID, reason string) (SupportCase, error) {
	return p.end(ctx, caller, proof.Voucher, caseID, proof.Rejected, reason, nil)
}
