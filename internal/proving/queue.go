package proving

import (
	"cmp"
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/store"
)

// CountOpen counts the open cases of a kind.
func (p *Proofs) CountOpen(ctx context.Context, caller access.Caller, kind proof.CaseKind) (store.Count, error) {
	if err := caller.May(access.VouchForCustomers); err != nil {
		return 0, err
	}
	return ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) (store.Count, error) { return tx.CountOpenCases(kind), nil })
}

// Case returns one of a kind, in any state.
func (p *Proofs) Case(ctx context.Context, caller access.Caller, kind proof.CaseKind, caseID proof.CaseID) (SupportCase, error) {
	cases, err := p.listCases(ctx, caller, string(caseID), func(tx *ledger.Tx) []*proof.Case {
		if c := tx.Cases.Get(caseID); c != nil && c.Kind == kind {
			return []*proof.Case{c}
		}
		return nil
	})
	if len(cases) == 0 {
		return SupportCase{}, cmp.Or(err, error(problem.New(problem.NotFound, "no %s has that id: list the open ones", kind)))
	}
	return cases[0], nil
}
