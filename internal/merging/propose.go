package merging

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A Proposal asks for Source to be merged into Target.
type Proposal struct {
	ID     id.Merge   `json:"id" doc:"Your own ID for the merge. Sending the same proposal again changes nothing."`
	Source id.Account `json:"source"`
	Target id.Account `json:"target"`
}

// Propose creates a merge. It reserves nothing.
func (s *Merges) Propose(ctx context.Context, caller access.Caller, p Proposal) (Merge, error) {
	if err := cmp.Or(caller.May(access.ProposeMerges), id.Check("id", p.ID), id.Check("source", p.Source), id.Check("target", p.Target)); err != nil {
		return Merge{}, err
	}
	want := func(tx *ledger.Tx) {
		tx.Merges.Want(p.ID)
		tx.WantRepresentative(p.Source)
		tx.WantRepresentative(p.Target)
	}
	return ledger.Write(ctx, s.ledger, want, func(tx *ledger.Tx) (Merge, error) {
		if m := tx.Merges.Get(p.ID); m != nil {
			if !m.WasProposedAs(p.Source, p.Target) {
				return Merge{}, problem.New(problem.MergeConflict, "merge %q was proposed with other accounts: give a new merge a new id", p.ID)
			}
			return viewOf(m), nil
		}
		if _, _, err := pair(tx, p.Source, p.Target); err != nil {
			return Merge{}, err
		}
		m := merge.New(p.ID, p.Source, p.Target, tx.Now)
		tx.Merges.Put(m)
		tx.Record(caller.Did("merge.propose", string(m.ID), fmt.Sprintf("%s into %s", m.Source, m.Target)))
		return viewOf(m), nil
	})
}

// An Attestation says that the company's backend has just authenticated an account.
type Attestation struct {
	AccountID       id.Account        `json:"account_id"`
	Method          merge.Method      `json:"method" enum:"attested"`
	AuthenticatedAt time.Time         `json:"authenticated_at" doc:"Within the last 10 minutes."`
	Login           *event.Credential `json:"login,omitempty" doc:"The login that was used. Proving a source's login is what keeps it active."`
}

// Prove adds an attested proof to a proposal.
func (s *Merges) Prove(ctx context.Context, caller access.Caller, mergeID id.Merge, a Attestation) (Merge, error) {
	var badLogin error
	if a.Login != nil {
		badLogin = a.Login.Check("login")
	}
	return s.commit(ctx, change{caller, access.ActForCustomers, mergeID, "merge.prove", string(a.AccountID),
		func(tx *ledger.Tx, m *merge.Merge) (bool, error) {
			if a.AccountID != m.Source && a.AccountID != m.Target {
				return false, NotInMerge(m)
			}
			proven := tx.Representative(a.AccountID)
			proof := merge.Proof{Account: a.AccountID, Generation: proven.Generation, Method: merge.Attested, At: tick.Of(a.AuthenticatedAt)}
			if a.Login != nil {
				proof.Login = tx.LoginFingerprint(*a.Login)
			}
			if m.HasProof(proof) {
				return false, nil
			}
			if err := m.Expect(merge.Proposed, "proven"); err != nil {
				return false, err
			}
			if a.Login != nil {
				if login := tx.FindLogin(proven, proof.Login); login == nil || login.Status == logins.Dropped {
					return false, problem.New(problem.ProofInvalid, "login is not one of account %q: send login.added first, or leave login out", a.AccountID)
				}
			}
			return true, m.Prove(proof, tx.Now)
		}}, id.Check("account_id", a.AccountID), badLogin)
}

// A Selection changes a proposal's choices. What it omits stays as it was.
type Selection struct {
	Representative id.Account `json:"representative,omitempty" doc:"The account that stays. Naming the source swaps source and target, before the other choices are read."`
	merge.Choices
}

// Choose records which account stays, and what moves.
func (s *Merges) Choose(ctx context.Context, caller access.Caller, mergeID id.Merge, selection Selection) (Merge, error) {
	return s.commit(ctx, change{caller, access.ActForCustomers, mergeID, "merge.choose", "",
		func(tx *ledger.Tx, m *merge.Merge) (bool, error) {
			if err := m.Expect(merge.Proposed, "changed"); err != nil {
				return false, err
			}
			if caller.Role == access.Customer {
				if _, err := m.StandingProofs(merge.Pair{tx.Representative(m.Source), tx.Representative(m.Target)}, caller.Browser, tx.Now); err != nil {
					return false, err
				}
			}
			return m.Choose(selection.Representative, selection.Choices)
		}})
}
