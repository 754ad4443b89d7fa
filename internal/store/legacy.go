package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/tick"
)

// Linking is the tables of a migration.
//
// Loading a legacy account, a link or a review locks it. Whoever changes a link also holds the lock
// on its origin's representative, under which a merge scans it. The catalog and the batches are read
// by everyone and so without a lock; whoever changes them, or a sample, calls LockCatalog first.
type Linking struct {
	LegacyAccounts *Rows[link.Legacy, LegacyAccount]
	Links          *Rows[link.Legacy, link.Link]
	Reviews        *Rows[link.Legacy, link.Review]
	Catalog        *Rows[int64, Catalog]
	Batches        *Rows[link.BatchID, link.Batch]
	Samples        *Rows[link.SampleID, link.Sample]
	LegacyOrders   *Rows[link.OrderHash, LegacyOrder]
	LegacyNotes    *Rows[NoteID, LegacyNote]
	Identifiers    *Identifiers
}

func attachLinking(tx *Tx) Linking {
	identifiers := newIdentifiers(tx)
	tx.tables = append(tx.tables, identifiers)
	return Linking{
		attach(tx, legacyAccountTable), attach(tx, linkTable), attach(tx, reviewTable), attach(tx, catalogTable),
		attach(tx, batchTable), attach(tx, sampleTable), attach(tx, legacyOrderTable), attach(tx, legacyNoteTable), identifiers,
	}
}

// A LegacyAccount is a profile.Record, encrypted, and what was last decided about it.
type LegacyAccount struct {
	Hash    link.Legacy
	System  link.System
	Batch   link.BatchID
	Person  link.Legacy
	Reason  link.Reason
	Refused []id.Account
	Sealed  []byte
}

var legacyAccountTable = newTable(table[link.Legacy, LegacyAccount]{
	name: "legacy_accounts", keys: 1,
	key:  func(a *LegacyAccount) *link.Legacy { return &a.Hash },
	lock: func(tx *Tx) *Rows[link.Legacy, LegacyAccount] { return tx.LegacyAccounts },
	columns: columns[LegacyAccount]{
		text("hash", func(a *LegacyAccount) *link.Legacy { return &a.Hash }),
		text("system", func(a *LegacyAccount) *link.System { return &a.System }).fixed(),
		number("batch", func(a *LegacyAccount) *link.BatchID { return &a.Batch }),
		text("person", func(a *LegacyAccount) *link.Legacy { return &a.Person }),
		text("reason", func(a *LegacyAccount) *link.Reason { return &a.Reason }),
		list("refused", func(a *LegacyAccount) *[]id.Account { return &a.Refused }),
		sealed("sealed", func(a *LegacyAccount) *[]byte { return &a.Sealed }, LegacyAccountPurpose, func(a *LegacyAccount) string { return string(a.Hash) }),
	},
})

// LegacyAccountsAfter returns the legacy accounts that follow the given one: a system's, or with no
// system all.
func (tx *Tx) LegacyAccountsAfter(system link.System, after link.Legacy, limit int) []*LegacyAccount {
	return legacyAccountTable.all(tx, "WHERE hash > $1 AND (system = $2 OR $2 = '') AND reason <> 'erased' ORDER BY hash LIMIT $3",
		string(after), string(system), int64(limit))
}

// AccountsChangedSince returns the IDs, after the given one, whose clocks have reached a time. No
// index has clocks, so all pages together read every account.
func (tx *Tx) AccountsChangedSince(since tick.Time, after id.Account, limit int) []id.Account {
	return selectTexts[id.Account](tx, "SELECT id FROM accounts WHERE id > $1 AND clock >= $2 ORDER BY id LIMIT $3",
		string(after), int64(since), int64(limit))
}

// AccountsWithProfiles returns the IDs, after the given one, that have a profile.
func (tx *Tx) AccountsWithProfiles(after id.Account, limit int) []id.Account {
	return selectTexts[id.Account](tx, "SELECT account FROM profiles WHERE account > $1 ORDER BY account LIMIT $2", string(after), int64(limit))
}

func selectTexts[T ~string](tx *Tx, sql string, args ...any) (found []T) {
	var value string
	tx.Select(sql, args, []any{&value}, func() { found = append(found, T(value)) })
	return found
}

// LegacyAccountsAmong returns those of the legacy accounts that exist. It locks nothing.
func (tx *Tx) LegacyAccountsAmong(hashes []link.Legacy) map[link.Legacy]bool {
	exists := map[link.Legacy]bool{}
	if len(hashes) > 0 {
		for _, hash := range selectTexts[link.Legacy](tx, "SELECT hash FROM legacy_accounts WHERE hash "+tx.AnyOf("$1"), texts(hashes)) {
			exists[hash] = true
		}
	}
	return exists
}
