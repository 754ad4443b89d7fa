package merging

import (
	"slices"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/vault"
)

const contactPurpose vault.Purpose = "contact"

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
	if err == nil {
		err = dropLapsed(tx, m)
	}
	return m, merge.Pair{source, target}, err
}

// ContactFingerprint returns the keyed hash by which a proof names a mailbox or phone.
func ContactFingerprint(tx *ledger.Tx, contact proof.Contact) string {
	return tx.Vault.Fingerprint(contactPurpose, contact.Address)
}

// VerifiedContacts returns an account's own.
func VerifiedContacts(tx *ledger.Tx, accountID id.Account) ([]proof.Contact, error) {
	record, err := tx.ProfileRecord(accountID)
	if record == nil || err != nil {
		return nil, err
	}
	return proof.ContactsOf(&record.Account, true), nil
}

// HasContact reports whether a fingerprint is of one of the account's verified contacts.
func HasContact(tx *ledger.Tx, accountID id.Account, fingerprint string) (bool, error) {
	contacts, err := VerifiedContacts(tx, accountID)
	return slices.ContainsFunc(contacts, func(c proof.Contact) bool { return ContactFingerprint(tx, c) == fingerprint }), err
}

// dropLapsed forgets the proofs whose contact is no longer the account's, as when its owner has shut a thief out.
func dropLapsed(tx *ledger.Tx, m *merge.Merge) (err error) {
	m.Proofs = slices.DeleteFunc(m.Proofs, func(p merge.Proof) bool {
		if p.Contact == "" || err != nil {
			return false
		}
		var kept bool
		kept, err = HasContact(tx, p.Account, p.Contact)
		return !kept && err == nil
	})
	return err
}

// NotInMerge refuses a proof of some third account.
func NotInMerge(m *merge.Merge) error {
	return problem.New(problem.ProofInvalid, "account_id is neither account of merge %q: prove %q or %q", m.ID, m.Source, m.Target)
}
