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

// erasedRecord is how the rules see an erased account, on either side.
var erasedRecord = profile.Record{Account: match.Account{Status: match.Withdrawn}}

func (tx *session) isErased(accountID id.Account) bool {
	row := tx.Accounts.Get(accountID)
	return row != nil && row.CheckIntact() != nil
}

func (tx *session) openLegacy(row *store.LegacyAccount) profile.Record {
	if row.Reason == link.Erased {
		return erasedRecord
	}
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

func removedLoginsOf(origins ...id.Account) store.Range[logins.ID, logins.Login] {
	return store.RemovedLogins.Of(origins, store.Filter{})
}

// currentRecord returns an ID as the rules see it. What events and merges have made of a login counts
// over what an export said.
func (tx *session) currentRecord(account id.Account) (record profile.Record) {
	if stored := must(tx.ProfileRecord(account)); stored != nil {
		record = *stored
	} else if tx.isErased(account) {
		record = erasedRecord
	}
	record.ID, record.Logins = match.ID(account), tx.standingLogins(account, record.Logins)
	for held := range tx.Logins.Scan(loginsOf(account)) {
		login := tx.asExported(held)
		record.Logins = slices.DeleteFunc(record.Logins, func(l contact.Login) bool { return l == login })
		if held.Status == logins.Active && login != "" {
			record.Logins = append(record.Logins, login)
		}
	}
	return record
}

// standingLogins leaves out the exported logins that were removed, and all those of an old ID: a
// source's login survives a merge only if it was proven, and then an event has added it.
func (tx *session) standingLogins(account id.Account, exported []contact.Login) []contact.Login {
	if len(exported) == 0 || tx.Representative(account).ID != account {
		return nil
	}
	for removed := range tx.Logins.Scan(removedLoginsOf(tx.Representative(account).Members()...)) {
		login := tx.asExported(removed)
		exported = slices.DeleteFunc(exported, func(l contact.Login) bool { return l == login })
	}
	return exported
}

func (tx *session) asExported(login *logins.Login) contact.Login {
	revealed := must(tx.Reveal(login))
	return contact.NewLogin(string(revealed.Provider), string(revealed.Subject))
}

func (tx *session) fingerprintOf(login string) logins.Fingerprint {
	provider, subject, _ := strings.Cut(login, ":")
	return tx.LoginFingerprint(event.Credential{Provider: logins.Provider(provider), Subject: logins.Subject(subject)})
}
