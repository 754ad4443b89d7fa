package store

import (
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

type accountRow = account.Account

var accountTable = newTable(table[id.Account, accountRow]{
	name: "accounts", keys: 1,
	key:         func(a *accountRow) *id.Account { return &a.ID },
	lock:        func(tx *Tx) *Rows[id.Account, accountRow] { return tx.Accounts },
	bringsAlong: "representative",
	stamp:       func(a *accountRow) *int64 { return &a.Stamp },
	clone:       (*accountRow).Clone,
	columns: columns[accountRow]{
		text("id", func(a *accountRow) *id.Account { return &a.ID }),
		text("representative", func(a *accountRow) *id.Account { return &a.Representative }),
		flag("known", func(a *accountRow) *bool { return &a.Known }),
		number("merged_at", func(a *accountRow) *tick.Time { return &a.MergedAt }),
		number("erasure", func(a *accountRow) *account.Erasure { return &a.Erasure }),
		number("issued", func(a *accountRow) *points.Amount { return &a.Issued }),
		list("wallets", func(a *accountRow) *points.Wallets { return &a.Wallets }),
		text("last_merge", func(a *accountRow) *id.Merge { return &a.LastMerge }),
		text("last_event", func(a *accountRow) *id.Event { return &a.LastEvent }),
		list("old_ids", func(a *accountRow) *[]id.Account { return &a.OldIDs }),
		number("generation", func(a *accountRow) *account.Generation { return &a.Generation }),
		number("clock", func(a *accountRow) *tick.Time { return &a.Clock }),
		number("sessions_valid_after", func(a *accountRow) *tick.Time { return &a.SessionsValidAfter }),
		text("running", func(a *accountRow) *id.Merge { return &a.Running }),
		flag("moving", func(a *accountRow) *bool { return &a.Moving }),
		flag("frozen", func(a *accountRow) *bool { return &a.Frozen }),
		flag("backlog", func(a *accountRow) *bool { return &a.Backlog }),
		flag("sanctioned", func(a *accountRow) *bool { return &a.Sanctioned }),
		number("stamp", func(a *accountRow) *int64 { return &a.Stamp }),
	},
})

// A Profile is an account.Profile, encrypted.
type Profile struct {
	Account id.Account
	Sealed  []byte
}

var profileTable = newTable(table[id.Account, Profile]{
	name: "profiles", keys: 1,
	key:   func(p *Profile) *id.Account { return &p.Account },
	guard: func(account id.Account) id.Account { return account },
	columns: columns[Profile]{
		text("account", func(p *Profile) *id.Account { return &p.Account }),
		sealed("sealed", func(p *Profile) *[]byte { return &p.Sealed }, ProfilePurpose, func(p *Profile) string { return string(p.Account) }),
	},
})

// AccountsWithBacklog returns representatives whose held facts can apply now.
func (tx *Tx) AccountsWithBacklog(limit int) []*account.Account {
	return accountTable.all(tx, `WHERE backlog AND known AND NOT moving AND representative = id ORDER BY id LIMIT $1`, int64(limit))
}

func texts[T ~string](values []T) []string {
	plain := make([]string, len(values))
	for i, value := range values {
		plain[i] = string(value)
	}
	return plain
}
