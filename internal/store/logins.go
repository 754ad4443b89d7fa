package store

import (
	"slices"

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

var holderOfLogin = bulkQuery([]string{"origin"}, "logins", "logins_held", "WHERE fingerprint = $1 AND NOT removed LIMIT 1", "", []kind{textKind})

// freeLogins knows which logins nobody holds.
type freeLogins struct {
	vacancy[logins.Fingerprint]
	seenPuts int
}

func attachFreeLogins(tx *Tx) *freeLogins {
	free := &freeLogins{vacancy: vacancy[logins.Fingerprint]{
		tx: tx, query: holderOfLogin, kind: textKind, cell: func(f logins.Fingerprint) cell { return cell{text: string(f)} },
	}}
	tx.tables = append(tx.tables, free)
	return free
}

// WantLoginHolder asks the next Fetch whether the login is free.
func (tx *Tx) WantLoginHolder(fingerprint logins.Fingerprint) { tx.freeLogins.want(fingerprint) }

// LoginHolder returns the ID that holds the login, or "" if it is free. It locks nothing: of two who
// take a login, the second starts over.
func (tx *Tx) LoginHolder(fingerprint logins.Fingerprint) id.Account {
	free, puts := tx.freeLogins, behind(tx.Logins).puts
	for _, put := range puts[free.seenPuts:] {
		free.set(put.Fingerprint, taken)
	}
	if free.seenPuts = len(puts); !free.isVacant(fingerprint) {
		for _, holder := range tx.LoginHolders([]logins.Fingerprint{fingerprint}) {
			return holder
		}
	}
	return ""
}

// LoginHolders is LoginHolder for many logins. It leaves out those that are free.
func (tx *Tx) LoginHolders(fingerprints []logins.Fingerprint) (holders []id.Account) {
	cells := make([]cell, len(fingerprints))
	for i, fingerprint := range fingerprints {
		cells[i].text = string(fingerprint)
	}
	for _, holder := range slices.Concat(tx.askEach(holderOfLogin, cells, textKind)...) {
		holders = append(holders, id.Account(holder))
	}
	return holders
}
