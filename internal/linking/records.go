package linking

import (
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/profile"
	"github.com/onefold/onefold/internal/rules/wire"
	"github.com/onefold/onefold/internal/store"
)

func (tx *session) openLegacy(row *store.LegacyAccount) profile.Record {
	return profile.Decode(wire.Reader(must(tx.Vault.Open(accountPurpose, string(row.Hash), row.Sealed))))
}

func (tx *session) sealLegacy(hash link.Legacy, record *profile.Record) []byte {
	return tx.Vault.Seal(accountPurpose, string(hash), record.Encode(make([]byte, 0, 160)))
}

func (tx *session) openOrder(row *store.LegacyOrder) link.Order {
	return link.DecodeOrder(wire.Reader(must(tx.Vault.Open(orderPurpose, string(row.Hash), row.Sealed))))
}

func loginsOf(account id.Account) store.Range[logins.ID, logins.Login] {
	return store.HeldLogins.Of([]id.Account{account}, store.Filter{})
}

// currentRecord returns an ID as the rules see it. Where events have added a login, its status counts
// over what an export said.
func (tx *session) currentRecord(account id.Account) (record profile.Record) {
	if stored := must(tx.ProfileRecord(account)); stored != nil {
		record = *stored
	}
	record.ID = match.ID(account)
	for held := range tx.Logins.Scan(loginsOf(account)) {
		revealed := must(tx.Reveal(held))
		login := contact.NewLogin(string(revealed.Provider), string(revealed.Subject))
		record.Logins = slices.DeleteFunc(record.Logins, func(l contact.Login) bool { return l == login })
		if held.Status == logins.Active && login != "" {
			record.Logins = append(record.Logins, login)
		}
	}
	return record
}

func (tx *session) fingerprintOf(login string) logins.Fingerprint {
	provider, subject, _ := strings.Cut(login, ":")
	return tx.LoginFingerprint(event.Credential{Provider: logins.Provider(provider), Subject: logins.Subject(subject)})
}
