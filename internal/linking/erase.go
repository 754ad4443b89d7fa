package linking

import (
	"slices"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/store"
)

// A LegacyName is a legacy account as callers name it.
type LegacyName struct {
	System   link.System `json:"system"`
	LegacyID match.ID    `json:"legacy_id"`
}

// Kin is what the linking rules tie to one person.
type Kin struct {
	// Own is surely theirs. Doubtful and Accounts may be: erasing a stranger cannot be taken back.
	Own, Doubtful []link.Legacy
	Accounts      []id.Account

	cases []*link.Review
}

// KinOf finds the legacy accounts of a merged account: those that it is linked to, or will be once a
// batch is released, with all that were merged with them.
func KinOf(rows *ledger.Tx, representative *account.Account) (kin Kin) {
	tx, members := newSession(rows), representative.Members()
	c := tx.catalog()
	isMember := func(a id.Account) bool { return slices.Contains(members, a) }
	var doubtful []*store.LegacyAccount
	for _, l := range slices.Collect(tx.Links.Scan(linksOf(members...))) {
		for _, m := range tx.personOf(c, tx.LegacyAccounts.Get(l.Legacy)) {
			if other := tx.Links.Get(m.Hash); tx.isSure(l) && (other == nil || isMember(other.Origin)) {
				kin.Own = append(kin.Own, m.Hash)
			} else {
				doubtful = append(doubtful, m)
			}
		}
	}
	var claimed []link.Legacy
	for _, member := range members {
		claimed = append(claimed, tx.HurriedReviewsNaming(member)...)
	}
	for _, system := range c.systems() {
		around := newCircle(tx, &occasion{catalog: c}, system)
		around.admitAll(seeds{accounts: members}, 0)
		for _, record := range around.current {
			if !isMember(id.Account(record.ID)) { // an export says that they were merged
				kin.Accounts = append(kin.Accounts, id.Account(record.ID))
			}
		}
		near := around.neighbours(nil, around.current, nil, 0)
		near.legacy = append(near.legacy, claimed...)
		around.admitAll(near, 1)
		for _, m := range around.legacy {
			if r := tx.Reviews.Get(m.Person); r != nil && (slices.ContainsFunc(r.Candidates, isMember) || isMember(r.Chosen)) {
				if kin.cases = append(kin.cases, r); r.Open {
					doubtful = append(doubtful, m.LegacyAccount)
				}
			}
		}
	}
	kin.Own, kin.Accounts = slices.Compact(slices.Sorted(slices.Values(kin.Own))), slices.Compact(slices.Sorted(slices.Values(kin.Accounts)))
	for _, row := range doubtful {
		if !slices.Contains(kin.Own, row.Hash) && !slices.Contains(kin.Doubtful, row.Hash) {
			kin.Doubtful = append(kin.Doubtful, row.Hash)
		}
	}
	return kin
}

// NamesOf names those of the legacy accounts that have not been erased.
func NamesOf(rows *ledger.Tx, hashes []link.Legacy) (names []LegacyName) {
	tx := newSession(rows)
	for _, hash := range hashes {
		if row := tx.LegacyAccounts.Get(hash); row.Reason != link.Erased {
			names = append(names, LegacyName{row.System, tx.openLegacy(row).ID})
		}
	}
	return names
}

// isSure is false of a link that was suspended or reverted, or whose rule has given a wrong one.
func (tx *session) isSure(l *link.Link) bool {
	state := tx.StateOf(l)
	return state == link.Live || state == link.Staged && !slices.Contains(tx.Batches.Get(l.Batch).HeldBack, l.Rule)
}

// KinOfLegacy finds the legacy accounts that count as one with the named one, and the accounts that
// they are linked to. If it has been erased, that is itself alone.
func KinOfLegacy(rows *ledger.Tx, name LegacyName) (kin Kin, _ error) {
	tx := newSession(rows)
	row := tx.LegacyAccounts.Get(tx.hash.legacy(name.System, name.LegacyID))
	if row == nil {
		return kin, errUnknownLegacy
	}
	kin.Own = []link.Legacy{row.Hash}
	for _, m := range tx.personOf(tx.catalog(), row) {
		if m.Hash != row.Hash {
			kin.Own = append(kin.Own, m.Hash)
		}
		if l := tx.Links.Get(m.Hash); l != nil && tx.isSure(l) && !slices.Contains(kin.Accounts, tx.Representative(l.Origin).ID) {
			kin.Accounts = append(kin.Accounts, tx.Representative(l.Origin).ID)
		}
	}
	return kin, nil
}

// Withdraw takes an erased account out of its links and cases. A case with other candidates stays
// open: that one of them is gone does not make another the right one.
func (k Kin) Withdraw(rows *ledger.Tx, members []id.Account) {
	tx, cases := newSession(rows), k.cases
	isMember := func(a id.Account) bool { return slices.Contains(members, a) }
	for _, l := range slices.Collect(tx.Links.Scan(linksOf(members...))) {
		if r := tx.Reviews.Get(l.Person); r != nil {
			cases = append(cases, r)
		}
		tx.removeLink(l)
	}
	for _, r := range cases {
		if tx.Reviews.Get(r.Person) == nil || !slices.ContainsFunc(r.Candidates, isMember) && !isMember(r.Chosen) {
			continue
		}
		if r.Open {
			tx.part(tx.personOf(tx.catalog(), tx.LegacyAccounts.Get(r.Person)), members[0])
		}
		r.Candidates, r.Claimants = slices.DeleteFunc(r.Candidates, isMember), slices.DeleteFunc(r.Claimants, isMember)
		if isMember(r.Chosen) {
			r.Chosen = ""
		}
		if r.Version++; len(r.Candidates) == 0 {
			tx.Reviews.Delete(r)
		} else {
			tx.Reviews.Put(r)
		}
	}
	for _, hash := range k.Doubtful {
		if row := tx.LegacyAccounts.Get(hash); tx.Links.Get(hash) == nil && tx.standingOf(row).reason == link.BatchWasUndone {
			row.Reason = link.CandidateErased // its link or case has just gone, and no revert did that
			tx.LegacyAccounts.Put(row)
		}
	}
}
