package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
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

// A StoredEvent is an event with its data.
type StoredEvent struct {
	PastEvent
	Data json.RawMessage `json:"data" doc:"As it is stored. Unless the event is held, a keyed hash stands for a login's subject or a sanction's reason."`
}

// StoredEvents is Timeline with the data, also for an ID that has only held facts. The caller must audit that.
func (l *Ledger) StoredEvents(ctx context.Context, caller access.Caller, member id.Account, at PageAt) (Page[StoredEvent], error) {
	if err := caller.May(access.ExportPeople); err != nil {
		return Page[StoredEvent]{}, err
	}
	return Read(ctx, l, func(tx *Tx) (page Page[StoredEvent], _ error) {
		if _, _, err := tx.Resolve(member); err != nil && !tx.HasOnlyHeldFacts(member) {
			return page, err
		}
		representative := tx.Representative(member)
		past, err := holder{tx, representative, representative.Members()}.timeline(at)
		for _, e := range past.Items {
			data := tx.Events.Get(e.ID).Data
			if e.Status == event.Held && e.Type.IsPersonal() {
				held, err := tx.unseal(tx.Holds.Get(e.ID))
				if err != nil {
					return page, err
				}
				data = held.Canonical(func(personal string) string { return personal })
			}
			page.Items = append(page.Items, StoredEvent{e, json.RawMessage(data)})
		}
		page.Next = past.Next
		return page, err
	})
}
