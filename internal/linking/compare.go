package linking

import (
	"context"
	"fmt"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/vault"
)

const comparedPurpose vault.Purpose = "compared records"

var errRecordsChanged = problem.New(problem.VersionConflict, "the records have changed since they were compared: read them again")

// fingerprint stands for the records that a person compares, and gives none of them away. A visit of
// the customer's does not change it.
func (tx *session) fingerprint(legacy []link.Legacy, accounts ...id.Account) string {
	var parts []string
	add := func(e Evidence) {
		e.LastSeenAt = time.Time{}
		parts = append(parts, fmt.Sprintf("%#v", e))
	}
	for _, hash := range legacy {
		if row := tx.LegacyAccounts.Get(hash); row != nil {
			add(evidenceOf(new(tx.openLegacy(row))))
		}
	}
	for _, account := range accounts {
		add(evidenceOf(new(tx.currentRecord(account))))
	}
	return tx.Vault.Fingerprint(comparedPurpose, parts...)
}

func (tx *session) caseFingerprint(r *link.Review) string {
	return fmt.Sprint(r.Version, ".", tx.fingerprint(r.Members(), r.Candidates...))
}

// A Pair is a legacy account beside an account that an operator has named.
type Pair struct {
	FoundAccount
	// Current is that account and, if it is an old ID, its representative.
	Current []Candidate
	// Seen changes whenever one of the records does.
	Seen string
}

// Compare puts a legacy account beside any account, on record.
func (s *Links) Compare(ctx context.Context, caller access.Caller, system link.System, legacyID match.ID, accountID id.Account) (Pair, error) {
	if err := id.Check("account_id", accountID); err != nil {
		return Pair{}, err
	}
	return disclose(ctx, s, caller, access.ReviewLinks, "link.compare", func(tx *session, entry *audit.Record) (Pair, error) {
		row, err := tx.findLegacy(system, legacyID)
		if err != nil {
			return Pair{}, err
		}
		_, representative, err := tx.Resolve(accountID)
		if err != nil {
			return Pair{}, err
		}
		entry.Subject, entry.Note = string(row.Hash), string(accountID)
		legacy, accounts := new(tx.openLegacy(row)), []id.Account{accountID}
		if representative.ID != accountID {
			accounts = append(accounts, representative.ID)
		}
		return Pair{
			FoundAccount{tx.viewOf(row), evidenceOf(legacy)},
			convert(accounts, func(a id.Account) Candidate { return tx.candidate(legacy, a) }),
			tx.fingerprint([]link.Legacy{row.Hash}, accounts...),
		}, nil
	})
}
