package ledger

import (
	"errors"
	"slices"
	"time"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/restrictions"
	"github.com/onefold/onefold/internal/store"
)

// Secrets is what the ledger keeps sealed of a merged account, beside its profiles.
type Secrets struct {
	Logins          []KeptLogin      `json:"logins"`
	SanctionReasons []SanctionReason `json:"sanction_reasons"`
}

// A KeptLogin is a login that the account has or had.
type KeptLogin struct {
	Login
	AccountID id.Account `json:"account_id"`
	AddedAt   time.Time  `json:"added_at"`
	Removed   bool       `json:"removed"`
}

// A SanctionReason is why the company imposed a sanction.
type SanctionReason struct {
	SanctionID restrictions.Name `json:"sanction_id"`
	Reason     string            `json:"reason"`
}

// SecretsOf decrypts them. The caller must audit that.
func (tx *Tx) SecretsOf(representative *account.Account) (s Secrets, failures error) {
	removed := tx.Logins.Scan(store.RemovedLogins.Of(representative.Members(), store.Filter{}))
	for _, row := range slices.AppendSeq(tx.LoginsHeld(representative), removed) {
		login, err := tx.Reveal(row)
		s.Logins, failures = append(s.Logins, KeptLogin{login, row.Origin, row.Tick.UTC(), row.Removed}), errors.Join(failures, err)
	}
	for row := range tx.Sanctions.Scan(sanctionsOf(representative)) {
		if len(row.Reason) > 0 {
			reason, err := tx.Vault.Open(reasonPurpose, string(row.Origin), row.Reason)
			s.SanctionReasons, failures = append(s.SanctionReasons, SanctionReason{row.Name, string(reason)}), errors.Join(failures, err)
		}
	}
	s.SanctionReasons = slices.Compact(s.SanctionReasons)
	return s, failures
}
