package linking

import (
	"slices"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// LegacyData is all that is kept of one legacy account, but for its password's hash.
type LegacyData struct {
	System  link.System   `json:"system"`
	Profile Evidence      `json:"profile"`
	Orders  []LegacyOrder `json:"orders"`
}

// DataOf returns a merged account's profiles, and the legacy accounts whose history it sees. A link
// that is not live counts for nothing here: it may be a stranger's. The caller must audit this.
func DataOf(rows *ledger.Tx, representative *account.Account) (profiles []Evidence, legacy []LegacyData) {
	tx := newSession(rows)
	for _, member := range representative.Members() {
		record := tx.currentRecord(member)
		if stored := must(tx.ProfileRecord(member)); stored != nil {
			record.Logins = stored.Logins // as exported, whatever has become of them
		}
		profiles = append(profiles, evidenceOf(&record))
	}
	for _, l := range slices.Collect(tx.Links.Scan(linksOf(representative.Members()...))) {
		if tx.StateOf(l) == link.Live {
			legacy = append(legacy, tx.dataOf(l.Legacy))
		}
	}
	return profiles, legacy
}

// DataOfLegacy returns a legacy account, and those merged with it, with what the audit log calls it.
func DataOfLegacy(rows *ledger.Tx, name LegacyName) (legacy []LegacyData, subject link.Legacy, _ error) {
	tx := newSession(rows)
	row, err := tx.findLegacy(name.System, name.LegacyID)
	if err != nil {
		return nil, "", err
	}
	for _, m := range tx.personOf(tx.catalog(), row) {
		legacy = append(legacy, tx.dataOf(m.Hash))
	}
	return legacy, row.Hash, nil
}

func (tx *session) dataOf(hash link.Legacy) LegacyData {
	row := tx.LegacyAccounts.Get(hash)
	var orders []openOrder
	tx.EachLegacyOrder([]link.Legacy{hash}, func(o *store.LegacyOrder) { orders = append(orders, openOrder{o.Hash, hash, tx.openOrder(o)}) })
	slices.SortFunc(orders, newestFirst)
	notes := tx.notesOn(convert(orders, func(o openOrder) link.OrderHash { return o.hash })...)
	return LegacyData{row.System, evidenceOf(new(tx.openLegacy(row))), convert(orders, func(o openOrder) LegacyOrder {
		// Notes from an earlier link may be about someone else.
		return orderView(row.System, o.Order, "", slices.DeleteFunc(notes[o.hash], func(n Note) bool { return tx.findLink(n.LinkKey) == nil }))
	})}
}
