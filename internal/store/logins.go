package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A removed login is never put back: a new row takes its place. So the unique index on
// fingerprints holds whatever the order of one statement's updates.
var loginTable = newTable(table[logins.ID, logins.Login]{
	name: "logins", keys: 2,
	key:   func(l *logins.Login) *logins.ID { return &l.ID },
	guard: func(l logins.ID) id.Account { return l.Origin },
	columns: columns[logins.Login]{
		text("origin", func(l *logins.Login) *id.Account { return &l.Origin }),
		number("tick", func(l *logins.Login) *tick.Time { return &l.Tick }),
		text("owner", func(l *logins.Login) *id.Account { return &l.Owner }),
		text("provider", func(l *logins.Login) *logins.Provider { return &l.Provider }).fixed(),
		text("fingerprint", func(l *logins.Login) *logins.Fingerprint { return &l.Fingerprint }).fixed(),
		sealed("subject", func(l *logins.Login) *[]byte { return &l.Subject }, LoginPurpose, func(l *logins.Login) string { return string(l.Fingerprint) }),
		text("status", func(l *logins.Login) *logins.Status { return &l.Status }),
		flag("removed", func(l *logins.Login) *bool { return &l.Removed }),
	},
})

// The indexes of logins that are not removed.
var (
	// HeldLogins is an origin's logins, oldest first.
	HeldLogins = newIndex(index[logins.ID, logins.Login]{
		table: loginTable, order: []string{"tick"}, where: "NOT removed",
		holds: func(_ Filter, l *logins.Login) bool { return !l.Removed },
	})
	// OwnedLogins is those that the owners have.
	OwnedLogins = newIndex(index[logins.ID, logins.Login]{
		table: loginTable, order: []string{"tick"}, where: "NOT removed AND " + owned,
		holds: func(f Filter, l *logins.Login) bool { return !l.Removed && f.Owners.Has(l.Owner) },
	})
)

// RemovedLogins is the logins that an origin has given up.
var RemovedLogins = newIndex(index[logins.ID, logins.Login]{
	table: loginTable, order: []string{"tick"}, where: "removed",
	holds: func(_ Filter, l *logins.Login) bool { return l.Removed },
})

// LoginHolder returns the ID that holds the login, or "" if it is free. It locks nothing.
func (tx *Tx) LoginHolder(fingerprint logins.Fingerprint) (holder id.Account) {
	loginTable.each(tx, "WHERE fingerprint = $1 AND NOT removed", []any{string(fingerprint)},
		func(l *logins.Login) { holder = l.Origin })
	return holder
}
