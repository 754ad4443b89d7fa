package merging

import (
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// Find returns a merge in any state, locked in a write.
func Find(tx *ledger.Tx, mergeID id.Merge) (*merge.Merge, error) { return find(tx, mergeID) }

// ProposalOf returns a merge that can take proofs, and its accounts.
func ProposalOf(tx *ledger.Tx, mergeID id.Merge) (*merge.Merge, merge.Pair, error) {
	m, err := find(tx, mergeID)
	if err == nil {
		wantMerge(tx, mergeID)
		err = m.Expect(merge.Proposed, "proven")
	}
	if err != nil {
		return nil, merge.Pair{}, err
	}
	source, target, err := pair(tx, m.Source, m.Target)
	return m, merge.Pair{source, target}, err
}

// NotInMerge refuses a proof of some third account.
func NotInMerge(m *merge.Merge) error {
	return problem.New(problem.ProofInvalid, "account_id is neither account of merge %q: prove %q or %q", m.ID, m.Source, m.Target)
}
